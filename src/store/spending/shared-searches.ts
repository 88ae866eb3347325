import type { Claim, SharedSearches } from "../../suppliers/metered/storage.js";
import { HOUR_MS } from "../../travel/dates.js";
import type { Database } from "../db/database.js";

const SHARED = { key: { not: null } };

export function sharedSearches({ prisma }: Database): SharedSearches {
  const { sharedSearch: rows } = prisma;
  return {
    async claim({ id, key, supplier, untilMs }, nowMs): Promise<Claim> {
      const now = new Date(nowMs);
      const row = await rows.findUnique({
        where: { key },
        select: { id: true, answer: true, sharedUntil: true },
      });
      if (row && row.sharedUntil > now) {
        return row.answer === null
          ? { kind: "pending", id: row.id }
          : { kind: "answered", answer: row.answer };
      }
      // The old row stays, without its key: trips may still hold its offers.
      if (row)
        await rows.updateMany({
          where: { id: row.id, sharedUntil: { lte: now } },
          data: { key: null },
        });
      const times = { sharedUntil: new Date(untilMs), keptUntil: new Date(untilMs + HOUR_MS) };
      const { count } = await rows.createMany({
        data: { id, key, supplier, marks: [], ...times },
        skipDuplicates: true,
      });
      return count === 1 ? { kind: "yours" } : this.claim({ id, key, supplier, untilMs }, nowMs);
    },

    async renew(id, untilMs) {
      await rows.updateMany({
        where: { id, answer: null },
        data: { sharedUntil: new Date(untilMs) },
      });
    },

    async publish(id, { answer, marks, sharedUntilMs, keptUntilMs }) {
      await rows.updateMany({
        where: { id },
        data: {
          answer,
          marks,
          sharedUntil: new Date(sharedUntilMs),
          keptUntil: new Date(keptUntilMs),
        },
      });
    },

    async abandon(id) {
      await rows.deleteMany({ where: { id, answer: null } });
    },

    async unshare(supplier, mark, unless) {
      const spared = unless === undefined ? {} : { NOT: { marks: { has: unless } } };
      await rows.updateMany({
        where: { supplier, ...SHARED, marks: { has: mark }, ...spared },
        data: { key: null },
      });
    },

    async unsharePending(supplier) {
      await rows.updateMany({ where: { supplier, ...SHARED, answer: null }, data: { key: null } });
    },

    async take(supplier, mark, tripId) {
      const search = { supplier, marks: { has: mark } };
      const { count } = await rows.updateMany({
        where: { ...search, ordered: false, OR: [{ takenBy: null }, { takenBy: tripId }] },
        data: { takenBy: tripId, key: null },
      });
      // An offer from no stored search came from one that the trip had to itself.
      return count > 0 || (await rows.count({ where: search })) === 0;
    },

    async addMark(supplier, mark, another) {
      await rows.updateMany({
        where: { supplier, marks: { has: mark } },
        data: { marks: { push: another } },
      });
    },

    async markOrdered(supplier, mark) {
      await rows.updateMany({
        where: { supplier, marks: { has: mark } },
        data: { ordered: true, key: null },
      });
    },

    async purge(nowMs) {
      await rows.deleteMany({ where: { keptUntil: { lt: new Date(nowMs) } } });
    },
  };
}
