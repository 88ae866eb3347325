// Groups, roles and conditions that nobody in the directory fits.
import { isKeyed, isList, keyed, type Keyed } from "../editing/plain.js";
import { GUESTS_GROUP } from "../../people/guests.js";
import { caseless, closest, type Path } from "../schema/mistakes.js";
import { namesIn } from "./overlap.js";
import { ifWords } from "./sizes.js";
import { quoted, type Concern, type Study } from "./study.js";

const FACTS = ["department", "grade", "cost_centre", "directory_group"] as const;

type Profile = Record<(typeof FACTS)[number], string[]>;
/** Each combination of facts that someone has, and the addresses of the people whom the policy names. */
export type Directory = { profiles: Profile[]; emails: string[]; aliases: string[] };

const APPROVER_KEYS = ["approvers", "every_trip", "cannot_verify", "fallback", "inform"];

const FACT_NAMES = {
  department: "department",
  grade: "grade",
  cost_centre: "cost centre",
  directory_group: "directory group",
};

/** Each map at or beneath the value, since conditions nest in limits and in each other. */
function mapsIn(value: unknown, path: Path): [Keyed, Path][] {
  if (isList(value)) return value.flatMap((item, index) => mapsIn(item, [...path, index]));
  if (!isKeyed(value)) return [];
  const inner = Object.entries(value).filter(([key]) => key !== "answers");
  return [[value, path], ...inner.flatMap(([key, it]) => mapsIn(it, [...path, key]))];
}

/** What picks people, with what it is called. */
function choosersIn({
  compiled: { file },
  rules,
}: Study): { subject: string; when: Keyed; path: Path }[] {
  const within = (subject: string, value: unknown, start: Path) =>
    mapsIn(value, start).map(([when, path]) => ({ subject, when, path }));
  return [
    ...Object.entries(file.text.groups ?? {}).flatMap(([name, { members }]) =>
      within(`The group ${quoted(name)}`, members ?? { directory_group: name }, [
        "groups",
        name,
        "members",
      ]),
    ),
    ...Object.entries(file.text.roles ?? {}).flatMap(([name, role]) =>
      within(`The role ${quoted(name)}`, keyed(role), ["roles", name]),
    ),
    ...rules.flatMap(({ title, text, path }) => within(`The rule ${title}`, text, path)),
  ];
}

function addressesIn(value: unknown): string[] {
  if (isList(value) || isKeyed(value)) return Object.values(value).flatMap(addressesIn);
  return typeof value === "string" && value.includes("@") ? [value] : [];
}

/** A slip in an approver's address would otherwise show only when a request went astray. */
function unknownApprovers({ compiled: { file }, rules }: Study, known: string[]): Concern[] {
  const under = (subject: string, terms: unknown, path: Path) =>
    APPROVER_KEYS.map((key) => ({ subject, value: keyed(terms)[key], path: [...path, key] }));
  const named = [
    ...under("The policy", file.text.approval, ["approval"]),
    ...Object.entries(file.text.groups ?? {}).flatMap(([name, { approval }]) =>
      under(`The group ${quoted(name)}`, approval, ["groups", name, "approval"]),
    ),
    ...Object.entries(file.text.roles ?? {}).map(([name, role]) => ({
      subject: `The role ${quoted(name)}`,
      value: isKeyed(role) ? keyed(role)["people"] : role,
      path: ["roles", name],
    })),
    ...rules.flatMap(({ title, text, path }) => under(`The rule ${title}`, text, path)),
  ];
  return named.flatMap(({ subject, value, path }) =>
    addressesIn(value)
      .filter((address) => !known.includes(address.toLowerCase()))
      .map((address) => ({
        path,
        message: `${subject} names ${address}, which matches nobody in the directory. Check the spelling: they are reached only if Slack or Teams has that address.`,
        fixes: [],
      })),
  );
}

export function namesPeople(study: Study): boolean {
  return choosersIn(study).some(({ when }) => [...FACTS, "email"].some((key) => key in when));
}

export function matchingNobody(study: Study, { profiles, emails, aliases }: Directory): Concern[] {
  // Before the first import there is nothing to go by.
  if (profiles.length === 0) return [];
  const spellings = new Map(
    FACTS.map((key) => [key, [...new Set(profiles.flatMap((it) => it[key]))]]),
  );

  const unmatched = choosersIn(study).flatMap(({ subject, when, path }): Concern[] => {
    const keys = FACTS.filter((key) => key in when);
    const wanted = (key: string): string[] => namesIn(when[key]).map(caseless);
    // Guests are in no directory.
    if (wanted("directory_group").includes(GUESTS_GROUP)) return [];
    const unknown = keys.flatMap((key) => {
      const known = spellings.get(key) ?? [];
      const folded = new Set(known.map(caseless));
      const names = namesIn(when[key]);
      const missing = names.filter((name) => !folded.has(caseless(name)));
      // A grade or a cost centre that nobody has yet is no slip, beside one that somebody has.
      const isCode = key === "grade" || key === "cost_centre";
      return missing.flatMap((name, index): Concern[] => {
        const likely = isCode ? null : closest(name, known);
        const isAll = missing.length === names.length;
        if (likely === null && (!isAll || index > 0)) return [];
        const named = likely === null ? missing : [name];
        const value = isList(when[key]) ? names.map((it) => (it === name ? likely : it)) : likely;
        const advice =
          likely === null
            ? "Check the spelling against the People page."
            : `Did you mean “${likely}”?`;
        return [
          {
            path: [...path, key],
            message: `${subject} names the ${FACT_NAMES[key]} ${named.map((it) => `“${it}”`).join(" or ")}, which matches nobody in the directory. ${advice}`,
            fixes:
              likely === null
                ? []
                : [
                    {
                      label: `Change it to “${likely}”`,
                      changes: [{ path: [...path, key], value }],
                    },
                  ],
          },
        ];
      });
    });
    const strangers = namesIn(when["email"]).filter((it) => !emails.includes(it.toLowerCase()));
    if (strangers.length > 0) {
      const message = `${subject} names ${strangers.join(" and ")}, which matches nobody in the directory. Use the main address that the People page shows.`;
      unknown.push({ path: [...path, "email"], message, fixes: [] });
    }
    if (unknown.length > 0 || keys.length < 2) return unknown;
    const tests = keys.map((key) => ({ key, names: wanted(key) }));
    if (
      profiles.some((it) =>
        tests.every(({ key, names }) => it[key].some((name) => names.includes(caseless(name)))),
      )
    )
      return [];
    const together = ifWords(Object.fromEntries(keys.map((key) => [key, when[key]])));
    return [
      {
        path,
        message: `${subject} takes someone only${together}, which together match nobody in the directory. Remove one of the conditions.`,
        fixes: [],
      },
    ];
  });
  return [...unmatched, ...unknownApprovers(study, [...emails, ...aliases])];
}
