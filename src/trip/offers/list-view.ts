// Which part of a listing the traveller is looking at. An index names one of the listing's entries.
import { z } from "zod";
import { entryRefSchema } from "./listing.js";

const indexSchema = z.int().min(0);

export const listViewSchema = z.object({
  exceptions: z.boolean(),
  page: z.int().min(0),
  /** Each way is chosen apart: first among the outbounds, then among the returns of this entry's outbound. */
  outbound: z.union([z.literal("open"), indexSchema]).optional(),
  /** Only the fares of this entry's itinerary, or the rates of its hotel. */
  faresOf: indexSchema.optional(),
});
export type ListView = z.infer<typeof listViewSchema>;

/** The best flight and the best hotel with it, offered above the list of flights with one button. */
export const pairSchema = z.object({ flight: entryRefSchema, hotel: entryRefSchema });
export type Pair = z.infer<typeof pairSchema>;

export const FIRST_PAGE: ListView = { exceptions: false, page: 0 };

/** A pair is shown on the list's first page alone. */
export function pairOnShow(list: (ListView & { pair?: Pair }) | null): Pair | undefined {
  if (!list || list.exceptions || list.page > 0) return undefined;
  return list.outbound === undefined && list.faresOf === undefined ? list.pair : undefined;
}
