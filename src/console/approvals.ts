// Requests that wait for approvers, and reassigning one.
import { z } from "zod";
import { reassignApproval } from "../admin/trips/reassign.js";
import { waitingAmong, type Waiting } from "../admin/trips/waiting.js";
import { waitingPage } from "../store/trips/pages.js";
import { parseInput, type ApiRequest } from "./handler.js";
import { tripIn } from "./trips.js";

const MOST_LISTED = 100;

const listSchema = z.object({
  most: z.coerce.number().pipe(z.int().min(1).max(MOST_LISTED)).optional(),
});

/** The nearest deadline first. */
export async function approvals({ engine: { db }, query }: ApiRequest): Promise<Waiting[]> {
  const { most = MOST_LISTED } = parseInput(listSchema, query);
  return waitingAmong(db, (await waitingPage(db, { limit: most })).items);
}

export async function reassign(request: ApiRequest): Promise<{ name: string }> {
  const { engine, user } = request;
  const stored = await tripIn(request);
  const wanted = parseInput(
    z.object({ approvalId: z.int(), from: z.string(), to: z.string().trim().min(1).max(320) }),
    request.body,
  );
  const name = await reassignApproval(engine, stored, { ...wanted, by: user.personId });
  await request.audit({ action: "reassigned", tripId: stored.id });
  return { name };
}
