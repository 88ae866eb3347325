// One field's text from its value in the policy, and back.
import { isKeyed, isList, isWord, numberOrText } from "../editing/plain.js";
import type { Field } from "./fields.js";
import { splitPlaces } from "./typed-places.js";

/** Loosest first, which is also the order in which a policy may nest them. */
const JOINERS = [
  ["in_order", "then"],
  ["all_of", "and"],
  ["any_of", "or"],
] as const;

const BOUNDS: [RegExp, string][] = [
  [/^(?:over|more than) (.+)$/i, "over"],
  [/^at least (.+)$|^(.+) or more$/i, "at least"],
  [/^(?:under|less than) (.+)$/i, "under"],
  [/^(?:at most|up to) (.+)$|^(.+) or less$/i, "at most"],
];

function line(value: unknown): string | null {
  return isWord(value) && !/[\n\r]/.test(String(value)) ? String(value) : null;
}

function joined(items: (string | null)[], between: string): string | null {
  return items.length === 0 || items.includes(null) ? null : items.join(between);
}

function drawPick({ options = {}, among }: Field, value: unknown): string | null {
  const word = line(value)?.trim() ?? null;
  if (word === null || (!among && !Object.hasOwn(options, word))) return null;
  return among === "roles" && (word.includes("@") || word === "") ? ` ${word}` : word;
}

function drawApprovers(field: Field, value: unknown, depth = 0): string | null {
  if (!isKeyed(value)) return drawPick(field, value);
  const level = JOINERS.findIndex(([key], index) => index >= depth && Object.hasOwn(value, key));
  const [key = "", word] = JOINERS[level] ?? [];
  const items = value[key];
  if (!isList(items) || Object.keys(value).length > 1) return null;
  return joined(
    items.map((item) => drawApprovers(field, item, level + 1)),
    `\n${word}\n`,
  );
}

/** Null if a field cannot show all of it. */
export function drawValue(field: Field, value: unknown): string | null {
  if (value === undefined) return field.usual ?? "";
  if (value === "") return "";
  const items = isList(value) ? value : [value];
  switch (field.kind) {
    case "choice":
      return drawPick(field, value);
    case "yes_no":
      if (value === true || value === "yes") return "true";
      return value === false || value === "no" ? "false" : null;
    case "picks":
      return joined(
        items.map((item) => drawPick(field, item)),
        "\nor\n",
      );
    case "approvers":
      return drawApprovers(field, value);
    case "bound":
      for (const [pattern, word] of BOUNDS) {
        const [, after, before] = pattern.exec(line(value)?.trim() ?? "") ?? [];
        if (after ?? before) return `${word} ${after ?? before}`;
      }
      return null;
    case "names":
    case "places": {
      const names = items.map(line).map((name) => (name?.includes(";") ? null : name));
      if (field.kind === "places") return joined(names, "; ");
      if (!names.some((name) => name?.includes(","))) return joined(names, ", ");
      // With a semicolon in the field, its commas separate nothing.
      return joined(names.length === 1 ? [...names, ""] : names, "; ");
    }
    default:
      return line(value);
  }
}

function writeApprovers(words: string[], level = 0): unknown {
  const [key, joiner] = JOINERS[level] ?? [];
  if (!key) return words[0];
  const parts: string[][] = [[]];
  for (const [index, word] of words.entries()) {
    if (index % 2 === 1 && word === joiner) parts.push([]);
    else parts.at(-1)?.push(word);
  }
  const items = parts.map((part) => writeApprovers(part, level + 1));
  return items.length === 1 ? items[0] : { [key]: items };
}

function tidy(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** "400 a night" and "7 days" repeat what the field's own sentence says. */
function withoutUnit({ before, after = "" }: Field, text: string): string {
  const [, size, unit] =
    /^(.*?\d.*?) ?(?:per |a |\/ ?)?(night|day|hour|segment|stop|star|bag)s?$/i.exec(text) ?? [];
  return size && unit && `${before} ${after}`.includes(unit.toLowerCase()) ? size : text;
}

/** What is not understood is written as it was typed, for the policy's own check to explain. */
export function writeValue(field: Field, typed: string, old: unknown): unknown {
  if (drawValue(field, old) === typed) return old ?? field.usual ?? "";
  const text = tidy(typed);
  const words = typed.split("\n").map(tidy);
  const some = (items: string[]): unknown => {
    const values = items.map(numberOrText);
    return values.length > 1 || (values.length === 1 && isList(old)) ? values : (values[0] ?? "");
  };
  switch (field.kind) {
    case "amount":
    case "number":
      return numberOrText(withoutUnit(field, text));
    case "time":
      return text.replace(/^[\d.]+$/, "$&h");
    case "bound":
      if (/^(over|under|at least|at most)$/.test(text)) return "";
      return field.hint ? text.replace(/^(\D+ [\d.]+)$/, "$1h") : text;
    case "yes_no":
      return text && text === "true";
    case "picks":
      return some(words.filter((_, index) => index % 2 === 0));
    case "approvers":
      return writeApprovers(words);
    case "names":
      return some(
        text
          .split(text.includes(";") ? ";" : /,(?! ?\d{4} to | ?\d{4}$)/)
          .map(tidy)
          .filter(Boolean),
      );
    case "places":
      return some(splitPlaces(text));
    default:
      return text;
  }
}
