import { expect, test } from "vitest";
import { lastShownTo } from "../../src/delivery/last-shown.js";

const sender = { shownTripId: "WL-DENVER", statusShownAt: new Date(5000) };
const about = (tripId) => ({ kind: "status", tripId });
const remark = { kind: "remark", accountId: "ana", remark: "help" };

test("with nothing on its way, the last recorded message is the one in view", () => {
  expect(lastShownTo({ sender, unsent: [] })).toEqual({ tripId: "WL-DENVER", statusAtMs: 5000 });
});

test("a message that may have arrived stands below the terms, so a typed yes is not to them", () => {
  expect(lastShownTo({ sender, unsent: [remark] })).toEqual({
    tripId: "WL-DENVER",
    statusAtMs: null,
  });
});

test("a message about the same trip that may have arrived leaves that trip in view", () => {
  expect(lastShownTo({ sender, unsent: [about("WL-DENVER"), remark] }).tripId).toBe("WL-DENVER");
});

test("while a message about another trip is on its way, neither trip is taken to be in view", () => {
  const { tripId } = lastShownTo({ sender, unsent: [about("WL-BOSTON")] });

  expect(["WL-BOSTON", "WL-DENVER", null]).not.toContain(tripId);
});
