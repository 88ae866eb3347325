import { z } from "zod";
import { auditFileSchema } from "../../audit/file.js";
import { personByEmail } from "../../store/people/people.js";
import { STATUSES } from "../../trip/statuses.js";
import { tripReportSchema, tripSummarySchema } from "../../admin/reports/trip-shapes.js";
import { pageOfTrips, reportOn } from "../../admin/reports/trips.js";
import { exportTrip } from "../../admin/trips/audit-export.js";
import { HttpError } from "../http/errors.js";
import { choiceInput, emailInput, instantInput } from "../input.js";
import { listRoute, timeKey } from "../paging.js";
import { BASE, named, route, type Route } from "../route.js";

export const tripIdInput = z.string().toUpperCase().describe("A trip's id, such as WL-7K2Q9XMD.");

export function noSuchTrip(): never {
  const message = `There is no trip with that id. ${BASE}/trips lists them.`;
  throw new HttpError(404, "no_such_trip", message);
}

const params = z.object({ id: tripIdInput });
const msOf = (time?: string): number | undefined => (time ? Date.parse(time) : undefined);

export const TRIP_ROUTES: Route[] = [
  listRoute(
    {
      path: "/trips",
      operationId: "listTrips",
      summary: "List trips, newest first",
      name: "Trip",
      item: tripSummarySchema,
      key: z.tuple([timeKey, z.string()]),
      filters: {
        status: choiceInput(STATUSES).optional(),
        traveller: emailInput.optional().describe("Any email of theirs."),
        createdSince: instantInput.optional().describe("Begun at or after this time."),
        updatedSince: instantInput.optional().describe("Changed at or after this time."),
      },
    },
    async ({ engine: { db } }, { traveller, createdSince, updatedSince, ...wanted }) => {
      const person = traveller === undefined ? undefined : await personByEmail(db, [traveller]);
      if (person === null) return { items: [], last: null };
      return pageOfTrips(db, {
        ...wanted,
        travellerId: person?.id,
        createdSinceMs: msOf(createdSince),
        updatedSinceMs: msOf(updatedSince),
      });
    },
  ),
  route(
    {
      method: "get",
      path: "/trips/{id}",
      operationId: "getTrip",
      summary: "One trip, with its orders and its story",
      params,
      answer: named("TripDetail", tripReportSchema),
      conflict: "The stored trip is damaged. Its audit export still works.",
    },
    async ({ engine }, { id }) => (await reportOn(engine.db, id, engine.nowMs())) ?? noSuchTrip(),
  ),
  route(
    {
      method: "get",
      path: "/trips/{id}/audit",
      operationId: "exportTrip",
      summary: "One trip's whole record, for `wayleave audit verify`",
      description:
        "It holds what people typed, so each export is listed in the console's Activity.",
      params,
      answer: named("AuditExport", auditFileSchema),
    },
    async (caller, { id }) => {
      const file = (await exportTrip(caller.engine, id)) ?? noSuchTrip();
      await caller.audit({ action: "exported_trip", tripId: id });
      return file;
    },
  ),
];
