// What a trip remembers about its wishes, beside the wishes themselves.
import { z } from "zod";

/** A part that goes against a wish, by its terms, and which of its flights do. */
const unfitSchema = z.object({ terms: z.string(), slices: z.array(z.int()) });
export type Unfit = z.infer<typeof unfitSchema>;

/** Who can be given a request: the travel desk or the admins, and the suppliers that take remarks. */
const passToSchema = z.object({ desk: z.boolean(), suppliers: z.array(z.string()) });
export type PassTo = z.infer<typeof passToSchema>;

/** The requests that have gone out for one order. */
const passedOnSchema = z.object({
  order: z.string(),
  supplier: z.array(z.string()),
  desk: z.array(z.string()),
});
export type PassedOn = z.infer<typeof passedOnSchema>;

export const wishState = {
  /** As of the latest wish. */
  unfit: z.array(unfitSchema).optional(),
  passTo: passToSchema.optional(),
  passedOn: z.array(passedOnSchema).optional(),
};

export function unfitIn(
  { unfit }: { unfit?: Unfit[] },
  part?: { terms: string },
): Unfit | undefined {
  return unfit?.find(({ terms }) => terms === part?.terms);
}
