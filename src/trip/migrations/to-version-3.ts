// Version 3 decides otherwise when a purchase ends half-made, and records more of each decision.
import { z } from "zod";

const trip = z.looseObject({}).transform((old) => ({ ...old, missing: null }));
const snapshot = z.looseObject({ trip }).transform((old) => ({ ...old, schemaVersion: 3 }));
const version2 = z.object({ snapshot, work: z.array(z.unknown()) });

export function toVersion3(stored: unknown): z.infer<typeof version2> | undefined {
  return version2.safeParse(stored).data;
}
