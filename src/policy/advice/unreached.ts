// Cases, rules and groups that no trip can reach, whatever the other rules say.
import { countryName } from "../../travel/places/places.js";
import { readAirlines } from "../compile/scope.js";
import { isKeyed, isList, without, type Keyed } from "../editing/plain.js";
import { LIMITS } from "../form/fields.js";
import type { LimitKey } from "../schema/schema.js";
import { liesIn, namesIn } from "./overlap.js";
import { ifWords, sizeOf } from "./sizes.js";
import { casesOf, quoted, type Concern, type Study, type WrittenRule } from "./study.js";

/** A case that lists several places can be out of reach for one of them. */
function byPlace(when: Keyed): Keyed[] {
  const { place } = when;
  return isList(place) ? [when, ...place.map((one) => ({ ...when, place: one }))] : [when];
}

function unreachedCases(study: Study, own: WrittenRule, key: LimitKey): Concern[] {
  const cases = casesOf(own, key);
  const path = [...own.path, key];
  const raw = study.raw(path);
  if (!isList(raw)) return [];
  const words = (index: number, when = cases[index]?.when ?? {}): string =>
    (sizeOf(key, cases[index]?.limit, own.currency)?.words ?? LIMITS[key].name.toLowerCase()) +
    ifWords(when);
  // In a list of cabins, times are each flight's own, and on the rule they are the longest's.
  const outer = key === "max_cabin" ? without(own.when, "segment_time", "journey_time") : own.when;

  return cases.flatMap(({ when }, index): Concern[] => {
    const at = [...path, index];
    const removal = { label: "Remove that limit", changes: [{ path: at }] };
    if (study.excludes([outer], when, key === "max_per_night")) {
      const message = `In the rule ${own.title}, ${words(index)} never counts, because the rule holds only${ifWords(outer)}. Widen the rule, or remove that limit.`;
      return [{ path: at, message, fixes: cases.length > 1 ? [removal] : [] }];
    }
    for (const part of byPlace(when)) {
      const first = cases.findIndex((it) => study.implies([outer, part], it.when));
      if (first === -1 || first >= index) continue;
      const isNarrower = part === when && !study.implies([outer, cases[first]?.when ?? {}], when);
      const value = raw.toSpliced(index, 1).toSpliced(first, 0, raw[index]);
      const moving = { label: "Move it up", changes: [{ path, value }] };
      const message =
        `In the rule ${own.title}, ${words(index, part) + (Object.keys(when).length > 0 ? "" : " otherwise")} never counts, ` +
        `because ${words(first)} comes first, and the first that fits counts. ` +
        (isNarrower ? "Move it up." : "Keep only one of the two.");
      return [{ path: at, message, fixes: isNarrower ? [moving] : part === when ? [removal] : [] }];
    }
    return [];
  });
}

function abroadAndDomestic(study: Study, own: WrittenRule): Concern[] {
  const { country } = study.termsIn(study.regionOf(own));
  const cases = own.rule.limits.flatMap(({ key }) => casesOf(own, key));
  return [{}, ...cases.map(({ when }) => when)].flatMap((when, index) => {
    const all = { ...own.when, ...when };
    const named = all["place"] ?? all["to"];
    const isNew = index === 0 || "place" in when || "to" in when || "route" in when;
    if (!isNew || country === null || all["route"] !== "domestic" || named === undefined) return [];
    if (study.placesIn(named).some((key) => liesIn(key, [country]))) return [];
    const message =
      `No trip to ${namesIn(named).join(" or ")} is domestic, since that means within ${countryName(country, "en")}. ` +
      `So the rule ${own.title} never applies there. Remove one of the two conditions.`;
    return { path: own.path, message, fixes: [] };
  });
}

/** Where someone's groups disagree, the one listed first wins. */
function outvotedGroups(study: Study): Concern[] {
  const { policy, file } = study.compiled;
  const membersOf = (name: string): Keyed => {
    const members = file.text.groups?.[name]?.members ?? { directory_group: name };
    return isKeyed(members) ? members : { when: members };
  };
  return policy.groups.flatMap((group, index) => {
    const wider = policy.groups
      .slice(0, index)
      .filter(({ name }) => study.implies([membersOf(group.name)], membersOf(name)));
    return group.rules.flatMap(({ name }) => {
      const first = wider.find(
        (it) => it.exemptFrom.includes(name) || it.rules.some((rule) => rule.name === name),
      );
      if (!first) return [];
      const message =
        `The rule ${quoted(name)} of the group ${quoted(group.name)} never applies. All its members are in ` +
        `${quoted(first.name)} too, which comes first and wins. Narrow ${quoted(first.name)}, or list it later in the YAML.`;
      return { path: ["groups", group.name, "rules", name], message, fixes: [] };
    });
  });
}

function preferredAndBlocked({ compiled }: Study): Concern[] {
  const { preferred = [], blocked = [] } = compiled.file.text.airlines ?? {};
  const codes = readAirlines(blocked);
  return namesIn(preferred)
    .filter((name) => readAirlines(name).every((code) => codes.includes(code)))
    .map((name) => ({
      path: ["airlines", "preferred"],
      message: `The airline ${name} is preferred, but it is also blocked, so it is never shown. Take it off one list.`,
      fixes: [],
    }));
}

export function unreachedParts(study: Study): Concern[] {
  return [
    ...study.rules.flatMap((own) => [
      ...own.rule.limits.flatMap(({ key }) => unreachedCases(study, own, key)),
      ...abroadAndDomestic(study, own),
    ]),
    ...outvotedGroups(study),
    ...preferredAndBlocked(study),
  ];
}
