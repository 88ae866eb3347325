// Who is where, and the same list as a file.
import { z } from "zod";
import { whoIsWhere, type Whereabouts } from "../../admin/reports/whereabouts.js";
import { travellersCsv } from "../../admin/whereabouts/csv.js";
import { listTravellers, whereQuerySchema } from "../../admin/whereabouts/travellers.js";
import { Download, parseInput, type ApiRequest } from "../handler.js";

const listSchema = whereQuerySchema.extend({ all: z.stringbool().optional() });

export function whereabouts({ engine, query }: ApiRequest): Promise<Whereabouts> {
  return whoIsWhere(engine, parseInput(listSchema, query));
}

export async function whereaboutsCsv({ engine, query, audit }: ApiRequest): Promise<Download> {
  const { from, to, travellers } = await listTravellers(
    engine,
    parseInput(whereQuerySchema, query),
  );
  const detail = `${from} to ${to}, ${travellers.length} listed`;
  await audit({ action: "exported_who_is_where", detail });
  return new Download(`who-is-where-${from}-to-${to}.csv`, [travellersCsv(travellers)]);
}
