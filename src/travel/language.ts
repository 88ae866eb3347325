import { z } from "zod";

export const languageSchema = z.enum(["en", "pt-BR"]);
export type Language = z.infer<typeof languageSchema>;

/** The language that Wayleave speaks to someone with this BCP 47 locale. */
export function languageOf(locale: string | null): Language {
  return locale?.toLowerCase().startsWith("pt") ? "pt-BR" : "en";
}

export function isLocale(tag: string): boolean {
  try {
    return Intl.getCanonicalLocales(tag).length > 0;
  } catch {
    return false;
  }
}
