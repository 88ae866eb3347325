// What the chat platforms last said about whether each person can be reached.
import { setImmediate as breathe } from "node:timers/promises";
import type { Queryable } from "../db/database.js";

const BATCH_SIZE = 1000;

export async function lookUpTimes(db: Queryable): Promise<Map<string, number>> {
  const rows = await db.personLookUp.findMany({ select: { personId: true, lookedUpAt: true } });
  return new Map(rows.map(({ personId, lookedUpAt }) => [personId, lookedUpAt.getTime()]));
}

export async function saveLookUps(
  db: Queryable,
  answers: { id: string; addresses: string[]; causes: string[] }[],
  nowMs: number,
): Promise<void> {
  for (let start = 0; start < answers.length; start += BATCH_SIZE) {
    const batch = JSON.stringify(answers.slice(start, start + BATCH_SIZE));
    // The join leaves out anyone who was erased while the platforms were being asked.
    await db.$executeRaw`
      INSERT INTO person_look_up (person_id, addresses, causes, looked_up_at)
      SELECT id, addresses, causes, ${new Date(nowMs)}::timestamptz
      FROM json_to_recordset(${batch}::text::json) AS given(id text, addresses text[], causes text[])
      JOIN person USING (id) WHERE in_directory
      ON CONFLICT (person_id) DO UPDATE SET addresses = excluded.addresses,
        causes = excluded.causes, looked_up_at = excluded.looked_up_at`;
    // The embedded database answers in microtasks, which would starve the server's requests.
    await breathe();
  }
}
