import { NIL, parse, v5 } from "uuid";

/** Crockford's base 32, which leaves out the letters that are easily misread. */
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/** These bytes of a UUID hold neither its version nor its variant. */
const RANDOM_BYTES = [0, 1, 2, 3, 4, 5, 10, 11];

/** The same text gives the same UUID, so that work which is retried does not create a second row. */
export function repeatableId(text: string): string {
  return v5(text, NIL);
}

/** Such as "WL-7K2QX9AB". The same UUID gives the same id. */
export function tripIdOf(uuid: string): string {
  const bytes = parse(uuid);
  return `WL-${RANDOM_BYTES.map((at) => ALPHABET[(bytes[at] ?? 0) % 32]).join("")}`;
}
