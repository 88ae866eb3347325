// SCIM's writes take turns, on every replica, so that each decides on what the last one left.
import type { Database, Queryable } from "../db/database.js";

const SCIM_LOCK = 87_650_004;

/** The last write of this process. Those behind it wait here, and not on a connection each. */
const lastWrites = new WeakMap<Database, Promise<unknown>>();

export function inTurn<Result>(
  database: Database,
  work: (tx: Queryable) => Promise<Result>,
): Promise<Result> {
  const write = (): Promise<Result> =>
    database.prisma.$transaction(async (tx) => {
      // A first sync outruns the planner's statistics, and it would spend 250 ms compiling each write.
      await tx.$executeRaw`
        SELECT pg_advisory_xact_lock(${SCIM_LOCK}::int, 0), set_config('jit', 'off', true)`;
      // Waits for an import, and holds up nobody else.
      await tx.$executeRaw`LOCK TABLE person IN ROW EXCLUSIVE MODE`;
      return work(tx);
    });
  const result = (lastWrites.get(database) ?? Promise.resolve()).then(write);
  lastWrites.set(database, result.then(noop, noop));
  return result;
}

function noop(): void {}
