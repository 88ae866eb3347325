// A DBOS workflow of the bare steps: a step for each effect, and a message for each click.
import { randomUUID } from "node:crypto";
import { DBOS } from "@dbos-inc/dbos-sdk";
import type { Contender } from "../contender.js";
import { post, received } from "../mailbox.js";
import * as supplier from "../suppliers.js";
import { launch, next, step } from "./launch.js";

const trip = DBOS.registerWorkflow(
  async (id: string, date: string) => {
    const offers = await step("search", () => supplier.searchFlights(date));
    const options = supplier.judge(offers);
    await step("options", () => post(id, "options", options));
    const chosen = offers[await next<number>("choice")]!;
    await step("card", () => post(id, "card", chosen));
    await next("approval");
    const offer = await step("reprice", () => supplier.reprice(chosen));
    const held = await step("hold", () => supplier.hold(id, offer));
    await step("hotel", () => supplier.bookRoom(id));
    const issued = await step("ticket", () => supplier.ticket(held.id, offer.total));
    await step("confirmation", () => post(id, "confirmation", issued));
  },
  { name: "trip" },
);

export async function open(url: string): Promise<Contender> {
  await launch(url);
  return {
    async trip(number, clicks) {
      const id = randomUUID();
      const handle = await DBOS.startWorkflow(trip, { workflowID: id })(
        id,
        supplier.dateOf(number),
      );
      const [option] = await received(id, "options");
      await DBOS.send(id, option!.index, "choice");
      await received(id, "card");
      await Promise.all([
        received(id, "confirmation"),
        handle.getResult(),
        ...Array.from({ length: clicks }, () => DBOS.send(id, true, "approval")),
      ]);
    },
    close: () => DBOS.shutdown(),
  };
}
