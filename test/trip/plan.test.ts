import fc from "fast-check";
import { expect, test } from "vitest";
import { partIdFor } from "../../src/trip/part-id.js";
import { planFor } from "../../src/trip/purchase/plan.js";
import { fare, room } from "./given.js";

const [flight, hotel] = [fare("400"), room("H1", "200")];

test.each([
  [{ holdable: true }, { undoable: true }, "F1 hold, H1 book, F1 pay", true],
  [{ order: "held" }, { undoable: true }, "H1 book, F1 pay", true],
  [{ holdable: true, undoable: true }, { undoable: false }, "F1 book, H1 book", true],
  [{ undoable: false }, { undoable: true }, "H1 book, F1 book", true],
  [{ undoable: false }, { undoable: false }, "F1 book, H1 book", false],
  [{ undoable: false, supplier: "agency" }, { undoable: false }, "F1 book, H1 book", true],
])(
  "with a flight that is %o and a room that is %o, the order is: %s",
  (ticket, stay, order, reversible) => {
    const plan = planFor([
      { ...flight, ...ticket },
      { ...hotel, ...stay },
    ]);

    expect(plan.steps.map(({ partId, action }) => `${partId} ${action}`).join(", ")).toBe(order);
    expect(plan.reversible).toBe(reversible);
  },
);

test("any parts are each paid for once, what cannot be undone last, with a warning if that is more than one", () => {
  const terms = fc.record({ holdable: fc.boolean(), undoable: fc.boolean() });
  fc.assert(
    fc.property(terms, fc.array(fc.boolean(), { maxLength: 6 }), (ticket, rooms) => {
      const parts = [
        { ...flight, ...ticket },
        ...rooms.map((undoable, at) => ({ ...hotel, id: partIdFor("hotel", at), undoable })),
      ];

      const { steps, reversible } = planFor(parts);

      const paid = steps.filter(({ action }) => action !== "hold").map(({ partId }) => partId);
      expect(paid.toSorted()).toEqual(parts.map(({ id }) => id));
      const final = parts.filter(({ undoable }) => !undoable).map(({ id }) => id);
      expect(paid.slice(paid.length - final.length)).toEqual(final);
      expect(reversible).toBe(final.length <= 1);
    }),
    { seed: 1 },
  );
});
