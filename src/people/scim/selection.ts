// `attributes` and `excludedAttributes`: which parts of a resource a client wants.
import { attributesAlong, isObject, type Resource, type ResourceType } from "./schemas.js";

export type Selection = { attributes: string[]; excludedAttributes: string[] };

function pathsOf({ root }: ResourceType, names: string[]): string[][] {
  return names.map((name) => attributesAlong(root, name)?.map((it) => it.name) ?? []);
}

export function selected(type: ResourceType, resource: Resource, selection: Selection): Resource {
  const { attributes, excludedAttributes } = selection;
  const asked = attributes.length > 0 ? part(resource, pathsOf(type, attributes), true) : resource;
  const shown = part(asked, pathsOf(type, excludedAttributes), false);
  const extensions = type.extensions.filter(({ name }) => name in shown);
  const schemas = [type.schema, ...extensions].map(({ name }) => name);
  return { schemas, id: resource["id"], ...shown };
}

export function isSelected(type: ResourceType, name: string, selection: Selection): boolean {
  const { attributes, excludedAttributes } = selection;
  const isAsked = attributes.length === 0 || pathsOf(type, attributes).some(([it]) => it === name);
  return isAsked && !pathsOf(type, excludedAttributes).some((path) => path.join() === name);
}

/** What lies along these paths, or else all that does not. */
function part(resource: Resource, paths: string[][], isAlong: boolean): Resource {
  const kept: Resource = {};
  for (const [name, value] of Object.entries(resource)) {
    const below = paths.filter(([first]) => first === name).map((path) => path.slice(1));
    const isWhole = below.some((path) => path.length === 0);
    const inner = (item: unknown): unknown => (isObject(item) ? part(item, below, isAlong) : item);
    if (below.length > 0 && !isWhole)
      kept[name] = Array.isArray(value) ? value.map(inner) : inner(value);
    else if (isWhole === isAlong) kept[name] = value;
  }
  return kept;
}
