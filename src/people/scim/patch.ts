// Applies edits to a resource. Only attributes of the schema are ever written, under its own names.
import { isDeepStrictEqual } from "node:util";
import { editsIn, fieldOf, type Edit } from "./edits.js";
import { ScimError } from "./errors.js";
import { comparisonsIn, equalitiesIn, matches } from "./filter.js";
import {
  isObject,
  subAttribute,
  type Attribute,
  type Resource,
  type ResourceType,
} from "./schemas.js";

/** An index takes a key of 2,700 bytes at most. */
const LONGEST_TEXT = 800;
const MOST_VALUES = 100;

export function patched({ root }: ResourceType, resource: Resource, edits: Edit[]): Resource {
  const copy = structuredClone(resource);
  for (const edit of edits) change(copy, edit);
  prune(root, copy);
  for (const { name, required } of root.subAttributes ?? []) {
    const value = copy[name];
    if (required && (typeof value !== "string" || value.trim() === ""))
      throw new ScimError("invalidValue", `${name} is required.`);
  }
  return copy;
}

function change(target: Resource, edit: Edit): void {
  const { op, value } = edit;
  const [step, ...steps] = edit.steps;
  if (!step) return;
  const { attribute } = step;
  const old = target[attribute.name];
  if (attribute.multiValued) {
    const items = changedList([old ?? []].flat().filter(isObject), attribute, edit);
    target[attribute.name] = items;
    if (items.length > MOST_VALUES) throw tooMany(attribute);
  } else if (steps.length > 0) {
    const inner = isObject(old) ? old : {};
    // A new manager must not keep the last one's name.
    const isAnother =
      steps[0]?.attribute.name === "value" &&
      inner["value"] !== undefined &&
      inner["value"] !== value;
    target[attribute.name] = edited(isAnother ? {} : inner, [{ op, steps, value }]);
  } else {
    // Entra puts a single value, such as the manager, in a list.
    const given: unknown = Array.isArray(value) && value.length <= 1 ? value[0] : value;
    if (op === "remove" || given === null || given === undefined)
      target[attribute.name] = undefined;
    else if (attribute.type !== "complex") target[attribute.name] = simpleValue(attribute, given);
    else {
      const isKept = isObject(old) && isObject(given) && fieldOf(given, "value") === undefined;
      target[attribute.name] = merged(isKept ? old : {}, attribute, given);
    }
  }
}

function edited(target: Resource, edits: Edit[]): Resource {
  for (const edit of edits) change(target, edit);
  return target;
}

/** A bare string stands for `{value}`. */
function merged(target: Resource, attribute: Attribute, value: unknown): Resource {
  const isBare = !isObject(value) && subAttribute(attribute, "value");
  return edited(target, editsIn(attribute, "replace", isBare ? { value } : value));
}

function changedList(items: Resource[], attribute: Attribute, edit: Edit): Resource[] {
  const { op, value } = edit;
  const [{ filter } = {}, ...steps] = edit.steps;
  if (!filter && steps.length === 0) {
    const sent = [value ?? []].flat().filter((item) => item !== null);
    if (sent.length > MOST_VALUES) throw tooMany(attribute);
    const given = sent
      .map((item) => merged({}, attribute, item))
      .filter((item) => prune(attribute, item));
    if (op === "replace") return given;
    if (op === "remove") {
      const isNamed = (item: Resource): boolean =>
        given.some((one) => Object.entries(one).every(([name, its]) => item[name] === its));
      return value === undefined || value === null ? [] : items.filter((item) => !isNamed(item));
    }
    const added = given.filter((one) => !items.some((item) => isDeepStrictEqual(item, one)));
    return withOnePrimary([...items, ...added], added);
  }

  const chosen = items.filter((item) => !filter || matches(item, filter));
  if (steps.length === 0 && (op === "remove" || value === null))
    return items.filter((item) => !chosen.includes(item));
  if (chosen.length === 0 && op !== "remove") {
    // Entra sets `emails[type eq "work"].value` whether or not there is a work email yet.
    if (filter && comparisonsIn(filter).some((it) => it.op !== "eq" || !it.isRequired))
      throw new ScimError("noTarget", `No value of ${attribute.name} matches the filter.`);
    chosen.push(merged({}, attribute, filter ? equalitiesIn(filter) : {}));
    items.push(...chosen);
  }
  for (const item of chosen) {
    if (steps.length > 0) change(item, { op, steps, value });
    else merged(item, attribute, [value].flat()[0]);
  }
  return withOnePrimary(items, chosen);
}

function withOnePrimary(items: Resource[], changed: Resource[]): Resource[] {
  const primary = changed.find((item) => item["primary"]);
  return items.map((item) =>
    primary && item !== primary && item["primary"] ? { ...item, primary: false } : item,
  );
}

function simpleValue({ name, type }: Attribute, value: unknown): string | boolean {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if (type === "boolean") {
    // Entra sends "True" and "False".
    if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
    throw new ScimError("invalidValue", `${name} must be true or false.`);
  }
  const isText = typeof value === "string" || typeof value === "number";
  if (isText && text.length <= LONGEST_TEXT && text.isWellFormed() && !text.includes("\0"))
    return text;
  throw new ScimError(
    "invalidValue",
    `${name} must be text, of ${LONGEST_TEXT} characters at most.`,
  );
}

function tooMany({ name }: Attribute): ScimError {
  return new ScimError("invalidValue", `${name} can have ${MOST_VALUES} values at most.`);
}

/** Drops what is left empty, such as a work email with no address. False if nothing remains. */
function prune(parent: Attribute, resource: Resource): boolean {
  for (const attribute of parent.subAttributes ?? []) {
    const { name, type, multiValued } = attribute;
    const kept = [resource[name] ?? []]
      .flat()
      .filter((item) => type !== "complex" || (isObject(item) && prune(attribute, item)));
    if (kept.length === 0) delete resource[name];
    else if (multiValued) resource[name] = kept;
  }
  if (parent.multiValued && subAttribute(parent, "value")) return "value" in resource;
  return Object.keys(resource).some((name) => name !== "type" && name !== "primary");
}
