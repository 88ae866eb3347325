// Lists and searches, whose parameters come in the address or, for /.search, in the body.
import { z } from "zod";
import { fieldOf } from "../../people/scim/edits.js";
import { ScimError } from "../../people/scim/errors.js";
import { readFilter } from "../../people/scim/filter.js";
import type { Resource } from "../../people/scim/schemas.js";
import { selected, type Selection } from "../../people/scim/selection.js";
import { MOST_RESULTS } from "./discovery.js";
import type { Endpoint, ScimContext } from "./endpoint.js";

const USUAL_COUNT = 100;

const namesSchema = z
  .union([z.string(), z.array(z.string())])
  .transform((names) =>
    [names]
      .flat()
      .join()
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean),
  )
  .pipe(z.array(z.string()).max(200));
const wholeSchema = z.union([
  z.int(),
  z
    .string()
    .regex(/^-?\d{1,15}$/)
    .transform(Number),
]);

function parameter<Value>(
  from: unknown,
  name: string,
  schema: z.ZodType<Value>,
  wanted: string,
): Value | undefined {
  const given = fieldOf(from, name) ?? "";
  if (given === "") return undefined;
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new ScimError("invalidValue", `${name} must be ${wanted}.`);
}

export function selectionIn(parameters: unknown): Selection {
  const names = (name: string): string[] =>
    parameter(parameters, name, namesSchema, "a list of attributes") ?? [];
  return { attributes: names("attributes"), excludedAttributes: names("excludedAttributes") };
}

export function listOf(
  resources: Resource[],
  totalResults = resources.length,
  startIndex = 1,
): Resource {
  return {
    schemas: ["urn:ietf:params:scim:api:messages:2.0:ListResponse"],
    totalResults,
    startIndex,
    itemsPerPage: resources.length,
    Resources: resources,
  };
}

/** Over several endpoints, one's results follow another's, and a filter need only suit one of them. */
export async function search(
  context: ScimContext,
  endpoints: Endpoint[],
  parameters: unknown,
): Promise<Resource> {
  const within = (name: string, least: number, most: number): number | undefined => {
    const value = parameter(parameters, name, wholeSchema, "a whole number");
    return value === undefined ? undefined : Math.min(Math.max(value, least), most);
  };
  const startIndex = within("startIndex", 1, 2 ** 31 - 1) ?? 1;
  const count = within("count", 0, MOST_RESULTS) ?? USUAL_COUNT;
  const text = parameter(parameters, "filter", z.string(), "given once, as text");
  const selection = selectionIn(parameters);

  const resources: Resource[] = [];
  let [total, unsuited] = [0, 0];
  for (const endpoint of endpoints) {
    let filter;
    try {
      filter = text === undefined ? null : readFilter(endpoint.type.root, text);
    } catch (error) {
      if (++unsuited === endpoints.length) throw error;
      continue;
    }
    const page = { skip: Math.max(0, startIndex - 1 - total), take: count - resources.length };
    const found = await endpoint.find(context, { ...selection, ...page, filter });
    resources.push(
      ...found.resources.map((resource) => selected(endpoint.type, resource, selection)),
    );
    total += found.total;
  }
  return listOf(resources, total, startIndex);
}
