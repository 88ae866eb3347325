// The form's fields read out as sentences. The page loads this file too.
import { APPROVERS, CONDITIONS, LIMITS, OUTCOME, RULE_OPTIONS, type Field } from "./fields.js";
import type { Conditions, Fields, LimitForm, RuleForm } from "./form.js";

/** "late_booking" as "Late booking". */
export function titleOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export function isSet(field: Field, value = ""): boolean {
  return value !== "" && value !== field.usual;
}

/** A policy refuses a key that would do nothing, such as approvers for what cannot be booked. */
export function goesWith(key: string, { fields, limits }: RuleForm): boolean {
  const outcome = fields["outcome"] || "approval";
  if (key === "taxes" || key === "nights") return limits.some((it) => it.key === "max_per_night");
  if (key === "inform") return outcome !== "allow" && outcome !== "forbid";
  const isOnApproval = ["approvers", "needs_reason", "within_hours", "silence"].includes(key);
  return !isOnApproval || outcome === "approval";
}

/** What follows a field: the currency too, unless what was typed has its own. */
export function unitOf({ kind, hint, after = "" }: Field, value: string, currency: string): string {
  // A bare number in a field of time is taken for hours.
  if ((kind === "time" || (kind === "bound" && hint)) && /(^| )[\d.]*$/.test(value))
    return `hours ${after}`.trim();
  return `${kind === "amount" && /^[\d., ]*$/.test(value) ? currency : ""} ${after}`.trim();
}

export function valueWords(field: Field, value: string, currency: string): string {
  if (value === "") return field.blank ? `${field.blank} ${field.after ?? ""}`.trim() : "(empty)";
  const words = value.split("\n").map((word, index) => {
    if (index % 2 === 1) return field.joiner ?? word;
    if (field.options && Object.hasOwn(field.options, word)) return field.options[word];
    return field.among && !word.startsWith(" ") ? titleOf(word) : word.trim();
  });
  const text = words.join(" ").replaceAll("; ", field.kind === "places" ? " or " : "; ");
  return `${field.isQuoted ? `“${text}”` : text} ${unitOf(field, value, currency)}`.trim();
}

export function fieldSentence(field: Field, value: string, currency: string): string {
  return `${field.before} ${valueWords(field, value, currency)}.`;
}

export function conditionWords(when: Conditions): string {
  const clauses = when.map(({ key, value }) =>
    fieldSentence(CONDITIONS[key], value, "").slice(0, -1),
  );
  return clauses.join(" and ");
}

export function membersSentence(name: string, members: Conditions): string {
  const when = members.length > 0 ? members : [{ key: "directory_group" as const, value: name }];
  return `Someone is in it if ${conditionWords(when)}.`;
}

function limitSentence({ key, cases }: LimitForm, currency: string): string {
  const each = cases.map(({ when, limit }, index) => {
    const words = valueWords(LIMITS[key], limit, currency);
    if (when.length > 0) return `${words} if ${conditionWords(when)}`;
    return index > 0 ? `otherwise ${words}` : words;
  });
  return `${LIMITS[key].before} ${each.join("; ")}.`;
}

function setSentences(table: Record<string, Field>, fields: Fields, currency: string): string[] {
  return Object.entries(table).flatMap(([key, field]) =>
    isSet(field, fields[key]) ? fieldSentence(field, fields[key] ?? "", currency) : [],
  );
}

export function ruleSentences(rule: RuleForm, currency: string): string[] {
  const { limits, when, fields } = rule;
  const from = goesWith("approvers", rule)
    ? ` from ${valueWords(APPROVERS, fields["approvers"] ?? "", "")}`
    : "";
  const outcome = valueWords(OUTCOME, fields["outcome"] || "approval", "") + from;
  const condition = conditionWords(when);
  const main =
    limits.length > 0
      ? [
          ...limits.map((limit) => limitSentence(limit, currency)),
          ...(condition ? [`This holds only if ${condition}.`] : []),
          `Outside that, ${outcome}.`,
        ]
      : [`${condition ? `If ${condition}` : "Always"}, ${outcome}.`];
  return [...main, ...setSentences(RULE_OPTIONS, fields, currency)];
}
