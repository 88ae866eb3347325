import { expect, test } from "vitest";
import { replayDraft } from "../../src/admin/policy.js";
import { starterPolicy } from "../../src/policy/starter.js";
import { book, FLIGHT_AND_HOTEL, requestException } from "../support/journeys.js";
import { useOffice } from "../support/office.js";

const office = useOffice();

test("a draft is replayed over trips that were made in chat", async () => {
  const { ana, max } = await office.team();
  const bo = await office.hire("Bo Lindqvist", { manager: max });
  await book(ana, FLIGHT_AND_HOTEL);
  await requestException(bo);
  await office.settled();
  const replay = (yaml: string) => replayDraft(office.engine, { yaml, tables: {} });

  const same = await replay(starterPolicy().source.yaml);
  const draft = await replay("name: Draft\ncurrency: USD\nrules: { hotel: { max_per_night: 20 } }");

  expect(same).toMatchObject({ trips: 2, changes: [] });
  expect(
    Object.fromEntries(draft.changes.map(({ traveller, change }) => [traveller, change])),
  ).toEqual({
    [ana.email]: "needs_approval",
    [bo.email]: "no_approval",
  });
  expect(draft.spend.withoutCompliantOffer).toBe(1);
});
