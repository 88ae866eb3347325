// Version 4 keeps a request's wishes in a list, where version 3 had a field each for nonstop and the airline.
import { z } from "zod";

const draft = z
  .looseObject({ nonstop: z.boolean().optional(), airline: z.string().optional() })
  .transform(({ nonstop, airline, ...rest }) => ({
    ...rest,
    wishes: [
      ...(nonstop ? [{ kind: "stops", most: 0 }] : []),
      ...(airline ? [{ kind: "airline", stance: "prefer", code: airline }] : []),
    ],
  }));

const trip = z.looseObject({ draft, bookingBeforeChange: z.looseObject({ draft }).nullable() });

const snapshot = z
  .object({ state: z.string(), trip })
  .transform((old) => ({ schemaVersion: 4, ...old }));
const version3 = z.object({ snapshot, work: z.array(z.unknown()) });

export function toVersion4(stored: unknown): z.infer<typeof version3> | undefined {
  return version3.safeParse(stored).data;
}
