// Travellers and managers by the hundred. Nobody repeats anything that was acknowledged, so a
// delivery that is lost after its acknowledgement leaves a trip stuck, and fails the test.
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Send } from "../../src/tools/demo/stand-ins/delivery.js";
import { buttonsOf, inputsOf } from "../../src/tools/demo/stand-ins/slack/reading.js";
import type { SlackMessage, SlackUser } from "../../src/tools/demo/stand-ins/slack/workspace.js";
import { managerOf, travellerOf, type Cluster } from "./cluster.js";

export type Crowd = ReturnType<typeof openCrowd>;
export type Journey = Awaited<ReturnType<Crowd["request"]>>;
export type Wish = { exception: boolean; flight?: boolean; hotel?: boolean };

/** As in Slack, an answer that takes longer counts as none. */
const ACK_LIMIT_MS = 3000;
const PATIENCE_MS = 200_000;
const AIRPORTS = ["SFO", "LAX", "SEA", "DEN", "BOS", "MIA", "AUS"];

const inDays = (days: number) =>
  new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
export const wordsOf = ({ blocks }: SlackMessage) => JSON.stringify(blocks);

export function openCrowd({ slack: { workspace, client, sender }, replicas }: Cluster) {
  const timings = { acksMs: [] as number[], waitsMs: [] as number[], redeliveries: 0 };
  const changes = new EventEmitter().setMaxListeners(0);
  const channels = new Map<string, SlackMessage[]>();
  let turn = 0;

  const { post, edit, setModal } = workspace;
  workspace.post = (draft) => {
    const message = post.call(workspace, draft);
    channels.get(message.channel)?.push(message);
    changes.emit(message.channel);
    return message;
  };
  workspace.edit = (message, content) => {
    edit.call(workspace, message, content);
    changes.emit(message.channel);
  };
  workspace.setModal = (userId, modal) => {
    setModal.call(workspace, userId, modal);
    changes.emit(userId);
  };

  function enrol(email: string, name: string): SlackUser {
    workspace.enrol({ email, name, timeZone: "America/Chicago" });
    const user = workspace.users.findLast((each) => each.email === email)!;
    channels.set(user.directChannel, []);
    return user;
  }

  /** To each replica in turn, until one acknowledges. */
  async function deliver(send: Send): Promise<void> {
    for (const startedMs = performance.now(); ; timings.redeliveries++) {
      sender.pointAt(replicas[turn++ % replicas.length]!.url);
      const sentMs = performance.now();
      const answer = await Promise.race([send(), sleep(ACK_LIMIT_MS, null, { ref: false })]);
      timings.acksMs.push(performance.now() - sentMs);
      if (answer?.status === 200) return;
      if (sentMs - startedMs > PATIENCE_MS) throw new Error("No replica acknowledges.");
      await sleep(100);
    }
  }

  const seenBy = (user: SlackUser) => channels.get(user.directChannel)!;

  async function waitFor(user: SlackUser, wanted: RegExp): Promise<SlackMessage> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (const sinceMs = performance.now(); !signal.aborted;) {
      const found = seenBy(user).findLast((message) => wanted.test(wordsOf(message)));
      if (found) {
        timings.waitsMs.push(performance.now() - sinceMs);
        return found;
      }
      await once(changes, user.directChannel, { signal }).catch(() => undefined);
    }
    const shown = seenBy(user).map(wordsOf).join("\n");
    throw new Error(`${user.email} waited in vain for ${String(wanted)}, and sees:\n${shown}`);
  }

  async function prepareClick(user: SlackUser, on: RegExp, label: RegExp): Promise<() => Send> {
    const message = structuredClone({ ...(await waitFor(user, on)), history: [] });
    for (const block of message.blocks) {
      const button = buttonsOf(block).find(({ text }) => label.test(text.text));
      if (button) return () => client.click(user, message, block.block_id, button);
    }
    throw new Error(`No button ${String(label)} in ${wordsOf(message)}`);
  }

  const click = async (user: SlackUser, on: RegExp, label: RegExp) =>
    deliver((await prepareClick(user, on, label))());

  /** A form opens after the acknowledgement, so a kill can lose it. Confirm opens it again. */
  async function giveReason(user: SlackUser): Promise<void> {
    const confirm = await prepareClick(user, /This needs a reason/, /^Confirm/);
    while (!workspace.modals.has(user.id)) {
      const signal = AbortSignal.timeout(ACK_LIMIT_MS);
      await once(changes, user.id, { signal }).catch(() => deliver(confirm()));
    }
    const modal = workspace.modals.get(user.id)!;
    const reason = { [inputsOf(modal.view.blocks)[0]!.block_id]: "A customer meeting" };
    await deliver(client.submit(user, modal, reason));
  }

  /** Up to the first list of options. */
  async function search(
    team: number,
    { flight = true, hotel = false }: Omit<Wish, "exception"> = {},
  ) {
    const traveller = enrol(travellerOf(team), "Ana Silva");
    const manager = enrol(managerOf(team), "Max Oduya");
    const to = AIRPORTS[team % AIRPORTS.length]!;
    const [out, back] = [inDays(20 + (team % 200)), inDays(22 + (team % 200))];
    const text = flight
      ? `ORD to ${to} ${out}, back ${back}, ${hotel ? "with a" : "no"} hotel`
      : `hotel in ${to} from ${out} to ${back}`;
    await deliver(client.message(traveller, text));
    await waitFor(traveller, /within policy/);
    return { traveller, manager };
  }

  /** Up to the review. `agree` gives the traveller's yes. */
  async function choose(team: number, { exception, flight = true, hotel = false }: Wish) {
    const { traveller, manager } = await search(team, { flight, hotel });
    if (exception) {
      await click(traveller, /within policy/, /^Request an exception/);
      await click(traveller, /that need approval/, /^Request approval/);
    } else await click(traveller, /within policy/, /^Book/);
    // The first Book takes the hotel too, when one is offered with the flight.
    const next = flight && hotel && (await waitFor(traveller, /Hotels within|then confirm/));
    if (next && wordsOf(next).includes("Hotels within"))
      await click(traveller, /Hotels within policy/, /^Book/);
    const review = wordsOf(await waitFor(traveller, /This needs a reason|then confirm/));
    const agree = () =>
      exception ? giveReason(traveller) : click(traveller, /then confirm/, /^Confirm/);
    const id = /WL-[0-9A-Z]{8}/.exec(review)![0];
    return { id, traveller, manager, review, agree, orders: flight && hotel ? 2 : 1 };
  }

  return {
    timings,
    search,
    choose,
    async request(team: number, wish: Wish) {
      const journey = await choose(team, wish);
      await journey.agree();
      return journey;
    },
    /** Waits for the card. The function that it gives presses Approve. */
    async cardOf({ manager }: { manager: SlackUser }): Promise<() => Promise<void>> {
      const press = await prepareClick(manager, /"Approve"/, /^Approve$/);
      return () => deliver(press());
    },
    booked: async ({ traveller }: { traveller: SlackUser }) =>
      wordsOf(await waitFor(traveller, /(Flight|Hotel) confirmation/)),
  };
}
