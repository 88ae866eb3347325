// Filters, as in `emails[type eq "work"].value eq "ana@example.com"`.
import { parse, type Compare, type Filter } from "scim2-parse-filter";
import { ScimError } from "./errors.js";
import { attributesAlong, isObject, subAttribute, type Attribute } from "./schemas.js";

type Value = Compare["compValue"];
type Comparison = { op: Compare["op"] | "pr"; path: Attribute[]; value: Value };

/** A filter whose attributes are known. */
export type Condition =
  | Comparison
  | { op: "and" | "or" | "not"; conditions: Condition[] }
  | { op: "[]"; path: Attribute[]; condition: Condition };

const LONGEST_FILTER = 4000;

export function readFilter(parent: Attribute, text: string): Condition {
  if (text.length > LONGEST_FILTER)
    throw new ScimError("invalidFilter", `A filter can have ${LONGEST_FILTER} characters at most.`);
  // The parser misreads escapes in a string, and takes exponential time over an unclosed one with
  // line breaks. So it is given only each string's number.
  const strings: string[] = [];
  const numbered = text
    .replace(/"(?:[^"\\]|\\.)*"/gs, (literal) => `"${strings.push(unquoted(literal)) - 1}"`)
    .replace(/\s+/g, " ")
    // It would also let `emails[type eq "work"].value eq …` match on two different emails.
    .replace(/\[([^[\]]*)\]\.(\S+ (?:pr\b|\w\w [^\s)]+))/gi, "[($1) and $2]");
  let filter: Filter;
  try {
    filter = parse(numbered);
  } catch {
    const message = 'The filter cannot be read. Write it as: userName eq "ana@example.com"';
    throw new ScimError("invalidFilter", message);
  }
  return resolved(parent, filter, strings);
}

/** Some clients leave the backslash in "DOMAIN\ana" unescaped. */
function unquoted(literal: string): string {
  try {
    return String(JSON.parse(literal));
  } catch {
    return literal.slice(1, -1);
  }
}

function resolved(parent: Attribute, filter: Filter, strings: string[]): Condition {
  if (filter.op === "not")
    return { op: "not", conditions: [resolved(parent, filter.filter, strings)] };
  if ("filters" in filter)
    return { op: filter.op, conditions: filter.filters.map((it) => resolved(parent, it, strings)) };
  const path = attributesAlong(parent, filter.attrPath);
  const last = path?.at(-1);
  if (!path || !last)
    throw new ScimError(
      "invalidFilter",
      `There is no attribute ${filter.attrPath} to filter by. /Schemas lists them.`,
    );
  if (filter.op === "[]")
    return { op: "[]", path, condition: resolved(last, filter.valFilter, strings) };
  if (filter.op === "pr") return { op: "pr", path, value: null };
  const { op, compValue } = filter;
  const value = typeof compValue === "string" ? (strings[Number(compValue)] ?? "") : compValue;
  // `manager eq "7"` compares the manager's value.
  const inner = subAttribute(last, "value");
  return { op, path: inner ? [...path, inner] : path, value };
}

export function matches(subject: unknown, condition: Condition): boolean {
  if ("conditions" in condition) {
    const holds = (inner: Condition): boolean => matches(subject, inner);
    const { op, conditions } = condition;
    return op === "and" ? conditions.every(holds) : conditions.some(holds) === (op === "or");
  }
  let values = [subject];
  for (const { name } of condition.path)
    values = values.flatMap((value) => (isObject(value) ? (value[name] ?? []) : []));
  if (condition.op === "[]") return values.some((value) => matches(value, condition.condition));
  if (condition.value === null) return values.length > 0 !== (condition.op === "eq");
  if (values.length === 0) return condition.op === "ne";
  return values.some((value) => compares(value, condition));
}

function compares(actual: unknown, { op, path, value }: Comparison): boolean {
  const { type, caseExact } = path.at(-1) ?? {};
  // As text, which also equates true with Entra's "True".
  const comparable = (it: unknown): string => {
    if (type === "dateTime") return String(Date.parse(String(it))).padStart(16, "0");
    return caseExact ? String(it) : String(it).toLowerCase();
  };
  const [a, b] = [comparable(actual), comparable(value)];
  const [co, sw, ew] = [a.includes(b), a.startsWith(b), a.endsWith(b)];
  return {
    eq: a === b,
    ne: a !== b,
    gt: a > b,
    ge: a >= b,
    lt: a < b,
    le: a <= b,
    co,
    sw,
    ew,
    pr: true,
  }[op];
}

/** Every comparison in it, named as "userName", "manager.value" or "emails[].type". */
export function comparisonsIn(
  condition: Condition,
  isRequired = true,
  prefix = "",
): { name: string; op: Comparison["op"]; value: Value; isRequired: boolean }[] {
  if ("conditions" in condition) {
    const isEachRequired = isRequired && condition.op === "and";
    return condition.conditions.flatMap((inner) => comparisonsIn(inner, isEachRequired, prefix));
  }
  const name = prefix + condition.path.map((attribute) => attribute.name).join(".");
  if (condition.op === "[]") return comparisonsIn(condition.condition, isRequired, `${name}[].`);
  return [{ name, op: condition.op, value: condition.value, isRequired }];
}

/** The values that every match has, by the names of `comparisonsIn`. An index can find those. */
export function equalitiesIn(condition: Condition): Partial<Record<string, string>> {
  return Object.fromEntries(
    comparisonsIn(condition)
      .filter(({ op, value, isRequired }) => op === "eq" && value !== null && isRequired)
      .map(({ name, value }) => [name, String(value)]),
  );
}
