// An edited request replaces what it said, and keeps what was settled since.
import { expect, test } from "vitest";
import type { Wishes } from "../../src/travel/proposal.js";
import { BLANK_DRAFT, withWishes } from "../../src/trip/request/draft.js";
import { differences, withEdit } from "../../src/trip/request/edits.js";

const at = (code: string) => ({ kind: "known", code }) as const;
const on = (date: string) => ({ kind: "known", date }) as const;

/** Each wish's words stand for their own digest. */
function edited(before: Wishes, since: Wishes, after: Wishes) {
  const { fields, added, dropped } = differences(before, after);
  const draft = withWishes(withWishes(BLANK_DRAFT, before), since);
  const edit = { fields, dropped: dropped.flatMap(({ words }) => words ?? []) };
  return withEdit(draft, { ...after, further: added }, edit);
}

test("a date that was changed since stays, unless the edit changes it too", () => {
  const before = { destination: at("DEN"), date: on("2027-03-10") };
  const since = { shift: { days: 1, of: "trip" } } as const;

  expect(edited(before, since, { ...before, destination: at("AUS") }).legs).toEqual([
    { destination: at("AUS"), date: on("2027-03-11") },
  ]);
  expect(edited(before, since, { ...before, date: on("2027-03-17") }).legs).toEqual([
    { destination: at("DEN"), date: on("2027-03-17") },
  ]);
});

test("a return, a hotel, a leg and a wish that are edited out are gone", () => {
  const after = { origin: at("BOS"), destination: at("DEN"), date: on("2027-03-10") };
  const before: Wishes = {
    ...after,
    returnDate: on("2027-03-14"),
    onward: [{ origin: at("DEN"), destination: at("AUS") }],
    hotel: { wanted: true },
    further: [{ kind: "stops", most: 0, words: "nonstop" }],
  };
  const since: Wishes = { further: [{ kind: "seat", seat: "aisle", words: "aisle" }] };

  expect(edited(before, since, after)).toEqual(withWishes(withWishes(BLANK_DRAFT, after), since));
});

test("a new length of stay counts from a date that was given since", () => {
  const before = { destination: at("DEN"), nights: 2 };

  const draft = edited(before, { date: on("2027-03-10") }, { ...before, nights: 4 });

  expect(draft.returnDate).toEqual(on("2027-03-14"));
});
