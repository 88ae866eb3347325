import { expect } from "vitest";
import { exportTrip, type Archive } from "../../src/admin/trips/audit-export.js";
import { verifyExport } from "../../src/audit/verify.js";

/** Exports the trip, as text, and checks the file as `audit verify` does. */
export async function expectVerified(
  context: Archive,
  tripId: string,
  label = tripId,
): Promise<void> {
  const file: unknown = JSON.parse(JSON.stringify(await exportTrip(context, tripId)));
  expect(verifyExport(file), label).toMatchObject({ ok: true });
}
