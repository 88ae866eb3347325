// Parks trips by the thousand, as copies of one that the product parked: row, report row and timers.
import { storedSnapshot } from "../../src/store/trips/rows.js";
import type { Cluster } from "../../test/replicas/cluster.js";

const BATCH = 2000;

export async function parkCopies({ sql }: Cluster, original: string, from: number, to: number) {
  const [{ snapshot, revision }] = await sql("SELECT * FROM trip WHERE id = $1", [original]);
  const { checksum: _, ...content } = snapshot;
  const text = JSON.stringify(content);
  for (let start = from; start < to; start += BATCH) {
    const copies = Array.from({ length: Math.min(BATCH, to - start) }, (_unused, nth) => {
      const id = `WL-${String(start + nth).padStart(8, "0")}`;
      const own = storedSnapshot(JSON.parse(text.replaceAll(original, id)), revision);
      return { id, snapshot: own };
    });
    await sql(
      `WITH copy AS (SELECT * FROM jsonb_to_recordset($2) AS c(id text, snapshot jsonb)),
       trips AS (
         INSERT INTO trip
         SELECT made.* FROM trip, copy, jsonb_populate_record(trip, to_jsonb(copy)) AS made
         WHERE trip.id = $1
       ), facts AS (
         INSERT INTO trip_fact
         SELECT made.* FROM trip_fact, copy,
           jsonb_populate_record(trip_fact, jsonb_build_object('trip_id', copy.id)) AS made
         WHERE trip_fact.trip_id = $1
       ), timers AS MATERIALIZED (
         SELECT job FROM pgboss.job WHERE state = 'created' AND data ->> 'tripId' = $1
       )
       INSERT INTO pgboss.job
       SELECT made.* FROM timers, copy, jsonb_populate_record(job, jsonb_build_object(
         'id', gen_random_uuid(), 'data', (job).data || jsonb_build_object('tripId', copy.id))) AS made`,
      [original, JSON.stringify(copies)],
    );
  }
  await sql("VACUUM ANALYZE");
  await sql("CHECKPOINT");
}
