import type { Language } from "../../travel/language.js";

/** The English entries give the type, so a missing or misshapen translation does not compile. */
export type Catalogue<English> = Record<Language, English>;

export function plural(count: number, one: string, many: string): string {
  return `${count} ${count === 1 ? one : many}`;
}
