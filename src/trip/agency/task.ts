import { z } from "zod";
import { partKindSchema } from "../../travel/offers.js";
import { entryRefSchema } from "../offers/listing.js";
import { partIdSchema } from "../part-id.js";

export const taskSchema = z.object({
  /** Counts from 1 within the trip. */
  id: z.int(),
  kind: z.enum(["quote", "order", "cancel", "ticket", "talk", "request"]),
  /** The part that it is about, and that part's kind. */
  partId: partIdSchema.nullable(),
  part: partKindSchema.nullable(),
  deadlineMs: z.number(),
  late: z.boolean(),
  outcome: z.enum(["done", "refused", "too_dear", "withdrawn"]).nullable(),
  /** The agent who closed it. */
  by: z.string().nullable(),
  closedAtMs: z.number().optional(),
  /** What was to be bought, cancelled or ticketed, and our reference for its order. Set on closing. */
  subject: z.object({ entry: entryRefSchema, reference: z.string() }).optional(),
});
/** Something that the travel desk has been asked to do. */
export type Task = z.infer<typeof taskSchema>;

/** These end on an agent's word alone, with no quote or order to record. */
export const SIMPLE_TASKS: Task["kind"][] = ["talk", "ticket", "request"];
