// How one version differs from another: in sentences where the form can tell, and line by line.
import { structuredPatch } from "diff";
import { groupBy } from "../../travel/memoize.js";
import { isSame } from "../editing/plain.js";
import type { PolicySource } from "../policy.js";
import { drawForm } from "./draw.js";
import {
  COMPANY_FIELDS,
  GROUP_FIELDS,
  PLACE_LIST_FIELDS,
  ROLE_FIELDS,
  type FieldTable,
} from "./fields.js";
import type { NamedForm, PolicyForm, TermsForm } from "./form.js";
import { fieldSentence, isSet, membersSentence, ruleSentences, titleOf } from "./sentences.js";

/** `before` is empty for what was added, `after` for what was removed, and both where only the lines can tell. */
type Alteration = { title: string; before: string; after: string };
export type Difference = {
  alterations: Alteration[];
  /** Runs of lines, each starting with "+", "-" or a space. */
  lines: { from: number; lines: string[] }[];
};

type Part = { title: string; sentences: string[]; isText?: boolean };
type Side = Pick<PolicySource, "yaml" | "tables">;

const MOST_LINE_EDITS = 2000;

function partsOf(form: PolicyForm): Map<string, Part> {
  const parts = new Map<string, Part>();
  const addFields = (
    table: FieldTable,
    { fields, rest }: Omit<NamedForm, "name">,
    owner: string,
    currency = "",
  ): void => {
    for (const [key, field] of Object.entries(table)) {
      const value = fields[key] ?? "";
      const isSaid =
        isSet(field, value) || (!owner && key in fields && (field.usual ?? field.blank));
      if (isSaid)
        parts.set(`${owner} ${key}`, {
          title: owner || field.name,
          sentences: [fieldSentence(field, value, currency)],
        });
    }
    for (const { name, text } of rest)
      parts.set(`${owner} rest ${name}`, {
        title: owner ? `${owner}: ${name}` : titleOf(name),
        sentences: [text],
        isText: true,
      });
  };
  const addRules = ({ rules }: TermsForm, owner: string, currency: string): void => {
    for (const rule of rules) {
      const title = `Rule “${titleOf(rule.name)}”${owner && ` of the ${owner.replace("G", "g")}`}`;
      const sentences = rule.asText ? [rule.asText.text] : ruleSentences(rule, currency);
      parts.set(`${owner} rule ${rule.name}`, { title, sentences, isText: rule.asText !== null });
    }
  };
  const currency = form.fields["currency"] ?? "";
  addRules(form, "", currency);
  addFields(COMPANY_FIELDS, form, "", currency);
  for (const group of form.groups) {
    const [title, own] = [`Group “${titleOf(group.name)}”`, group.fields["currency"] || currency];
    if (group.members)
      parts.set(title, { title, sentences: [membersSentence(group.name, group.members)] });
    addFields(GROUP_FIELDS, group, title, own);
    addRules(group, title, own);
  }
  for (const role of form.roles) addFields(ROLE_FIELDS, role, `Role “${titleOf(role.name)}”`);
  for (const list of form.places)
    addFields(PLACE_LIST_FIELDS, list, `Places “${titleOf(list.name)}”`);
  return parts;
}

function inSentences(before: string, after: string): Alteration[] {
  const [from, to] = [drawForm(before), drawForm(after)];
  if (!from || !to) return [];
  const [olds, news] = [partsOf(from), partsOf(to)];
  return [...new Map([...news, ...olds])].flatMap(([id, { title }]) => {
    const [old, now] = [olds.get(id), news.get(id)];
    if (isSame(old?.sentences, now?.sentences)) return [];
    if (old?.isText || now?.isText)
      return {
        title: `${title} ${old ? (now ? "changed" : "removed") : "added"}`,
        before: "",
        after: "",
      };
    const only = (one?: Part, other?: Part): string =>
      (one?.sentences ?? []).filter((it) => !other?.sentences.includes(it)).join(" ");
    return { title, before: only(old, now), after: only(now, old) };
  });
}

/** A group's or a role's fields are told together. */
function byTitle(alterations: Alteration[]): Alteration[] {
  return [...groupBy(alterations, ({ title }) => title)].map(([title, all]) => {
    const joined = (side: "before" | "after"): string =>
      all
        .map((it) => it[side])
        .filter(Boolean)
        .join(" ");
    return { title, before: joined("before"), after: joined("after") };
  });
}

export function differenceBetween(before: Side, after: Side): Difference {
  const tables = Object.keys({ ...before.tables, ...after.tables })
    .filter(
      (name) =>
        before.tables[name] &&
        after.tables[name] &&
        !isSame(before.tables[name], after.tables[name]),
    )
    .map((name) => ({
      title: `The per-diem table “${name}” has other rates`,
      before: "",
      after: "",
    }));
  if (before.yaml === after.yaml) return { alterations: tables, lines: [] };
  const options = { context: 2, maxEditLength: MOST_LINE_EDITS };
  const marked = (mark: string, { yaml }: Side): string[] =>
    yaml.split("\n").map((it) => mark + it);
  const hunks = structuredPatch("", "", before.yaml, after.yaml, "", "", options)?.hunks ?? [
    { newStart: 1, lines: [...marked("-", before), ...marked("+", after)] },
  ];
  return {
    alterations: [...byTitle(inSentences(before.yaml, after.yaml)), ...tables],
    lines: hunks.map(({ newStart, lines }) => ({
      from: newStart,
      lines: lines.filter((it) => !it.startsWith("\\")),
    })),
  };
}
