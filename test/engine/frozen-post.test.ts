import { expect, test } from "vitest";
import type { ChatPlatform } from "../../src/delivery/channel.js";
import { ask } from "../support/journeys.js";
import { useOffice } from "../support/office.js";

const office = useOffice();

test("an edit from a worker that froze and lost its lane does not stay on top of a newer one", async () => {
  // Given a worker that froze with an edit drawn and not yet sent
  const ana = await office.hire("Ana Silva");
  await ask(ana, "ORD to SFO on 2027-03-10, one way, no hotel");
  const { id: tripId } = await office.tripOf(ana);
  const slack = office.engine.rosters.get("slack") as ChatPlatform;
  const update = slack.update.bind(slack);
  let wake: (() => void) | undefined;
  slack.update = async (message, view) => {
    if (!wake && message.channel === (await statusCard(tripId)).channel)
      await new Promise<void>((resolve) => (wake = resolve));
    return update(message, view);
  };
  await ana.click(/^Book/);
  await expect.poll(() => wake).toBeDefined();

  // When another takes its lane over and finishes the story, and then the first one wakes
  const { db, queue, newId } = office.engine;
  const { accountId: lane } = await db.trip.findUniqueOrThrow({ where: { id: tripId } });
  await db.laneClaim.deleteMany({ where: { lane: `post:${lane}` } });
  await queue.add(db, [{ id: newId(), queue: "post", data: { lane } }]);
  await ana.click(/^Confirm/);
  await ana.waitFor(/Flight confirmation/);
  const edits = () => ana.messages()[0]!.history.length;
  const before = edits();
  wake!();
  await office.settled();

  // Then its stale edit is itself replaced
  expect(edits()).toBe(before + 2);
  expect(ana.messages()[0]!.text).toContain("Flight confirmation");
});

async function statusCard(tripId: string) {
  const where = { tripId, name: { startsWith: "status" } };
  return (await office.engine.db.card.findFirstOrThrow({ where })).message as { channel: string };
}
