// One offer, drawn only from what its supplier said.
import type { TripViewData } from "../view-data.js";
import { roleLabel } from "../../policy/policy.js";
import type { Approver, Ask } from "../../policy/verdict.js";
import { describeCheck, type Reader } from "../../policy/wording/checks.js";
import { stagesOf } from "../../policy/compile/approvers.js";
import { exchangeCostOf, type Offer } from "../../travel/offers.js";
import type { JudgedOffer } from "../../trip/offers/listing.js";
import type { Block } from "../view.js";
import type { Formatter } from "../formatter.js";
import { messageKind } from "../kinds/kinds.js";
import { cancellationTerms } from "./cancellation-terms.js";

export type Item = Extract<Block, { kind: "item" }>;

/** A replacement ticket shows its extra cost until it is bought, and its total afterwards. */
export type Pricing = "net" | "total";

function priceOf(offer: Offer, format: Formatter, pricing: Pricing): string {
  const netCost = pricing === "net" && exchangeCostOf(offer);
  if (!netCost) return format.money(offer.total);
  return netCost.amountMinorUnits === 0
    ? format.booking.noExtra
    : format.booking.extra(format.money(netCost));
}

export function offerItem(
  offer: Offer,
  format: Formatter,
  nowMs: number,
  pricing: Pricing = "net",
): Item {
  const { title, lines, terms } = messageKind(offer.kind).describe(offer, format);
  return {
    kind: "item",
    title: `${title} · ${priceOf(offer, format, pricing)}`,
    lines,
    smallPrint: [...terms, cancellationTerms(offer, format, nowMs)].filter(Boolean).join(" · "),
  };
}

/** One line, for a menu. */
export function offerSummary(offer: Offer, format: Formatter): string {
  const details = messageKind(offer.kind).summarise(offer, format);
  return [priceOf(offer, format, "net"), ...details].join(" · ");
}

export function brokenRules(
  { verdict }: JudgedOffer,
  { policy }: TripViewData,
  format: Formatter,
  reader: Reader,
): string[] {
  const broken = verdict.checks.filter(({ outcome }) => outcome !== "allow");
  return [...new Set(broken.map((check) => describeCheck(policy, check, format.language, reader)))];
}

/** With every rule that has something to say about it, or the provision that waives them. */
export function judgedItem(
  entry: JudgedOffer,
  data: TripViewData,
  format: Formatter,
  pricing: Pricing = "net",
): Item {
  const item = offerItem(entry.offer, format, data.nowMs, pricing);
  if (entry.provision) return { ...item, badges: [format.booking.provisions[entry.provision]] };
  return { ...item, warnings: brokenRules(entry, data, format, "traveller") };
}

/** "Max Oduya, then Finance" */
export function whoIsAsked(
  asks: Ask[],
  { managers, policy }: TripViewData,
  format: Formatter,
): string {
  const words = format.offers;
  const name = (approver: Approver): string => {
    if (approver.kind === "role") return roleLabel(policy, approver.role, format.language);
    if (approver.kind === "person") return approver.email;
    if (approver.kind === "admins") return words.admins;
    return (
      managers[approver.level - 1] ??
      (approver.level === 1 ? words.yourManager : words.managersManager)
    );
  };
  const seen = new Set<string>();
  return stagesOf(asks)
    .map((stage) =>
      stage
        .map((ask) => ask.anyOf.map(name).join(words.or))
        .filter((who) => !seen.has(who) && seen.add(who))
        .join(words.and),
    )
    .filter(Boolean)
    .join(words.andThen);
}
