// The checklist that the first page shows until a trip has been booked.
import { z } from "zod";
import { firstRun, type FirstRun } from "../admin/first-run/steps.js";
import { parseInput, type ApiRequest } from "./handler.js";

/** It calls no outside service. */
export function checklist({ engine, checkups }: ApiRequest): Promise<FirstRun> {
  return firstRun(engine, checkups.lastChecked());
}

export async function runChecklist({ engine, checkups, body }: ApiRequest): Promise<FirstRun> {
  parseInput(z.object({ run: z.literal(true) }), body);
  return firstRun(engine, await checkups.check());
}
