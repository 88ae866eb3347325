// The rules whose wording states a limit that an edit has changed, each with the change that takes it off cards.
import type { CompiledPolicy } from "../compile/compile.js";
import { spelledOut } from "../form/draw.js";
import { titleOf } from "../form/sentences.js";
import type { Policy } from "../policy.js";
import { LIMIT_KEYS } from "../schema/schema.js";
import { isSame, keyed, valueAt, type Change } from "./plain.js";
import { plainOf } from "./rewrite.js";

export type StaleTitle = { message: string; change: Change };

/** "Economy only" and "Book two weeks ahead" do. "Hotel cap" holds at any limit. */
const STATES_A_LIMIT = /\d|\b(?:economy|coach|class|weeks?|econômica|classe|semanas?)\b/i;

const wordingOf = (rule: unknown): Record<string, unknown> => keyed(spelledOut(rule)["wording"]);

export function staleTitles(draft: CompiledPolicy, before: Policy): StaleTitle[] {
  const [now, was] = [plainOf(draft.policy.source.yaml), plainOf(before.source.yaml)];
  const rules = [draft.policy.company, ...draft.policy.groups].flatMap((terms) => terms.rules);
  return rules.flatMap(({ name, group }) => {
    const path = [...(group === null ? [] : ["groups", group]), "rules", name];
    // A group's new rule begins as a copy of the company's.
    const [rule, old] = [valueAt(now, path), valueAt(was, path) ?? valueAt(was, ["rules", name])];
    const isEdited = [...LIMIT_KEYS, "cabin"].some(
      (key) => !isSame(valueAt(rule, [key]), valueAt(old, [key])),
    );
    const oldWording = wordingOf(old);
    if (!isEdited || !STATES_A_LIMIT.test(Object.values(oldWording).join(" "))) return [];
    const wording = Object.entries(wordingOf(rule));
    const stale = wording.filter(([language, words]) => words === oldWording[language]);
    if (stale.length === 0) return [];
    const reworded = wording.filter((it) => !stale.includes(it));
    const value =
      reworded.length > 0 ? { en: titleOf(name), ...Object.fromEntries(reworded) } : undefined;
    const quoted = stale.map(([, words]) => `“${String(words)}”`).join(" and ");
    const whose = group === null ? "" : ` of the group “${titleOf(group)}”`;
    const message = `The rule “${titleOf(name)}”${whose} is worded ${quoted}, which was written for its old limit. Unless you reword it, applying removes that wording, and cards go by the rule's name.`;
    return { message, change: { path: [...path, "wording"], value } };
  });
}
