// A policy as the form holds it: text in fields, exactly as it was typed.
import { z } from "zod";
import { LIMIT_KEYS } from "../schema/schema.js";
import { CONDITIONS, type ConditionKey } from "./fields.js";

const typed = z.string().max(100_000);
const name = z.string().min(1).max(75);
/** By their keys in fields.ts. One whose value the form cannot draw is left out. */
const fields = z.record(z.string(), typed);
const conditions = z.array(
  z.object({
    key: z.custom<ConditionKey>((key) => typeof key === "string" && Object.hasOwn(CONDITIONS, key)),
    value: typed,
  }),
);
const cases = z.array(z.object({ when: conditions, limit: typed })).min(1);
/** YAML that the form shows and leaves alone. */
const excerpt = z.object({ text: z.string(), line: z.int() });
const rest = z.array(excerpt.extend({ name: z.string() }));

const ruleSchema = z.object({
  name,
  /** Set for a rule that the form cannot draw wholly. It then has nothing else. */
  asText: excerpt.nullable(),
  limits: z.array(z.object({ key: z.enum(LIMIT_KEYS), cases })),
  when: conditions,
  fields,
});
const termsSchema = z.object({ fields, rules: z.array(ruleSchema), rest });
/** `members` is null where the form cannot draw them. */
const groupSchema = termsSchema.extend({ name, members: conditions.nullable() });
const namedSchema = z.object({ name, fields, rest });

export const formSchema = termsSchema.extend({
  groups: z.array(groupSchema),
  roles: z.array(namedSchema),
  places: z.array(namedSchema),
});

export type PolicyForm = z.infer<typeof formSchema>;
export type TermsForm = z.infer<typeof termsSchema>;
export type GroupForm = z.infer<typeof groupSchema>;
export type NamedForm = z.infer<typeof namedSchema>;
export type RuleForm = z.infer<typeof ruleSchema>;
export type LimitForm = RuleForm["limits"][number];
export type Conditions = z.infer<typeof conditions>;
export type Fields = z.infer<typeof fields>;
