// Reads a request's body as a list of edits. A POST or a PUT is a run of replacements in an empty resource.
import { ScimError } from "./errors.js";
import { readFilter, type Condition } from "./filter.js";
import { attributesAlong, isObject, type Attribute, type ResourceType } from "./schemas.js";

type Step = { attribute: Attribute; filter?: Condition };
export type Edit = { op: "add" | "replace" | "remove"; steps: Step[]; value: unknown };

const PATH = /^([^[\]]+)(?:\[(.+)\](?:\.([^[\]]+))?)?$/s;

/** Null for an attribute that there is none of. */
function stepsAlong(parent: Attribute, path: string): Step[] | null {
  const [, head = "", filter, tail] = PATH.exec(path.trim()) ?? [];
  const steps = attributesAlong(parent, tail ? `${head}.${tail}` : head)?.map(
    (attribute): Step => ({ attribute }),
  );
  if (!steps || filter === undefined) return steps ?? null;
  const filtered = steps.at(tail ? -2 : -1);
  if (!filtered?.attribute.multiValued) return null;
  filtered.filter = readFilter(filtered.attribute, filter);
  return steps;
}

const isReadOnly = ({ attribute }: Step): boolean => attribute.mutability === "readOnly";

/** A key may be a whole path. What is unknown, such as a password, or read-only is dropped here. */
export function editsIn(parent: Attribute, op: Edit["op"], values: unknown): Edit[] {
  if (!isObject(values))
    throw new ScimError("invalidValue", `The value for ${parent.name} must be a JSON object.`);
  return Object.entries(values).flatMap(([key, value]) => {
    const steps = stepsAlong(parent, key);
    return steps && !steps.some(isReadOnly) ? { op, steps, value } : [];
  });
}

/** The names in a message ignore case, as attributes' names do. */
export function fieldOf(message: unknown, name: string): unknown {
  const fields = isObject(message) ? Object.entries(message) : [];
  return fields.find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
}

export function readPatch({ root, extensions }: ResourceType, body: unknown): Edit[] {
  const operations = fieldOf(body, "Operations");
  if (!Array.isArray(operations) || operations.length === 0)
    throw new ScimError(
      "invalidSyntax",
      'A PATCH needs a list of "Operations", with one at least.',
    );

  return operations.flatMap((operation): Edit | Edit[] => {
    const [verb, path, value] = ["op", "path", "value"].map((name) => fieldOf(operation, name));
    const op = (["add", "replace", "remove"] as const).find(
      (one) => typeof verb === "string" && one === verb.toLowerCase(),
    );
    if (!op) throw new ScimError("invalidSyntax", '"op" must be add, replace or remove.');
    if (op !== "remove" && value === undefined)
      throw new ScimError("invalidValue", `The operation ${op} needs a "value".`);
    if (!path) {
      if (op === "remove") throw new ScimError("noTarget", 'The operation remove needs a "path".');
      return editsIn(root, op, value);
    }
    if (typeof path !== "string") throw new ScimError("invalidPath", '"path" must be a string.');

    const steps = stepsAlong(root, path);
    if (steps?.some(isReadOnly)) throw new ScimError("mutability", `${path} is read-only.`);
    if (steps) return { op, steps, value };
    // These must not stop a deactivation that comes in the same request.
    const isOurs = [root, ...extensions].some(({ name }) => path.startsWith(name));
    if (/(^|:)password$/i.test(path) || (path.startsWith("urn:") && !isOurs)) return [];
    const message = `There is no attribute ${path.slice(0, 200)}. Take it out of the mappings; /Schemas lists those that there are.`;
    throw new ScimError("invalidPath", message);
  });
}
