import { expect, test } from "vitest";
import { formatterIn } from "../../src/messages/formatter.js";
import { storyOf } from "../../src/messages/story/story.js";
import type { Decision } from "../../src/trip/decisions.js";

const total = { amountMinorUnits: 400_00, currency: "USD" };

function linesOf(...decisions: object[]): string[] {
  const at = "2027-03-01T12:00:00.000Z";
  return storyOf(
    decisions.map((decision, seq) => ({ seq, at, hash: "", decision: decision as Decision })),
    {
      travellerId: "ana",
      requesterId: "ana",
      booking: { items: [], cancelled: [], transactions: [] },
      policies: [],
      format: formatterIn("en"),
      codes: "masked",
      nameOf: () => "Ana Silva",
    },
  ).flatMap(({ lines }) => lines);
}

test("a request that was sent again does not read as refused, even in a reply of its own", () => {
  const call = { step: "call", kind: "flight", action: "exchange", supplier: "sandbox" };
  const order = { id: "1", status: "confirmed", confirmation: "", total, charged: total };
  const absent = { ...call, attempt: 1, lookUp: true, outcome: "absent", order: null };
  const done = { ...call, attempt: 2, lookUp: false, outcome: "done", order, differences: [] };

  expect([...linesOf(absent), ...linesOf(done)]).toEqual([
    "The look-up showed that the request to exchange the flight had not taken effect at the sandbox, so it was safe to send again.",
    "Wayleave sent the request to exchange the flight again. Exchanged the ticket for the new flight. It cost nothing more.",
  ]);
});

test("the emergency limit is told of only when it stands in for an approval", () => {
  const gate = (...checks: object[]) =>
    linesOf({ step: "gate", verdict: { checks }, provision: "emergency" })[0];

  expect(gate()).toBe("It is within policy.");
  expect(gate({ rule: "notice", outcome: "approval" })).toContain("within the emergency limit");
});

test("only the first message of a trip or of a change describes it", () => {
  const request = { step: "request", via: "form", asking: null, change: false };
  const booked = { step: "outcome", status: "booked", setback: null, certain: true };

  expect(
    linesOf({ ...request, asking: "origin" }, request, request, booked, {
      ...request,
      change: true,
    }),
  ).toEqual([
    "Ana Silva described the trip in a form. Wayleave asked about the origin.",
    "Ana Silva replied in a form.",
    "Ana Silva gave more details in a form.",
    expect.stringContaining("The trip is booked."),
    "Ana Silva described a change in a form.",
  ]);
});
