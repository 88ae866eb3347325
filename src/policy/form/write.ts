// From a form back to the text that it was drawn from. A field that reads as it did keeps its value.
import { isKeyed, isList, isSame, keyed, valueAt, withChange, without } from "../editing/plain.js";
import type { Keyed } from "../editing/plain.js";
import { plainOf, rewrite } from "../editing/rewrite.js";
import { Mistake } from "../schema/mistakes.js";
import { casesIn, drawCase, drawRule, spelledOut } from "./draw.js";
import { drawValue, writeValue } from "./field-values.js";
import {
  COMPANY_FIELDS,
  CONDITIONS,
  GROUP_FIELDS,
  LIMITS,
  PLACE_LIST_FIELDS,
  ROLE_FIELDS,
  RULE_FIELDS,
  type FieldTable,
} from "./fields.js";
import type {
  Conditions,
  Fields,
  GroupForm,
  LimitForm,
  NamedForm,
  PolicyForm,
  RuleForm,
  TermsForm,
} from "./form.js";
import { goesWith } from "./sentences.js";

function put(record: Keyed, path: string[], value: unknown): Keyed {
  return keyed(withChange(record, { path, value }));
}

/** A section goes with its last key. */
function putSection(record: Keyed, key: string, section: Keyed): Keyed {
  if (isSame(section, record[key] ?? {})) return record;
  return put(record, [key], Object.keys(section).length > 0 ? section : undefined);
}

function writeFields(table: FieldTable, fields: Fields, old: Keyed): Keyed {
  let record = old;
  for (const [key, field] of Object.entries(table)) {
    const [typed, path] = [fields[key], key.split(".")];
    const before = valueAt(old, path);
    if (typed === undefined || typed === drawValue(field, before)) continue;
    const written = writeValue(field, typed, before);
    // An address that is yet to be typed must not read as "the usual approvers".
    const isEmpty = field.among ? typed === "" : typed === "" || written === "";
    const value = isEmpty ? undefined : written;
    const [first = "", inner] = path;
    record = inner
      ? putSection(record, first, put(keyed(record[first]), [inner], value))
      : put(record, path, value);
  }
  return record;
}

/** Words in one language need no key, unless they had one. */
function shortened(record: Keyed, key: string, old: unknown): Keyed {
  const words = keyed(record[key]);
  const isShort = Object.keys(words).join() === "en" && !isKeyed(valueAt(old, [key]));
  return isShort ? put(record, [key], words["en"]) : record;
}

function writeConditions(when: Conditions, old: unknown): Keyed {
  return Object.fromEntries(
    when.map(({ key, value }) => [key, writeValue(CONDITIONS[key], value, valueAt(old, [key]))]),
  );
}

function writeLimit({ key, cases }: LimitForm, old: unknown): unknown {
  const olds = old === undefined ? [] : casesIn(old);
  const drawn = olds.map((it) => drawCase(key, it));
  const written = cases.map((one, index) => {
    const twin = drawn.findIndex((it) => isSame(it?.when, one.when));
    const before = olds[twin === -1 ? index : twin];
    const limit = writeValue(LIMITS[key], one.limit, valueAt(before, ["limit"]));
    return { ...writeConditions(one.when, before), limit };
  });
  const isSingle = cases.length === 1 && cases[0]?.when.length === 0 && !isList(old);
  return isSingle ? written[0]?.limit : written;
}

function writeRule(rule: RuleForm, namesake: unknown): unknown {
  const drawn = drawRule(rule.name, namesake);
  if (rule.asText || isSame(rule, drawn)) return namesake;
  // A new rule can take a removed one's name, and must not take what that said unseen.
  const old = drawn ? namesake : undefined;
  const fields = Object.entries(rule.fields).map(
    ([key, text]) => [key, goesWith(key, rule) ? text : ""] as const,
  );
  const others = without(spelledOut(old), ...Object.keys({ ...LIMITS, ...CONDITIONS }));
  const written = {
    ...Object.fromEntries(
      rule.limits.map((it) => [it.key, writeLimit(it, valueAt(old, [it.key]))]),
    ),
    ...writeConditions(rule.when, old),
    ...writeFields(RULE_FIELDS, Object.fromEntries(fields), others),
  };
  return shortened(written, "wording", old);
}

function writeNamed<Item extends { name: string }>(
  record: Keyed,
  key: string,
  items: Item[],
  write: (item: Item, old: unknown) => unknown,
): Keyed {
  if (new Set(items.map(({ name }) => name)).size < items.length)
    throw new Mistake(`Two ${key} have the same name. Remove one.`);
  const entries = items.map(
    (item) => [item.name, write(item, valueAt(record, [key, item.name]))] as const,
  );
  return putSection(
    record,
    key,
    Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
  );
}

function writeTerms(table: FieldTable, { fields, rules }: TermsForm, old: Keyed): Keyed {
  return writeNamed(writeFields(table, fields, old), "rules", rules, writeRule);
}

function writeGroup(group: GroupForm, old: unknown): Keyed {
  const members = group.members && writeConditions(group.members, valueAt(old, ["members"]));
  return writeTerms(
    GROUP_FIELDS,
    group,
    members ? putSection(keyed(old), "members", members) : keyed(old),
  );
}

function writeRole({ fields }: NamedForm, old: unknown): unknown {
  const role = shortened(writeFields(ROLE_FIELDS, fields, spelledOut(old)), "label", old);
  return Object.keys(role).join() === "people" && !isKeyed(old) ? role["people"] : role;
}

function writePlaces({ fields }: NamedForm, places: unknown): unknown {
  return writeFields(PLACE_LIST_FIELDS, fields, { places })["places"] ?? "";
}

/** `yaml` is the text that the form was first drawn from. */
export function writeForm(yaml: string, form: PolicyForm): string {
  let policy = writeTerms(COMPANY_FIELDS, form, keyed(plainOf(yaml)));
  policy = writeNamed(policy, "groups", form.groups, writeGroup);
  policy = writeNamed(policy, "roles", form.roles, writeRole);
  policy = writeNamed(policy, "places", form.places, writePlaces);
  // New sections go before the examples.
  return rewrite(yaml, put(without(policy, "examples"), ["examples"], policy["examples"]));
}
