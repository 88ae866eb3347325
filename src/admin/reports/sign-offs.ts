// Who approved a trip, when, for how much and for which rules. It is read from the audit records,
// because a snapshot keeps only its latest requests.
import { brokenRuleSentence } from "../../policy/wording/checks.js";
import type { Check } from "../../policy/verdict.js";
import { decisionsIn, type RecordedDecision } from "../../messages/story/story.js";
import { peopleById } from "../../store/reports/lists.js";
import { loadRecords } from "../../store/trips/audit-chains.js";
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import { totals, type Money } from "../../travel/money.js";
import { holdersOf } from "../../trip/approval/approval.js";
import type { Trip } from "../../trip/context.js";
import { newParts } from "../../trip/parts-and-orders.js";

export type SignOff = {
  outcome:
    | "approved"
    | "declined"
    | "accepted_by_silence"
    | "expired"
    | "taken_back"
    | "emergency"
    | "waiting";
  subject: "trip" | "change" | "before_shopping" | "after_the_fact";
  /** Whoever answered, or else whoever was asked. */
  names: string[];
  onBehalfOf: string | null;
  /** While it waits, its deadline. */
  at: string;
  /** Empty where an earlier release did not record it. */
  price: Money[];
  upTo: Money[];
  /** A sentence for each rule that made approval necessary. */
  rules: string[];
  /** Set when the approval was given beforehand, on another trip. */
  tripId?: string;
};

type Breach = { check: Check; version: string | undefined };
type Unnamed = Omit<SignOff, "rules"> & { breaches: Breach[] };
type Ports = Pick<Stores, "db" | "policies">;

function breachesIn(checks: Check[], version: string | undefined): Breach[] {
  return checks
    .filter(({ outcome }) => outcome === "approval" || outcome === "cannot_verify")
    .map((check) => ({ check, version }));
}

/** With ids in place of names. `open` is the request as it last stood. */
function walk(recorded: RecordedDecision[]): { found: Unnamed[]; open: Unnamed } {
  const found: Unnamed[] = [];
  const byKind = new Map<string, Breach[]>();
  let request: Pick<SignOff, "subject" | "price" | "names"> = {
    subject: "trip",
    price: [],
    names: [],
  };
  const standing = (outcome: SignOff["outcome"], at: string): Unnamed => {
    const breaches = request.subject === "before_shopping" ? [] : [...byKind.values()].flat();
    return { ...request, outcome, at, onBehalfOf: null, upTo: [], breaches };
  };
  for (const [index, { decision, at }] of recorded.entries()) {
    const before = recorded[index - 1]?.decision;
    if (decision.step === "gate" && before && "kind" in before) {
      byKind.set(before.kind, breachesIn(decision.verdict.checks, decision.verdict.policyVersion));
    } else if (decision.step === "agreed") {
      const { parts, change } = decision;
      const price = parts?.map(({ total }) => total) ?? (change ? [] : decision.totals);
      request = { subject: change ? "change" : "trip", price, names: [] };
      if (parts) byKind.clear();
      for (const { kind, broken, policyVersion } of parts ?? [])
        byKind.set(kind, [...(byKind.get(kind) ?? []), ...breachesIn(broken, policyVersion)]);
      const isEmergency = parts?.some(({ provision }) => provision === "emergency");
      if (isEmergency && [...byKind.values()].flat().length > 0)
        found.push(standing("emergency", at));
    } else if (decision.step === "askedFirst") {
      request = { subject: "before_shopping", price: [decision.terms.amount], names: [] };
    } else if (decision.step === "asked") {
      request.names = decision.personIds;
      if (decision.protection === "after_the_fact") request.subject = "after_the_fact";
    } else if (decision.step === "answered") {
      const { by, approved, onBehalfOf, totals: upTo, price = request.price } = decision;
      // With no price of its own, an answer followed by the traveller's yes is to an option that was offered.
      const isOffer = recorded[index + 1]?.decision.step === "agreed" && !decision.price;
      found.push({
        ...standing(approved ? "approved" : "declined", at),
        names: [by],
        onBehalfOf,
        price: isOffer ? upTo : price,
        upTo: approved ? upTo : [],
      });
    } else if (decision.step === "silence") {
      found.push(standing(decision.accepted ? "accepted_by_silence" : "expired", at));
    } else if (decision.step === "takenBack") {
      const taken = { names: [decision.by], price: [], breaches: [] };
      found.push({ ...standing("taken_back", at), ...taken, subject: "before_shopping" });
    } else if (decision.step === "outcome" && ["booked", "changed"].includes(decision.status)) {
      byKind.clear();
    }
  }
  return { found, open: standing("waiting", "") };
}

/** The approvals before shopping that were given on other trips, and that this one drew on. */
async function givenElsewhere({ db }: Ports, tripId: string) {
  const draws = await db.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT trip.id FROM pot_draw JOIN trip ON trip.id = split_part(pot, ':', 1)
    WHERE pot_draw.trip_id = ${tripId} AND trip.id <> ${tripId}`;
  return Promise.all(
    draws.map(async ({ id }) => ({ id, recorded: decisionsIn(await loadRecords(db, id)) })),
  );
}

/** Oldest first. `trip` is null when its snapshot is damaged. */
export async function signOffsOf(
  ports: Ports,
  { tripId, travellerId, trip }: { tripId: string; travellerId: string; trip: Trip | null },
  recorded: RecordedDecision[],
): Promise<SignOff[]> {
  const { found, open } = walk(recorded);
  const waiting = trip?.approvals.find(({ outcome }) => outcome === null);
  if (trip && waiting)
    found.push({
      ...open,
      names: holdersOf(waiting),
      at: new Date(waiting.deadlineMs).toISOString(),
      ...(!waiting.ahead && {
        price: newParts(trip).map(({ total }) => total),
      }),
    });
  const elsewhere = await givenElsewhere(ports, tripId);
  const all = [
    ...elsewhere.flatMap(({ id, recorded: theirs }) =>
      walk(theirs)
        .found.filter(({ subject }) => subject === "before_shopping")
        .map((one) => ({ ...one, tripId: id })),
    ),
    ...found,
  ];
  const people = await peopleById(
    ports.db,
    all.flatMap(({ names, onBehalfOf }) => [...names, onBehalfOf ?? ""]),
  );
  const nameOf = (id: string): string => people.get(id)?.name ?? id;
  const sentenceFor = async ({ check, version }: Breach): Promise<string> =>
    // A version that can no longer be read costs only its rules' wording.
    brokenRuleSentence(
      check,
      version ? await ports.policies.byVersion(version).catch(() => null) : null,
    );
  return Promise.all(
    all.map(async ({ breaches, names, onBehalfOf, ...rest }) => ({
      ...rest,
      names: names.map(nameOf),
      // Whoever decides for someone with no manager does not do so on that traveller's behalf.
      onBehalfOf: onBehalfOf && onBehalfOf !== travellerId ? nameOf(onBehalfOf) : null,
      price: totals(rest.price),
      rules: [...new Set(await Promise.all(breaches.map(sentenceFor)))],
    })),
  );
}
