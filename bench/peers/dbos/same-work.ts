// A DBOS workflow that does the same work as Wayleave. Each supplier call and each message is a step.
// Reading and judging give the same result on a replay, so they are not steps and are not stored.
import { DBOS, type WorkflowHandle } from "@dbos-inc/dbos-sdk";
import { travel } from "../chat.js";
import type { Contender } from "../contender.js";
import * as work from "../same-work.js";
import { launch, next, step } from "./launch.js";

const workflow = DBOS.registerWorkflow(
  async (request: work.Request) => {
    const trip = work.read(request);
    const note = (change: Partial<work.Progress>) => Object.assign(trip, change);

    note(work.judgeFlights(trip, await step("flights", () => work.searchFlights(trip))));
    const status = await step("status", () => work.sendStatus(trip));
    const thread = await step("thread", () => work.sendThreadHead(trip));

    note(work.choose(trip, await next("traveller")));
    note(work.judgeRooms(trip, await step("rooms", () => work.searchRooms(trip))));
    await step("status", () => work.sendStatus(trip, status));

    note(work.choose(trip, await next("traveller")));
    await step("status", () => work.sendStatus(trip, status));

    note(work.askManager(trip, await next("traveller")));
    const card = await step("card", () => work.sendCard(trip));
    await step("status", () => work.sendStatus(trip, status));

    note(work.approve(trip, await next("approver")));
    note(work.judgePrices(trip, await step("prices", () => work.reprice(trip))));
    const held = await step("hold", () => work.hold(trip));
    const room = await step("room", () => work.bookRoom(trip));
    const ticket = await step("ticket", () => work.ticket(held));
    note(work.booked(trip, { held, room, ticket }));
    await Promise.all([
      step("status", () => work.sendStatus(trip, status)),
      step("news", () => work.sendNews(trip)),
      step("card", () => work.sendCard(trip, card)),
      step("thread", () => work.sendThreadHead(trip, thread)),
      step("lines", () => work.sendThreadLines(trip, thread)),
    ]);
  },
  { name: "trip" },
);

export async function open(url: string): Promise<Contender> {
  await launch(url);
  return {
    async trip(number, clicks) {
      let handle!: WorkflowHandle<void>;
      const inbox: work.Listener = {
        async start(request) {
          handle = await DBOS.startWorkflow(workflow, { workflowID: request.tripId })(request);
        },
        resume: (pressed) => DBOS.send(pressed.tripId, pressed, pressed.of),
      };
      await travel(work.inboxOf(inbox), number, clicks);
      await handle.getResult();
    },
    close: () => DBOS.shutdown(),
  };
}
