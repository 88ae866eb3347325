// Puts one event through the machine and stores all that follows from it.
import type { Jobs, Runtime, Staff } from "../delivery/ports.js";
import type { Sql } from "sql-template-tag";
import { append, EMPTY_CHAIN } from "../audit/chain.js";
import { listingsIn, visibilityOf, type AuditEntry } from "../audit/entries.js";
import { auditPosts } from "../delivery/lanes.js";
import type { TripMove } from "../store/trips/writes.js";
import { joinedLoad, tripIn } from "../store/unit-of-work/joined-load.js";
import type { Receipt } from "../store/messages/inbox.js";
import { keepTripMessage } from "../store/messages/trip-messages.js";
import { asJson } from "../store/db/json.js";
import { learn, type Person } from "../store/people/people.js";
import { type Pending, type StoredTrip } from "../store/trips/trips.js";
import { codeOf } from "../trip/request/draft.js";
import type { Effect } from "../trip/effects.js";
import { isTravellers, type TripEvent } from "../trip/events.js";
import { MACHINE_VERSION, advance, openTrip, type Snapshot } from "../trip/machine.js";
import { withTransactions } from "./books/record.js";
import { commit, type Writes } from "./commit.js";
import type { Engine } from "./engine.js";
import {
  deferRedraws,
  isNewsForAudit,
  postsFor,
  schedule,
  statusPosts,
  type Actor,
} from "./jobs-and-posts.js";
import type { Outgoing } from "../messages/outbound.js";
import { refuseIfDamaged } from "./recovery/damaged-trips.js";
import { withWishFacts } from "./shopping/wish-facts.js";
import { staleCardPosts } from "./stale-cards.js";
import { spendingKey } from "./buying/purchase-limits.js";
import { reserve } from "./buying/reserve.js";
import { unsoldIn } from "./buying/suppliers.js";
import { tripIdOf } from "../travel/ids.js";
import { withGroupWrites } from "./groups/follow-trip.js";
import { withWebhooks } from "./webhooks.js";

export type Circumstances = {
  /** The message or click behind the event. */
  receipt?: Receipt;
  /** The traveller acted from this account, so their typed text is now about this trip. */
  from?: Actor;
  /** Who is on record for it, when a job carries out what they pressed for several trips. */
  by?: string;
  /** The event is the result of this work, and that job will go on with whatever comes next. */
  finishes?: Pick<Pending, "id" | "jobId">;
  /** The work that this job had claimed is abandoned. "all" abandons every job's. */
  abandons?: string;
  /** The status message is no longer the last thing in the conversation. */
  afresh?: boolean;
  /** The status message is left as it is. */
  keepsStatus?: boolean;
  posts?: Outgoing[];
};

export type Applied = {
  kind: "applied" | "notNow" | "duplicate";
  stored: StoredTrip;
  /** Already marked as started, for the job that `finishes` names. */
  next?: Pending;
};

/** A trip that is stored along with its first event. */
export function newTrip(
  ports: Pick<Runtime, "newId" | "nowMs">,
  traveller: Person,
  accountId: string,
  uuid = ports.newId(),
): StoredTrip {
  const id = tripIdOf(uuid);
  const nowMs = ports.nowMs();
  const home = traveller.homeAirport ?? traveller.usualOrigin;
  const snapshot = openTrip({
    id,
    travellerId: traveller.id,
    requesterId: traveller.id,
    home,
    nowMs,
  });
  return {
    id,
    accountId,
    revision: 0,
    snapshot,
    pending: [],
    transactions: [],
    head: EMPTY_CHAIN,
    createdAtMs: nowMs,
    posted: { cards: [], decisions: [], afterSeq: 0 },
  };
}

/** The same new trip, arranged for somebody else. */
export function forTraveller(
  blank: StoredTrip,
  { id, homeAirport, usualOrigin }: Person,
): StoredTrip {
  const { snapshot } = blank;
  return {
    ...blank,
    snapshot: {
      ...snapshot,
      trip: { ...snapshot.trip, travellerId: id, home: homeAirport ?? usualOrigin },
    },
  };
}

export async function requireTrip(engine: Engine, tripId: string): Promise<StoredTrip> {
  const stored = await tripIn(engine.db, await joinedLoad(engine.db, { tripId }));
  if (stored) return stored;
  await refuseIfDamaged(engine, tripId);
  throw new Error(`There is no trip ${tripId}.`);
}

/** On a conflict the same event is applied to the newer trip. No outside call is ever repeated. */
export async function apply(
  engine: Engine,
  trip: StoredTrip,
  given: TripEvent,
  circumstances: Circumstances = {},
): Promise<Applied> {
  const evidence = await Promise.all(listingsIn(given).map((id) => engine.listings.binding(id)));
  for (let stored = trip; ; stored = await requireTrip(engine, trip.id)) {
    const whole =
      given.type === "wish"
        ? { ...(await withWishFacts(engine, stored, given)), ...unsoldIn(engine) }
        : given;
    // The machine sees the event just as it will be stored, so that running it again gives the same.
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- events are plain JSON
    const event = asJson(whole) as TripEvent;
    const { kind, next, writes } = decide(engine, stored, event, evidence, circumstances);
    if (!writes?.trip) return { kind, stored };
    const reservation = await reserve(engine, writes.trip, event);
    if ("type" in reservation) return apply(engine, stored, reservation, circumstances);
    const { move, writes: books } = await withTransactions(engine, writes.trip, event);
    const besides = [...(writes.besides ?? []), ...books, ...reservation.writes];
    const all = { ...writes, trip: move, guard: reservation.guard, besides };
    const told = await withWebhooks(engine, move, event, all);
    const outcome = await commit(engine, await withGroupWrites(engine, move, told));
    if (outcome === "duplicate") return { kind: "duplicate", stored };
    if (outcome === "conflict") continue;
    const saved = move.after;
    engine.log.info(
      { tripId: trip.id, event: event.type, state: saved.snapshot.state },
      "Trip moved",
    );
    if (saved.snapshot.state === "notBooked")
      await engine.purchaseLimits.release(spendingKey(saved.snapshot.trip));
    return { kind, stored: saved, next };
  }
}

/** Adds to a trip's chain without moving the trip. */
export async function note(engine: Engine, tripId: string, entry: AuditEntry): Promise<void> {
  let outcome;
  do {
    const stored = await requireTrip(engine, tripId);
    outcome = await commit(engine, {
      trip: tripMove(engine, stored, {}, [entry]),
      posts: auditPosts(engine, tripId),
    });
  } while (outcome === "conflict");
}

function decide(
  ports: Jobs & Staff & Runtime,
  stored: StoredTrip,
  event: TripEvent,
  evidence: AuditEntry[],
  {
    receipt,
    from,
    by = from?.personId ?? undefined,
    finishes,
    abandons,
    afresh = false,
    keepsStatus = false,
    posts = [],
  }: Circumstances,
): Pick<Applied, "kind" | "next"> & { writes?: Writes } {
  const pending = stored.pending.filter(
    ({ id, jobId }) => id !== finishes?.id && jobId !== abandons && abandons !== "all",
  );
  const awaited = pending.length < stored.pending.length;
  const nowMs = ports.nowMs();
  // A worker that froze and lost its claim may not move the trip, but its answer is kept.
  const result = finishes && !awaited ? null : advance(stored.snapshot, event, nowMs);
  if (result?.kind !== "advanced") {
    if (!finishes && (!awaited || abandons === "all")) return { kind: "notNow" };
    const { pending: left, posts: due } = deferRedraws(stored.pending, pending, undefined, []);
    const trip = tripMove(ports, stored, { pending: left }, [{ kind: "late", event }], nowMs);
    return { kind: "notNow", writes: { trip, posts: due } };
  }

  const { snapshot, effects } = result;
  const { id, travellerId, requesterId, home, groupId } = snapshot.trip;
  const opening = {
    id,
    travellerId,
    requesterId,
    home,
    nowMs: stored.createdAtMs,
    ...(groupId && { groupId }),
  };
  const admin = isTravellers(event) ? event.admin : undefined;
  const actor = admin ? { by: admin } : requesterId !== travellerId && by ? { by } : {};
  const entries: AuditEntry[] = [
    ...(stored.revision === 0
      ? [
          { kind: "opening", opening } as const,
          {
            kind: "decision",
            decision: {
              step: "opened",
              arranger: requesterId === travellerId ? null : requesterId,
            },
          } as const,
        ]
      : []),
    ...evidence,
    { kind: "event", event, state: snapshot.state, machine: MACHINE_VERSION },
    ...effects.flatMap((effect) =>
      effect.type === "record"
        ? [{ kind: "decision", decision: effect.decision, ...actor } as const]
        : [],
    ),
  ];
  const { jobs, added, next, starting } = schedule(
    ports,
    { ...stored, snapshot },
    effects,
    finishes?.jobId,
  );
  const moved = { ...stored, snapshot };
  const messages = deferRedraws(stored.pending, [...pending, ...added], starting, [
    ...posts,
    ...(keepsStatus ? [] : statusPosts(moved, afresh ? from : undefined)),
    ...effects.flatMap((effect) => postsFor(ports, moved, effect)),
    ...staleCardPosts(ports, stored.snapshot, snapshot),
    ...(isNewsForAudit(stored.snapshot, snapshot, effects) ? auditPosts(ports, id) : []),
  ]);
  const writes: Writes = {
    receipt,
    trip: tripMove(ports, stored, { snapshot, pending: messages.pending }, entries, nowMs),
    jobs,
    posts: messages.posts,
    sender: from && { id: from.id, tripId: id },
    besides: [
      ...learnt(snapshot, effects),
      ...typedFor(stored, event, receipt),
      ...(finishes && !next ? ports.queue.finishing(finishes.jobId) : []),
    ],
  };
  return { kind: "applied", next, writes };
}

/** The trip's next revision, with these entries added to its audit chain. */
export function tripMove(
  { nowMs }: Pick<Engine, "nowMs">,
  before: StoredTrip,
  changes: Partial<Pick<StoredTrip, "snapshot" | "pending">>,
  entries: AuditEntry[] = [],
  atMs = nowMs(),
): TripMove {
  const visible = entries.map((entry) => ({ entry, visibility: visibilityOf(entry) }));
  const { records, head } = append(before.id, before.head, atMs, visible);
  const decisions = records.filter((_, at) => entries[at]?.kind === "decision");
  const posted = before.posted && {
    ...before.posted,
    decisions: [...before.posted.decisions, ...decisions],
  };
  const after = { ...before, ...changes, revision: before.revision + 1, head, posted };
  return { before, after, records };
}

/** Links a typed message to the trip that it moved, so that a reply to it or an edit finds the trip. */
function typedFor(
  { id: tripId, revision }: StoredTrip,
  event: TripEvent,
  receipt?: Receipt,
): Sql[] {
  if (!receipt?.messageId) return [];
  const { accountId, messageId, editedAtMs } = receipt;
  const editedAt = editedAtMs === undefined ? null : new Date(editedAtMs);
  const request = event.type === "wish" && (revision === 0 || editedAt) ? event.source.text : null;
  return keepTripMessage({ accountId, messageId, tripId, request, editedAt });
}

function learnt({ state, trip: { travellerId, draft } }: Snapshot, effects: Effect[]): Sql[] {
  // Only a return trip shows where someone lives: a one-way may well be the way home.
  const isHome = state === "booked" && draft.flight && draft.returnDate;
  return learn(travellerId, {
    usualOrigin: isHome ? codeOf(draft.legs[0].origin) : undefined,
    admittedBy: effects.findLast((effect) => effect.type === "admit")?.by,
  });
}
