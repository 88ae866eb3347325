// Verifying a trip, and changing it for its traveller.
import { z } from "zod";
import { pressForTraveller, type PressResult } from "../admin/trips/change/press.js";
import { changeView, type ChangeView } from "../admin/trips/change/view.js";
import { verifyTrip, type TripCheck } from "../admin/trips/verify.js";
import { parseInput, type ApiRequest } from "./handler.js";
import { idIn, noSuchTrip, readersFormat, tripIn } from "./trips.js";

const pressSchema = z.object({
  round: z.int(),
  action: z.string().max(500),
  values: z.record(z.string(), z.string()).nullable().default(null),
});

export async function verify(request: ApiRequest): Promise<TripCheck> {
  const tripId = idIn(request);
  const { head } = parseInput(z.object({ head: z.string().max(1000).optional() }), request.query);
  const check = await verifyTrip(request.engine, tripId, head);
  if (!check) throw noSuchTrip();
  await request.audit({ action: "verified_trip", tripId, detail: check.result });
  return check;
}

export async function showChange(request: ApiRequest): Promise<ChangeView> {
  const { engine, user } = request;
  const adminId = user.role === "admin" ? user.personId : null;
  return changeView(engine, await tripIn(request), adminId, readersFormat(request));
}

export async function pressInChange(request: ApiRequest): Promise<PressResult> {
  const { engine, user, body } = request;
  const stored = await tripIn(request);
  const press = parseInput(pressSchema, body);
  const format = readersFormat(request);
  const result = await pressForTraveller(engine, stored, user.personId, press, format);
  if (result.kind === "done" && result.deed)
    await request.audit({ action: result.deed, tripId: stored.id });
  return result;
}
