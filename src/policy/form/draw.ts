// From a policy's text to its form. Whatever a field cannot show wholly is kept as text.
import { isKeyed, isList, isWord, keyed, valueAt, without, type Keyed } from "../editing/plain.js";
import { Source } from "../editing/source.js";
import type { Path } from "../schema/mistakes.js";
import { readPlain } from "../schema/read-yaml.js";
import { LIMIT_KEYS, type LimitKey } from "../schema/schema.js";
import { drawValue } from "./field-values.js";
import {
  COMPANY_FIELDS,
  CONDITIONS,
  GROUP_FIELDS,
  LIMITS,
  MEMBERS,
  PLACE_LIST_FIELDS,
  ROLE_FIELDS,
  RULE_FIELDS,
} from "./fields.js";
import type { ConditionKey, FieldTable } from "./fields.js";
import type { Conditions, Fields, LimitForm, NamedForm, PolicyForm, RuleForm } from "./form.js";
import { goesWith } from "./sentences.js";

const isCondition = (key: string): key is ConditionKey => Object.hasOwn(CONDITIONS, key);
const isLimit = (key: string): key is LimitKey => LIMIT_KEYS.some((it) => it === key);

/** The long form of a rule's wording, a role or a list of places, where each field has a key. */
export function spelledOut(value: unknown, onlyKey = "people"): Keyed {
  if (!isKeyed(value)) return value === undefined ? {} : { [onlyKey]: value };
  const labels = ["wording", "label"].filter((key) => isWord(value[key]));
  return { ...value, ...Object.fromEntries(labels.map((key) => [key, { en: value[key] }])) };
}

/** The fields, and the paths of all else that the record holds. */
function drawFields(table: FieldTable, record: Keyed): { fields: Fields; others: string[][] } {
  const fields: Fields = {};
  for (const [key, field] of Object.entries(table)) {
    const path = key.split(".");
    const isBlocked = path.length > 1 && !isKeyed(valueAt(record, path.slice(0, 1)) ?? {});
    const text = isBlocked ? null : drawValue(field, valueAt(record, path));
    if (text !== null) fields[key] = text;
  }
  const others = Object.entries(record).flatMap(([key, value]) => {
    const isSection = isKeyed(value) && Object.keys(table).some((it) => it.startsWith(`${key}.`));
    const paths = isSection ? Object.keys(value).map((inner) => [key, inner]) : [[key]];
    return paths.filter((path) => key.includes(".") || !Object.hasOwn(fields, path.join(".")));
  });
  return { fields, others };
}

export function drawConditions(record: Keyed): Conditions | null {
  const drawn = Object.entries(record).flatMap(([key, given]) => {
    const value = isCondition(key) ? drawValue(CONDITIONS[key], given) : null;
    return isCondition(key) && value !== null ? { key, value } : [];
  });
  return drawn.length === Object.keys(record).length ? drawn : null;
}

/** A single limit is one case with no condition. */
export function casesIn(value: unknown): unknown[] {
  return isList(value) ? value : [{ limit: value }];
}

export function drawCase(key: LimitKey, value: unknown): LimitForm["cases"][number] | null {
  if (!isKeyed(value) || value["limit"] === undefined) return null;
  const [when, limit] = [
    drawConditions(without(value, "limit")),
    drawValue(LIMITS[key], value["limit"]),
  ];
  return when && limit !== null ? { when, limit } : null;
}

export function drawRule(name: string, value: unknown): RuleForm | null {
  if (!isKeyed(value)) return null;
  const keys = Object.keys(value);
  const [limitKeys, conditionKeys] = [keys.filter(isLimit), keys.filter(isCondition)];
  const limits = limitKeys.flatMap((key) => {
    const given = casesIn(value[key]);
    const cases = given.flatMap((it) => drawCase(key, it) ?? []);
    return cases.length === given.length && cases.length > 0 ? { key, cases } : [];
  });
  const when = drawConditions(Object.fromEntries(conditionKeys.map((key) => [key, value[key]])));
  const { fields, others } = drawFields(
    RULE_FIELDS,
    without(spelledOut(value), ...limitKeys, ...conditionKeys),
  );
  if (!when || limits.length < limitKeys.length || others.length > 0) return null;
  const rule = { name, asText: null, limits, when, fields };
  return keys.every((key) => goesWith(key, rule)) ? rule : null;
}

function drawMembers(value: unknown): Conditions | null {
  if (value === undefined) return [];
  const isPlain = isKeyed(value) && Object.keys(value).every((key) => Object.hasOwn(MEMBERS, key));
  return isPlain ? drawConditions(value) : null;
}

/** Null where the text is not YAML, or is too far from a policy to hold fields. */
export function drawForm(yaml: string): PolicyForm | null {
  const read = readPlain(yaml);
  if (Array.isArray(read) || !isKeyed(read.value)) return null;
  const { value: policy } = read;
  const source = new Source(read.yaml);
  let isDrawable = true;

  const entriesAt = (path: Path): [string, unknown][] => {
    const section = valueAt(policy, path) ?? {};
    const entries = Object.entries(keyed(section));
    isDrawable &&= isKeyed(section) && entries.every(([name]) => name !== "" && name.length <= 75);
    return entries;
  };
  const part = (table: FieldTable, path: Path, record: Keyed): Omit<NamedForm, "name"> => {
    const { fields, others } = drawFields(table, record);
    // A short form, such as a role's list of people, has no inner keys to point at.
    const isShort = !isKeyed(valueAt(policy, path));
    const rest = others.map((inner) => ({
      name: inner.join(" "),
      ...source.excerpt(isShort ? path : [...path, ...inner]),
    }));
    return { fields, rest };
  };
  const rulesAt = (path: Path): RuleForm[] =>
    entriesAt([...path, "rules"]).map(
      ([name, rule]) =>
        drawRule(name, rule) ?? {
          name,
          asText: source.excerpt([...path, "rules", name]),
          limits: [],
          when: [],
          fields: {},
        },
    );

  const form: PolicyForm = {
    ...part(COMPANY_FIELDS, [], without(policy, "rules", "groups", "roles", "places")),
    rules: rulesAt([]),
    groups: entriesAt(["groups"]).map(([name, group]) => {
      isDrawable &&= isKeyed(group);
      const members = drawMembers(keyed(group)["members"]);
      const terms = without(keyed(group), "rules", ...(members ? ["members"] : []));
      const path = ["groups", name];
      return { name, members, ...part(GROUP_FIELDS, path, terms), rules: rulesAt(path) };
    }),
    roles: entriesAt(["roles"]).map(([name, role]) => ({
      name,
      ...part(ROLE_FIELDS, ["roles", name], spelledOut(role)),
    })),
    places: entriesAt(["places"]).map(([name, places]) => ({
      name,
      ...part(PLACE_LIST_FIELDS, ["places", name], { places }),
    })),
  };
  return isDrawable ? form : null;
}
