// A higher cabin is allowed, but a limit on fares is too low for any seat in it.
import { approximateDollars, worthAbout } from "../../travel/approximate-rates.js";
import { toDecimal } from "../../travel/money.js";
import { CABINS, type Cabin } from "../../travel/offers.js";
import type { Fix, Keyed } from "../editing/plain.js";
import { CABIN_WORDS } from "../form/fields.js";
import type { Path } from "../schema/mistakes.js";
import { rangeOf, type Region } from "./overlap.js";
import { consequenceOf } from "./shadows.js";
import { ifWords, loosest, sizeOf, type Size } from "./sizes.js";
import { casesOf, quoted, type Concern, type Study, type WrittenRule } from "./study.js";

/**
 * Rough guesses, in USD, for one long flight: what the cabin hardly ever costs less than, how much
 * more than economy that is, and a limit to offer. They decide only whether to warn.
 */
const FARES: Partial<
  Record<Cabin, { least: number; extra: number; percent: number; offered: number }>
> = {
  premium_economy: { least: 700, extra: 150, percent: 25, offered: 2000 },
  business: { least: 1500, extra: 600, percent: 75, offered: 5000 },
  first: { least: 2500, extra: 1000, percent: 150, offered: 9000 },
};
/** How many flights each limit must pay for. */
const FLIGHTS = { max_per_segment: 1, max_fare: 2, max_trip_total: 2 };
const SHORT_FLIGHT_SHARE = 1 / 3;

type Allowed = {
  lead: string;
  path: Path;
  cabin: Cabin;
  region: Region;
  earlier: Keyed[];
  own?: WrittenRule;
};

function dollarsIn({ unit, size }: Size): number {
  return approximateDollars({ amountMinorUnits: size, currency: unit });
}

function allowedCabins(study: Study): Allowed[] {
  const byRules = study.rules.flatMap((own) => {
    const cases = own.rule.outcome === "allow" ? [] : casesOf(own, "max_cabin");
    return cases.flatMap(({ when, limit }, index) => {
      const cabin = CABINS.find((it) => it === limit) ?? "economy";
      const lead = `The rule ${own.title} allows ${CABIN_WORDS[cabin]}${ifWords(own.when, when)}`;
      const earlier = cases.slice(0, index).map((it) => it.when);
      return { lead, path: own.path, cabin, region: [...study.regionOf(own), when], earlier, own };
    });
  });
  const byExemptions = study.compiled.policy.groups.flatMap(({ name, exemptFrom }) => {
    const lifted = study.rules.find(
      ({ rule, text }) => exemptFrom.includes(rule.name) && text["max_cabin"],
    );
    const region = [{ group: name }];
    if (!lifted || study.rulesIn(region).some(({ text }) => text["max_cabin"])) return [];
    const lead = `The group ${quoted(name)} is exempt from ${lifted.title}, and so may fly in business class`;
    return {
      lead,
      path: ["groups", name, "exempt_from"],
      cabin: "business" as const,
      region,
      earlier: [],
    };
  });
  return [...byRules, ...byExemptions];
}

function concernsWith(
  study: Study,
  { lead, path, cabin, region, earlier, own }: Allowed,
): Concern[] {
  const fares = FARES[cabin];
  if (!fares) return [];
  const rank = CABINS.indexOf(cabin);
  const isShort = region.some(
    (it) =>
      it["route"] === "domestic" ||
      Object.entries(it).some(
        ([key, value]) => key !== "stops" && (rangeOf(key, value)?.[1] ?? Infinity) < Infinity,
      ),
  );
  const share = isShort ? SHORT_FLIGHT_SHARE : 1;
  const flown = [...region, { cabin }, isShort ? {} : { route: "international" }];
  const others = study
    .rulesIn(region)
    .filter(
      ({ rule }) =>
        rule.parts.includes("flight") && rule.outcome !== "warn" && rule.outcome !== "reason",
    );
  // Under a ceiling, another rule may send the cabin to an approver whatever it costs.
  const needsApproval = others.some(
    (it) =>
      it !== own &&
      (loosest("max_cabin", study.limitsIn(it, "max_cabin", region, earlier), "")?.size ?? rank) <
        rank,
  );
  const concern = (by: WrittenRule, { words }: Size, advice: string, fixes: Fix[]): Concern => ({
    path,
    message:
      `${lead}, but ${by.title} still limits the price to ${words}. Such a seat nearly always costs more, ` +
      `so it still ${consequenceOf(by)}. ${advice}`,
    fixes,
  });

  return others
    .filter(({ rule }) => !needsApproval || rule.outcome === "forbid")
    .flatMap((by) => {
      const caps = (["max_per_segment", "max_fare", "max_trip_total"] as const).flatMap((key) => {
        const cap = loosest(key, study.limitsIn(by, key, flown), by.currency);
        if (!cap || dollarsIn(cap) >= fares.least * FLIGHTS[key] * share) return [];
        const worth = worthAbout(fares.offered * FLIGHTS[key] * share, by.currency);
        const limit = Number(Number(toDecimal(worth)).toPrecision(2));
        const change = study.exception(
          by,
          key,
          [...region, { cabin: rank > 1 ? CABINS.slice(1, rank + 1) : cabin }],
          limit,
        );
        const label = `Allow ${sizeOf(key, limit, by.currency)?.words} for those seats`;
        return concern(
          by,
          cap,
          `Give ${by.title} a higher limit for those flights.`,
          change ? [{ label, changes: [change] }] : [],
        );
      });
      const margin = loosest(
        "max_over_lowest",
        study.limitsIn(by, "max_over_lowest", flown),
        by.currency,
      );
      if (!margin || study.compiled.policy.lowestFare.sameCabin) return caps;
      if (
        margin.unit === "%"
          ? margin.size >= fares.percent
          : dollarsIn(margin) >= fares.extra * share
      )
        return caps;
      const label = "Compare fares within the same cabin";
      const fix = { label, changes: [{ path: ["lowest_fare", "same_cabin"], value: true }] };
      return [...caps, concern(by, margin, `${label}, or widen that margin.`, [fix])];
    });
}

export function cabinsBeyondFares(study: Study): Concern[] {
  return allowedCabins(study).flatMap((allowed) => concernsWith(study, allowed));
}
