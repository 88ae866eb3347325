// A message can point to an earlier one, and to a colleague.
import { describe, expect, test } from "vitest";
import { inReplyTo } from "../../src/conversation/texts/references.js";
import { ask, choose, FLIGHT, last, requestException } from "../support/journeys.js";
import { useOffice } from "../support/office.js";
import type { ChatPerson, ShownMessage } from "../support/stand-ins.js";

const office = useOffice();

async function tripRepliedTo({ email }: ChatPerson, ...messages: ShownMessage[]) {
  await office.settled();
  const { db } = office.engine;
  const account = await db.account.findFirstOrThrow({ where: { person: { email } } });
  const shown = { tripId: null, statusAtMs: null };
  const repliesTo = messages.map(({ id }) => id);
  return (await inReplyTo({ db }, account.id, { repliesTo }, shown)).repliedTripId;
}

describe.each(["slack", "teams"] as const)("in %s", (on) => {
  test("a reply is read without its quotation, so it answers the question", async () => {
    const ana = await office.hire("Ana Silva", { on });
    const question = await ask(ana, "to Denver on March 10, one way, no hotel", /from/i);

    await ana.reply(question, "Boston");

    await ana.waitFor(/within policy/);
    expect((await office.snapshotOf(ana)).trip.draft.legs).toMatchObject([
      { origin: { code: "BOS" }, destination: { code: "DEN" } },
    ]);
  });

  test("every message about a trip leads to that trip, and only for its reader", async () => {
    const { ana, max } = await office.team(on, on);
    await requestException(ana);
    const { id } = await office.tripOf(ana);
    const card = await max.waitFor(/^Approve/);
    await max.click(/^Approve$/);
    await office.settled();
    const earlier = ana.messages();
    const other = await ask(ana, "BOS to DEN April 6, no hotel");

    expect(earlier.length).toBeGreaterThan(1);
    for (const message of [...earlier, ana.typed(FLIGHT)])
      expect(await tripRepliedTo(ana, message)).toBe(id);
    expect(await tripRepliedTo(max, card)).toBe(id);
    expect(await tripRepliedTo(ana, card)).toBeNull();
    expect(await tripRepliedTo(ana, earlier[0]!, other)).toBeNull();
  });

  test("a yes in reply to some other message buys nothing, and one to the terms does", async () => {
    const ana = await office.hire("Ana Silva", { on });
    const help = await ask(ana, "help", /./);
    await choose(ana);
    await office.settled();

    await ana.reply(help, "yes");
    expect((await office.ledgerOf(ana)).summary).toEqual([]);

    await choose(ana, "BOS to DEN April 6, no hotel");
    await office.settled();
    await ana.reply(last(ana), "yes");
    expect((await office.ledgerOf(ana)).summary).toEqual(["flight confirmed"]);
  });

  test("a mention names that colleague, though another has the same name", async () => {
    const name = `Austin Reed${on}`;
    const namesake = await office.hire(name, { on: "nowhere" });
    const austin = await office.hire(name, { on });
    const pia = await office.hire("Pia Lund", { on });
    await office.applyPolicy(`
name: With an arranger
currency: USD
arrangers: [{ who: ${pia.email}, for: [${namesake.email}, ${austin.email}] }]
rules: { cabin: { max_cabin: economy } }`);

    await ask(pia, `book for @${name}: ${FLIGHT}`);

    expect(await office.tripsOf(pia)).toEqual([]);
    expect((await office.snapshotOf(austin)).trip.draft.legs[0].origin).toMatchObject({
      code: "ORD",
    });
  });
});
