// For `doctor`: does what a server does with its database, and keeps nothing.
import sql from "sql-template-tag";
import { allowPauses, type Database } from "./database.js";
import { execute } from "./sql.js";
import { StoreError } from "./store-error.js";

const AT_ONCE = 8;
const INSTANT = new Date("2027-07-01T12:00Z");

/** Throws if a trip could not be booked. Several at once, so that a pooler swaps connections. */
export async function exerciseDatabase({ prisma }: Database): Promise<void> {
  const exercise = async (): Promise<void> => {
    await execute(prisma, sql`UPDATE pgboss.job_common SET data = data WHERE ${0} = 1`);
    await prisma.$transaction(async (tx) => {
      await allowPauses(tx);
      await tx.$executeRaw`UPDATE trip SET revision = revision WHERE false`;
    });
    const [read] = await prisma.$queryRaw<{ ms: number }[]>`
      SELECT (extract(epoch FROM ${INSTANT}::timestamptz) * 1000)::float8 AS ms`;
    if (read?.ms === INSTANT.getTime()) return;
    throw new StoreError(
      "database_unsuitable",
      "The connection pooler does not keep each client's time zone, so times would be stored wrongly. " +
        "Run: ALTER DATABASE name SET TIME ZONE 'UTC'",
    );
  };
  for (let round = 0; round < 2; round++)
    await Promise.all(Array.from({ length: AT_ONCE }, exercise));
}
