import type { Language } from "../../travel/language.js";
import { en } from "./en.js";
import { ptBR } from "./pt-br.js";

/** English sets the shape, so a missing translation does not compile. */
export type Catalogue = typeof en;

export const CATALOGUES: Record<Language, Catalogue> = { en, "pt-BR": ptBR };
