// One plain line for each decision: step, input, rule, verdict. Lines go to a shared channel, so
// they hold names and prices, but no typed text and no personal details.
import type { Check, Outcome } from "../policy/verdict.js";
import { auditInputs } from "../policy/wording/checks.js";
import { formatMoney, isWithin, type Money } from "../travel/money.js";
import type { Query } from "../travel/offers.js";
import type { Decision } from "../trip/decisions.js";

type Line = string[];
type NameOf = (personId: string) => string;
type DecisionOf<Step extends Decision["step"]> = Extract<Decision, { step: Step }>;

const VERDICTS: Record<Outcome, string> = {
  allow: "in policy",
  warn: "allowed with a warning",
  reason: "needs a reason",
  reimburse_to_cap: "covered up to the cap",
  approval: "needs approval",
  cannot_verify: "cannot verify, needs approval",
  forbid: "forbidden",
};
const READERS: Record<string, string> = {
  rules: "message, built-in reader",
  model: "message, read by a model",
  form: "form",
  button: "button",
};
const PLATFORMS = { slack: "Slack", teams: "Teams" };
const CALLS = { hold: "Hold", pay: "Ticket", cancel: "Undo", exchange: "Exchange" };
const PROTECTIONS = {
  hold: "fare held",
  book: "bought, to be undone unless approved",
  wait: "price not held",
  after_the_fact: "after the fact",
};
const PROVISIONS = {
  earlier_approval: "covered by the earlier approval",
  emergency: "within the emergency limit, reviewed afterwards",
};
const DETOURS = {
  away: "is away",
  left: "has left",
  unreachable: "cannot be reached",
  own_trip: "cannot approve their own trip",
  silent: "has not answered",
  admin: "was replaced",
  reorganised: "is no longer this trip's approver in the directory",
};
const SETTLEMENTS: Record<string, string> = {
  check: "asked for another check",
  attach: "attached the order that they found",
  none: "confirmed that there is no order",
  refund: "recorded a manual cancellation and refund",
};
const RESTORE_FINDINGS = {
  orders: "its orders have changed since",
  nothing_new: "no order is known to have changed",
  unchecked: "cannot verify",
};
const OUTCOMES: Record<string, string> = {
  unknown: "no reply, outcome unknown",
  busy: "supplier busy, nothing ordered",
  absent: "definitely absent",
  inconclusive: "inconclusive, still looking",
};

export function peopleIn(decision: Decision): string[] {
  const fields: Record<string, unknown> = decision;
  const ids = ["by", "keptBy", "onBehalfOf", "arranger", "from", "to", "personIds"].flatMap(
    (field) => fields[field],
  );
  return ids.filter((id) => typeof id === "string");
}

export function linesFor(decision: Decision, nameOf: NameOf): string[] {
  // A name with a bar or a line break in it must not pass for another column or line.
  const cell = (words: string): string => words.replaceAll("|", "/").replace(/\s+/g, " ");
  const lines =
    decision.step === "gate" ? gateLines(decision) : [lineFor(decision, nameOf).map(cell)];
  return lines.map((line) => line.join(" | "));
}

function lineFor(decision: Exclude<Decision, { step: "gate" }>, nameOf: NameOf): Line {
  switch (decision.step) {
    case "opened": {
      const input = decision.arranger ? `arranged by ${nameOf(decision.arranger)}` : "new trip";
      return ["Opened", input, "AI Act, Article 50", "told that this is an automated assistant"];
    }
    case "request":
      return [
        decision.change ? "Change" : "Request",
        READERS[decision.via] ?? decision.via,
        "known places and dates",
        decision.asking ? `asked for ${spaced(decision.asking)}` : "understood",
      ];
    case "search":
      return [
        "Search",
        queryText(decision.query),
        "judge every offer",
        decision.counts ? tally(decision.counts) : "no supplier answered",
      ];
    case "quote":
      return [
        "Quote",
        `entered by ${nameOf(decision.by)}`,
        "judge every offer",
        tally(decision.counts),
      ];
    case "choice":
      return ["Choice", decision.label, "from the offers shown", sum(decision.total)];
    case "reported":
      return [
        "Self-reported",
        decision.label,
        "booked elsewhere, not confirmed by a supplier",
        sum(decision.total),
      ];
    case "rejudged":
      return ["Policy change", "not yet confirmed", `policy ${decision.version}`, "judged again"];
    case "agreed":
      return [
        "Traveller",
        `${decision.change ? "net cost" : "total"} ${sum(...decision.totals) || "nothing"}`,
        "exact terms shown",
        decision.withReason ? "confirmed, with a reason" : "confirmed",
      ];
    case "repriced": {
      const verdict = isWithin(decision.total, decision.ceiling)
        ? "within it"
        : "price rose, not bought unasked";
      return [
        "Re-price",
        `${decision.kind} ${sum(decision.total)}`,
        `ceiling ${sum(decision.ceiling)}`,
        decision.held ? "fixed by the hold" : verdict,
      ];
    }
    case "call":
      return callLine(decision, nameOf);
    case "desk":
      return [
        "Travel desk",
        [decision.task, decision.part].filter(Boolean).join(" "),
        `deadline ${minute(decision.deadlineMs)}`,
        spaced(decision.outcome) + (decision.by ? `, by ${nameOf(decision.by)}` : ""),
      ];
    case "disclosed":
      return [
        "Travel desk",
        "traveller's details",
        "in private, to a named agent",
        `sent to ${nameOf(decision.to)}`,
      ];
    case "refund": {
      const { quote } = decision;
      const back = quote && [
        quote.refund ? `refund ${sum(quote.refund)}` : "refund not stated",
        ...(quote.credit ? [`credit ${sum(quote.credit)}`] : []),
      ];
      return [
        "Cancel quote",
        `${decision.kind}, paid ${sum(decision.paid)}`,
        "shown before cancelling",
        back?.join(", ") ?? "for the travel desk",
      ];
    }
    case "cancellation":
      return decision.by
        ? ["Admin", nameOf(decision.by), "refund shown first", "cancelled the trip"]
        : ["Traveller", "cancellation", "refund shown first", "confirmed"];
    case "stray": {
      const { kind, supplier, state, kept, by } = decision;
      return [
        "Stray order",
        `${kind} at ${spaced(supplier)}, ${state.status}, charged ${sum(state.charged)}`,
        "every order needs a trip",
        kept || state.status === "cancelled"
          ? `${kept ? "kept" : "cancelled"}${by ? ` by ${nameOf(by)}` : ""}`
          : "needs attention",
      ];
    }
    case "left":
      return [
        "Directory",
        "the traveller has left",
        "a booking is still ahead",
        decision.keptBy ? `kept by ${nameOf(decision.keptBy)}` : "needs attention",
      ];
    case "restored":
      return [
        "Restored",
        "from a backup, which lacks whatever happened later",
        decision.vouched ? "released by an admin" : "compare with the suppliers first",
        RESTORE_FINDINGS[decision.found],
      ];
    case "reread":
      return ["Re-read", decision.kind, "the supplier's own record", decision.found];
    case "settled":
      return [
        "Admin",
        nameOf(decision.by),
        "a trip that needs attention",
        SETTLEMENTS[decision.how] ?? decision.how,
      ];
    case "failure":
      return [
        "Not bought",
        decision.failure.kind,
        "buy only the terms that were agreed",
        spaced(decision.failure.why),
      ];
    case "outcome": {
      const { charged, certain, setback, status } = decision;
      const total = charged.length > 0 ? `charged ${sum(...charged)}` : "nothing charged";
      const isUnchecked = setback === "restored" && status === "needs_attention";
      const known = isUnchecked ? "charges not checked since the backup" : total;
      return [
        "Outcome",
        certain ? known : `${known} so far, one call unanswered`,
        setback && setback !== status ? spaced(setback) : "as the suppliers report",
        spaced(status),
      ];
    }
    case "withdrawn":
      return ["Approval", "request", "may be withdrawn", "withdrawn"];
    case "undelivered":
      return ["Delivery", `${decision.what} message`, decision.code, "not delivered"];
    default:
      return approvalLine(decision, nameOf);
  }
}

function approvalLine(
  decision: DecisionOf<
    | "asked"
    | "answered"
    | "question"
    | "suggested"
    | "prodded"
    | "unroutable"
    | "silence"
    | "detour"
    | "returned"
  >,
  nameOf: NameOf,
): Line {
  const names = (ids: string[]): string => ids.map(nameOf).join(", ");
  switch (decision.step) {
    case "asked":
      return [
        "Approval",
        `sent to ${names(decision.personIds)}`,
        `deadline ${minute(decision.deadlineMs)}`,
        `waiting, ${PROTECTIONS[decision.protection]}`,
      ];
    case "answered": {
      const { by, onBehalfOf, platform, approved, afterTheFact, totals } = decision;
      const who = `${nameOf(by)}${onBehalfOf ? ` for ${nameOf(onBehalfOf)}` : ""} in ${PLATFORMS[platform]}`;
      return [
        "Approval",
        who,
        `up to ${sum(...totals)}`,
        (approved ? "approved" : "declined") + (afterTheFact ? " after the fact" : ""),
      ];
    }
    case "question":
      return [
        "Approval",
        nameOf(decision.by),
        "may ask before deciding",
        "asked the traveller a question",
      ];
    case "suggested":
      return ["Approval", nameOf(decision.by), "may offer another option", "offered one"];
    case "prodded":
      return [
        "Approval",
        decision.why,
        "on every platform",
        `sent to ${names(decision.personIds)}`,
      ];
    case "unroutable":
      return [
        "Approval",
        "no reachable approver",
        "nobody approves their own trip",
        "not sent, traveller and admins told",
      ];
    case "silence":
      return [
        "Approval",
        "silence until the deadline",
        "the policy's outcome for silence",
        decision.accepted ? "accepted by silence" : "expired",
      ];
    case "returned":
      return ["Approval", `${nameOf(decision.personId)} is back`, "returned to them"];
    case "detour": {
      const { from, to, why, by } = decision;
      const verdict =
        to.length === 0
          ? "taken off the request"
          : `${why === "silent" ? "escalated" : "passed"} to ${names(to)}`;
      return [
        "Approval",
        `${nameOf(from)} ${DETOURS[why]}${by ? ` by ${nameOf(by)}` : ""}`,
        "a request needs an owner",
        verdict,
      ];
    }
  }
}

function gateLines({
  verdict: { checks, policyVersion, standing },
  provision,
}: DecisionOf<"gate">): Line[] {
  const line = (check: Check): Line => ["Policy gate", auditInputs(check), VERDICTS[check.outcome]];
  const broken = checks.filter(({ outcome }) => outcome !== "allow");
  const prices = checks
    .filter(({ outcome, actual }) => outcome === "allow" && actual?.kind === "money")
    .slice(0, 2);
  const verdict = provision
    ? PROVISIONS[provision]
    : standing === "approvable"
      ? "needs approval"
      : spaced(standing);
  return [
    ...[...broken, ...prices].map(line),
    ["Policy verdict", "all rules", `policy ${policyVersion}`, verdict],
  ];
}

function callLine(
  { kind, action, supplier, attempt, lookUp, outcome, order, differences, by }: DecisionOf<"call">,
  nameOf: NameOf,
): Line {
  const step = action === "book" ? (kind === "flight" ? "Ticket" : "Room") : CALLS[action];
  // A locator and a surname are enough to change someone's booking, so the code stays private.
  const facts = order
    ? [
        ...(lookUp ? ["found"] : []),
        order.status,
        order.status !== "cancelled"
          ? sum(order.total)
          : order.charged.amountMinorUnits === 0
            ? "at no cost"
            : `${sum(order.charged)} not refunded`,
        ...differences.map((what) => `differs in ${what}`),
      ]
    : [OUTCOMES[outcome] ?? `refused: ${spaced(outcome)}`];
  const rule = by
    ? `on the word of ${nameOf(by)}`
    : lookUp
      ? "look up before any resend"
      : `attempt ${attempt}`;
  return [
    lookUp ? `${step} look-up` : step,
    `${kind} at ${spaced(supplier)}`,
    rule,
    facts.join(", "),
  ];
}

function tally({ inPolicy, approvable, forbidden }: DecisionOf<"quote">["counts"]): string {
  return `${inPolicy} in policy, ${approvable} approvable, ${forbidden} forbidden`;
}

function queryText(query: Query): string {
  if (query.kind === "hotel")
    return `hotels in ${query.place} ${query.checkIn} to ${query.checkOut}`;
  return `flights ${query.slices.map(({ origins, destinations, date }) => `${origins.join("/")}-${destinations.join("/")} ${date}`).join(", ")}`;
}

function sum(...amounts: Money[]): string {
  return amounts.map((amount) => formatMoney(amount, "en")).join(" + ");
}

function minute(instantMs: number): string {
  return `${new Date(instantMs).toISOString().slice(0, 16).replace("T", " ")} UTC`;
}

function spaced(name: string): string {
  return name.replaceAll("_", " ").replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}
