// Rules and limits that can never decide anything, because another rule always does first.
import { CABINS } from "../../travel/offers.js";
import { routeKey } from "../compile/approvers.js";
import { approversOf } from "../compile/terms.js";
import { isSame, without, type Fix } from "../editing/plain.js";
import { casesIn } from "../form/draw.js";
import type { LimitKey } from "../schema/schema.js";
import { namesIn, type Region } from "./overlap.js";
import { ifWords, loosest, sizeOf, type Size } from "./sizes.js";
import { casesOf, type Concern, type Study, type WrittenRule } from "./study.js";

/** One case of one of a rule's limits, and the other rules that hold wherever it does. */
type Allowance = {
  own: WrittenRule;
  key: LimitKey;
  index: number;
  region: Region;
  size: Size;
  limit: unknown;
};
type Shadow = Allowance & { by: WrittenRule; byKey: LimitKey; bySize: Size };

/** Limits on a larger sum, which also cap this one. */
const ALSO_CAPPED_BY: Partial<Record<LimitKey, LimitKey[]>> = {
  max_per_segment: ["max_fare", "max_trip_total"],
  max_fare: ["max_trip_total"],
  max_per_night: ["max_trip_total"],
  max_train_fare: ["max_trip_total"],
  max_car_per_day: ["max_trip_total"],
};

/** Whether breaking `own` adds nothing once `other` is broken. Tiers with other approvers do add. */
function outranks(study: Study, other: WrittenRule, own: WrittenRule, region: Region): boolean {
  const [a, b] = [other.rule, own.rule];
  if (a.outcome === "forbid") return true;
  if (b.approval.informed || (b.needsReason && !a.needsReason)) return false;
  if (a.outcome !== b.outcome)
    return a.outcome === "approval" && (b.outcome === "warn" || b.outcome === "reason");
  const terms = study.termsIn(region);
  const [theirs, ours] = [a, b].map((rule) => [
    routeKey(approversOf(rule, terms)),
    rule.approval.hours,
    rule.approval.silence,
  ]);
  return isSame(theirs, ours);
}

/** The rules that would make `own` needless, for everyone whom it applies to. */
function rivalsOf(study: Study, own: WrittenRule, region: Region, key?: LimitKey): WrittenRule[] {
  const part = own.rule.limits.find((it) => it.key === key)?.part;
  const isForAll = !region.some(({ group }) => group !== undefined);
  const groups = isForAll ? study.compiled.policy.groups : [];
  const escapes = ({ rule }: WrittenRule): boolean =>
    groups.some((group) => {
      const dropped = [...group.exemptFrom, ...group.rules.map(({ name }) => name)];
      return dropped.includes(rule.name) && !dropped.includes(own.rule.name);
    });
  return study
    .rulesIn(region)
    .filter(
      (other) =>
        other !== own &&
        (part ? [part] : own.rule.parts).every((it) => other.rule.parts.includes(it)) &&
        study.implies(region, without(other.when, "cabin")) &&
        outranks(study, other, own, region) &&
        !escapes(other),
    );
}

export function consequenceOf({ rule }: WrittenRule): string {
  if (rule.outcome === "forbid") return "cannot be booked";
  if (rule.outcome === "reimburse_to_cap") return "costs the traveller the excess";
  return rule.outcome === "approval" ? "needs approval" : "is flagged";
}

function shadowOn(study: Study, allowance: Allowance): Shadow | null {
  const { own, key, index, region, size } = allowance;
  const earlier = casesOf(own, key)
    .slice(0, index)
    .map(({ when }) => when);
  const shadows = rivalsOf(study, own, region, key).flatMap((by) =>
    [key, ...(ALSO_CAPPED_BY[key] ?? [])].flatMap((byKey) => {
      const isLaxer =
        byKey === "max_per_night" &&
        ((by.text["taxes"] === "excluded" && own.text["taxes"] !== "excluded") ||
          (own.text["nights"] === "each" && by.text["nights"] !== "each"));
      const bySize = loosest(byKey, study.limitsIn(by, byKey, region, earlier), by.currency);
      const isShadow = !isLaxer && bySize?.unit === size.unit && bySize.size <= size.size;
      return isShadow ? { ...allowance, by, byKey, bySize } : [];
    }),
  );
  return shadows.toSorted((a, b) => a.bySize.size - b.bySize.size)[0] ?? null;
}

function beneathStricter(study: Study, shadow: Shadow, isWhollyIdle: boolean): Concern {
  const { own, key, index, region, size, limit, by, byKey, bySize } = shadow;
  const when = ifWords(own.when, casesOf(own, key)[index]?.when ?? {});
  const fixes: Fix[] = [];
  const isLike =
    key === byKey && by.rule.outcome === own.rule.outcome && by.currency === own.currency;
  const change = isLike && study.exception(by, key, region, limit);
  if (change) fixes.push({ label: `Make ${by.title} allow that too`, changes: [change] });
  else if (own.rule.group !== null && by.rule.group === null)
    fixes.push(study.exemption(own.rule.group, by));
  return {
    path: own.path,
    message:
      `The rule ${own.title} allows ${size.words}${when}, but ${by.title} applies too and allows only ` +
      `${bySize.words}. So anything beyond that still ${consequenceOf(by)}. Loosen ${by.title}, or tighten ${own.title}.`,
    fixes: [...fixes, ...(isWhollyIdle ? study.removal(own) : [])],
  };
}

/** A group's rule of a new name is added to the company's, so it cannot lift the last line of a list. */
function beneathLastLine(study: Study, { own, key, region, size, limit }: Allowance): Concern[] {
  const { group } = own.rule;
  if (group === null) return [];
  return rivalsOf(study, own, region, key).flatMap((by) => {
    const last = casesOf(by, key).find(({ when }) => study.implies(region, when));
    if (by.rule.group !== null || !last || !isSame(last.when, {})) return [];
    const usual = sizeOf(key, last.limit, by.currency);
    if (usual?.unit !== size.unit || usual.size >= size.size) return [];
    const fixes = [study.exemption(group, by)];
    const [removal] = study.removal(own);
    if (removal && by.rule.outcome === own.rule.outcome && by.currency === own.currency) {
      const path = [...by.path, key];
      const value = casesIn(study.raw(path)).toSpliced(-1, 0, { group, limit });
      const changes = [{ path, value }, ...removal.changes];
      fixes.unshift({ label: `Make it a line of ${by.title} instead`, changes });
    }
    const message =
      `The rule ${own.title} allows ${size.words}, but ${by.title} applies too, and its last line allows only ` +
      `${usual.words}. So wherever that line counts, anything beyond it still ${consequenceOf(by)}.`;
    return { path: own.path, message, fixes };
  });
}

function beneathBan(study: Study, own: WrittenRule, by: WrittenRule, isWhole = true): Concern {
  const never =
    own.rule.outcome === "approval" ? "Nobody is ever asked to approve under" : "Nothing comes of";
  return {
    path: own.path,
    message:
      `${never} the rule ${own.title}, because ${by.title} already forbids all that it catches. ` +
      `Change what happens under ${by.title}, or remove ${own.title}.`,
    fixes: isWhole ? study.removal(own) : [],
  };
}

function limitConcerns(study: Study, own: WrittenRule, key: LimitKey): Concern[] {
  const cases = casesOf(own, key);
  const allowances = cases.flatMap(({ when, limit }, index) => {
    const size = sizeOf(key, limit, own.currency);
    return size ? { own, key, index, region: [...study.regionOf(own), when], size, limit } : [];
  });
  const shadows = allowances.flatMap((it) => shadowOn(study, it) ?? []);
  const isIdle = shadows.length === cases.length;
  const isOnlyLimit = own.rule.limits.length === 1;
  const stricter = shadows.filter(({ size, bySize }) => bySize.size < size.size);
  if (stricter.length > 0)
    return stricter.map((it) => beneathStricter(study, it, isIdle && isOnlyLimit));

  const by = isIdle && shadows.every((it) => it.by === shadows[0]?.by) ? shadows[0]?.by : undefined;
  if (by?.rule.outcome === "forbid" && own.rule.outcome !== "forbid")
    return [beneathBan(study, own, by, isOnlyLimit)];
  // Of two rules that are the same, the later is the needless one.
  if (
    by &&
    isOnlyLimit &&
    casesOf(by, key).length === 1 &&
    study.rules.indexOf(by) < study.rules.indexOf(own)
  ) {
    const message = `The rule ${own.title} adds nothing to ${by.title}, which sets the same limit. Remove one, or change its limit.`;
    return [{ path: own.path, message, fixes: study.removal(own) }];
  }
  const isPlain =
    isOnlyLimit && [own.when, ...cases.map(({ when }) => when)].every((it) => isSame(it, {}));
  return allowances.flatMap((it) => [
    ...(isPlain ? beneathLastLine(study, it) : []),
    ...(key === "max_cabin" ? bannedCabin(study, it) : []),
  ]);
}

/** A cabin is allowed by one rule, and caught by name in another. */
function bannedCabin(study: Study, { own, key, region, size, limit }: Allowance): Concern[] {
  const by = rivalsOf(study, own, region, key).find(
    ({ rule, when }) => rule.limits.length === 0 && namesIn(when["cabin"]).includes(String(limit)),
  );
  if (!by) return [];
  const message =
    `The rule ${own.title} allows ${size.words}${ifWords(...region)}, but under ${by.title} that still ` +
    `${consequenceOf(by)}. Narrow or remove ${by.title}, or lower the cabin in ${own.title}.`;
  return [{ path: own.path, message, fixes: study.removal(by) }];
}

function banOver(study: Study, own: WrittenRule): WrittenRule | undefined {
  const region = study.regionOf(own);
  const cabins = namesIn(own.when["cabin"]).map((it) => CABINS.findIndex((cabin) => cabin === it));
  return rivalsOf(study, own, region).find((other) => {
    if (other.rule.outcome !== "forbid") return false;
    if (other.rule.limits.length === 0) return study.implies(region, other.when);
    const highest = loosest("max_cabin", study.limitsIn(other, "max_cabin", region), "");
    return highest !== null && cabins.length > 0 && cabins.every((rank) => rank > highest.size);
  });
}

/** Every rule is compared with every other, so it stops once it has found `most`. */
export function shadowedRules(study: Study, most: number): Concern[] {
  const found: Concern[] = [];
  for (const own of study.rules) {
    if (own.rule.outcome === "allow" || found.length >= most) continue;
    const ban = own.rule.outcome === "forbid" ? undefined : banOver(study, own);
    if (ban) found.push(beneathBan(study, own, ban));
    else found.push(...own.rule.limits.flatMap(({ key }) => limitConcerns(study, own, key)));
  }
  return found;
}
