// A trip's decisions as plain sentences, for the audit thread, the console and `trips show`. They can
// go to a shared channel, so they hold names and prices, but no typed text and no personal details.
import type { AuditRecord } from "../../audit/chain.js";
import { decisionEntrySchema } from "../../audit/entries.js";
import type { Transaction } from "../../trip/booking/transactions.js";
import { fromStoredMoney } from "../../travel/stored-money.js";
import type { Decision } from "../../trip/decisions.js";
import { AGENCY } from "../../trip/part.js";
import * as approval from "./approval.js";
import * as guests from "./guests.js";
import * as orders from "./orders.js";
import * as outcome from "./outcome.js";
import * as preApproval from "./pre-approval.js";
import * as request from "./request.js";
import * as savings from "./savings.js";
import type { DecisionOf, StorySources, Telling, Told } from "./telling.js";

type Place = Pick<AuditRecord, "seq" | "at" | "hash">;
export type RecordedDecision = Place & { decision: Decision; by?: string | undefined };
export type Passage = Place & Told;

type Tellers = {
  [Step in Decision["step"]]: (decision: DecisionOf<Step>, telling: Telling) => Told;
};

/** Each step is told by the function of its name. */
const TELLERS: Tellers = {
  ...request,
  ...approval,
  ...preApproval,
  ...orders,
  ...outcome,
  ...guests,
  ...savings,
};

function tell<Step extends Decision["step"]>(
  step: Step,
  decision: DecisionOf<Step>,
  telling: Telling,
): Told {
  return TELLERS[step](decision, telling);
}

export function decisionsIn(records: readonly AuditRecord[]): RecordedDecision[] {
  return records.flatMap(({ seq, at, hash, entry }) => {
    const { data } = decisionEntrySchema.safeParse(fromStoredMoney(entry));
    return data ? [{ seq, at, hash, decision: data.decision, by: data.by }] : [];
  });
}

/** The ids of everyone whom these decisions name. */
export function peopleIn(recorded: readonly RecordedDecision[]): string[] {
  const ids = recorded.flatMap(({ decision, by }) => {
    const fields: Record<string, unknown> = decision;
    const named = ["by", "keptBy", "onBehalfOf", "arranger", "from", "to", "personId", "personIds"];
    return [by, ...named.flatMap((field) => fields[field])];
  });
  return ids.filter((id) => typeof id === "string");
}

/** A transaction is entered in the commit of the decision that reports it, so they share their time. */
function reports({ decision, at }: RecordedDecision, row: Transaction): boolean {
  if (row.atMs !== Date.parse(at)) return false;
  switch (decision.step) {
    case "call": {
      const { supplier, order, kind, action } = decision;
      const isOrder =
        supplier === AGENCY ? row.kind === kind : row.orderKey === `${supplier}:${order?.id}`;
      // An order can be bought and undone within a millisecond.
      const isPayment = row.type === "charge" || row.amount.amountMinorUnits > 0;
      return order !== null && isOrder && !(action === "cancel" && isPayment);
    }
    case "stray":
      return row.orderKey === `${decision.supplier}:${decision.state.id}`;
    case "reread":
      return (
        row.kind === decision.kind && (decision.found !== "cancelled" || row.type !== "charge")
      );
    case "settled":
      return decision.how === "refund" && row.source === "admin";
    default:
      return false;
  }
}

/** One passage for each decision. `recorded` may start anywhere, but runs up to the booking as given. */
export function storyOf(recorded: readonly RecordedDecision[], sources: StorySources): Passage[] {
  const { travellerId, requesterId, nameOf, booking } = sources;
  const decisions = recorded.map(({ decision }) => decision);
  const rows = booking.transactions.map((row) => ({
    row,
    toldAt: recorded.findLastIndex((one) => reports(one, row)),
  }));
  const either = [...new Set([requesterId, travellerId])].map(nameOf).join(" or ");
  let isMidStory = false;
  return recorded.map(({ decision, by, ...place }, index) => {
    const isByAdmin = by !== undefined && by !== travellerId && by !== requesterId;
    const { weight, lines } = tell(decision.step, decision, {
      ...sources,
      actor: isByAdmin
        ? `${nameOf(by)}, an admin acting for ${nameOf(travellerId)},`
        : by
          ? nameOf(by)
          : either,
      isByAdmin,
      earlier: decisions.slice(0, index),
      later: decisions.slice(index + 1),
      reported: rows.filter(({ toldAt }) => toldAt === index).map(({ row }) => row),
      soFar: rows
        .filter(({ row, toldAt }) => toldAt <= index && row.atMs <= Date.parse(place.at))
        .map(({ row }) => row),
      isMidStory,
    });
    isMidStory = decision.step !== "outcome" && (isMidStory || weight !== "routine");
    // A name with a line break in it must not pass for another line.
    return { ...place, weight, lines: lines.map((line) => line.replace(/\s+/g, " ")) };
  });
}

/** The short story, without the routine steps. */
export function summaryOf(story: readonly Passage[]): Passage[] {
  return story.filter(({ weight }) => weight !== "routine");
}
