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
import { isForApprovers } from "../../trip/pre-approval/covering.js";
import { isParty } from "../../trip/request/by-admin.js";

export type Item = Extract<Block, { kind: "item" }>;

/** A replacement ticket shows its extra cost until it is bought, and its total afterwards. */
export type Pricing = "net" | "total";

export function priceOf(offer: Offer, format: Formatter, pricing: Pricing): string {
  const netCost = pricing === "net" && exchangeCostOf(offer);
  if (!netCost) return format.money(offer.total);
  return netCost.amountMinorUnits === 0
    ? format.booking.noExtra
    : format.booking.extra(format.money(netCost));
}

/** Without its cancellation terms, for an offer that can no longer be chosen. */
export function bareItem(offer: Offer, format: Formatter, pricing: Pricing = "net"): Item {
  const { title, lines, terms } = messageKind(offer.kind).describe(offer, format);
  return {
    kind: "item",
    title: `${title} · ${priceOf(offer, format, pricing)}`,
    lines,
    smallPrint: terms.filter(Boolean).join(" · "),
  };
}

export function offerItem(
  offer: Offer,
  format: Formatter,
  nowMs: number,
  pricing: Pricing = "net",
): Item {
  const item = bareItem(offer, format, pricing);
  const terms = [item.smallPrint, cancellationTerms(offer, format, nowMs)];
  return { ...item, smallPrint: terms.filter(Boolean).join(" · ") };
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

/** Every rule that has something to say about an offer, or the provision that waives them. */
export function policyNotes(
  entry: JudgedOffer,
  data: TripViewData,
  format: Formatter,
  reader: Reader,
): Pick<Item, "badges" | "warnings"> {
  if (entry.provision === "pre_approval") {
    // It stands in for an approval, and for nothing else, such as an amount to pay back.
    const checks = entry.verdict.checks.filter((check) => !isForApprovers(check));
    const rest = { ...entry, verdict: { ...entry.verdict, checks } };
    const badges = [format.booking.provisions.pre_approval];
    return { badges, warnings: brokenRules(rest, data, format, reader) };
  }
  return entry.provision
    ? { badges: [format.booking.provisions[entry.provision]] }
    : { warnings: brokenRules(entry, data, format, reader) };
}

export function judgedItem(
  entry: JudgedOffer,
  data: TripViewData,
  format: Formatter,
  pricing: Pricing = "net",
): Item {
  const item = offerItem(entry.offer, format, data.nowMs, pricing);
  return { ...item, ...policyNotes(entry, data, format, "traveller") };
}

/** "Max Oduya, then Finance" */
export function whoIsAsked(asks: Ask[], data: TripViewData, format: Formatter): string {
  const { managers, policy, trip } = data;
  const words = format.offers;
  const name = (approver: Approver): string => {
    if (approver.kind === "role") return roleLabel(policy, approver.role, format.language);
    if (approver.kind === "person") return data.personFor?.(approver)?.name || approver.email;
    if (approver.kind === "admins") return words.admins;
    return (
      managers[approver.level - 1] ??
      (approver.level === 1 ? words.yourManager : words.managersManager)
    );
  };
  // Nobody approves a trip that they take or arrange.
  const names = ({ anyOf }: Ask): string =>
    anyOf
      .filter((it) => !isParty(trip, data.personFor?.(it)?.id ?? ""))
      .map(name)
      .join(words.or) || words.standIn(anyOf.map(name).join(words.or));
  const seen = new Set<string>();
  return stagesOf(asks)
    .map((stage) =>
      stage
        .map(names)
        .filter((who) => !seen.has(who) && seen.add(who))
        .join(words.and),
    )
    .filter(Boolean)
    .join(words.andThen);
}
