// Erases one person from everything that can be erased, and says what cannot.
import { randomUUID } from "node:crypto";
import { fold } from "../../travel/text.js";
import { envelopeSchema } from "../../audit/file.js";
import type { Queryable } from "../../store/db/database.js";
import {
  eraseSealed,
  forgetPerson,
  sealedAround,
  tripsNaming,
  type SealedRef,
} from "../../store/people/erasure.js";
import { forgetManager } from "../../store/scim/managers.js";
import { modelLedger } from "../../store/spending/model-ledger.js";
import { fullName, nameIn, passportName } from "../../travel/names.js";
import { detailsOf, personByEmail, type Person } from "../../store/people/people.js";
import { openVault } from "../../store/trips/sealed.js";
import { damagedTrips, findTrips } from "../../store/trips/trips.js";
import { canonicalJson } from "../../travel/canonical.js";
import { isOver } from "../../trip/lifetime.js";
import type { Engine } from "../../engine/engine.js";
import type { Archive } from "../trips/audit-export.js";
import { copySchema, type Redaction } from "../../delivery/sent-copies.js";
import { inAuditThreads } from "./audit-threads.js";

export type Erasure =
  | { kind: "unknown" }
  | { kind: "unfinished"; trips: string[] }
  | {
      kind: "erased";
      personId: string;
      /** Their own trips, and the sealed texts, messages and facts that went. */
      erased: { trips: number; sealed: number };
      /** Messages in Slack or Teams that a running server will now edit. */
      redacting: number;
      remains: string[];
    };

type Findings = {
  sealed: SealedRef[];
  redactions: Redaction[];
  leftInChats: number;
  hasEmails: boolean;
};

export async function findPerson(db: Queryable, emailOrId: string): Promise<Person | null> {
  const wanted = emailOrId.replaceAll("\0", "").trim().toLowerCase();
  return (await personByEmail(db, [wanted])) ?? db.person.findUnique({ where: { id: wanted } });
}

/** With `dryRun`, it gives the same answer and changes nothing. */
export async function erasePerson(
  context: Archive & Pick<Engine, "queue">,
  emailOrId: string,
  { dryRun = false }: { dryRun?: boolean } = {},
): Promise<Erasure> {
  const { database, cipher, queue, nowMs } = context;
  const db = database.prisma;
  const person = await findPerson(db, emailOrId);
  if (!person) return { kind: "unknown" };
  const waiting = await unfinishedTrips(db, person.id, nowMs());
  if (waiting.length > 0) return { kind: "unfinished", trips: waiting };

  const own = await db.trip.findMany({ where: { travellerId: person.id }, select: { id: true } });
  const tripIds = own.map(({ id }) => id);
  const { sealed, redactions, ...left } = await search(context, person, tripIds);
  const done: Erasure = {
    kind: "erased",
    personId: person.id,
    erased: { trips: tripIds.length, sealed: sealed.length },
    redacting: redactions.length,
    remains: await whatRemains(db, person, tripIds.length, left),
  };
  if (dryRun) return done;

  // First, so that if the rest fails the person can still be found and erased again.
  const traces = modelLedger(database, cipher);
  await traces.erase({ personId: person.id });
  for (const tripId of tripIds) await traces.erase({ tripId });

  const begun = await db.$transaction(async (tx) => {
    const trips = await unfinishedTrips(tx, person.id, nowMs());
    if (trips.length > 0) return trips;
    const since = await tx.sealed.findMany({
      where: { OR: [{ personId: person.id }, { tripId: { in: tripIds } }] },
      select: { digest: true, tripId: true },
    });
    const refs = new Map([...sealed, ...since].map((ref) => [ref.digest, ref]));
    await eraseSealed(tx, [...refs.values()], "request", context);
    await forgetManager(tx, cipher, person);
    await forgetPerson(tx, person, tripIds);
    await queueRedactions(tx, context, redactions);
    return [];
  });
  queue.wake(["post"]);
  return begun.length > 0 ? { kind: "unfinished", trips: begun } : done;
}

/** The ones that they travel on, arrange or must approve. */
async function unfinishedTrips(db: Queryable, personId: string, nowMs: number): Promise<string[]> {
  const trips = [
    ...(await findTrips(db, { personId })),
    ...(await findTrips(db, { waitingOn: personId })),
  ];
  const damaged = (await damagedTrips(db)).filter(({ travellerId }) => travellerId === personId);
  const open = trips.filter(({ snapshot }) => !isOver(snapshot, nowMs));
  return [...new Set([...open, ...damaged].map(({ id }) => id))];
}

async function search(
  { database: { prisma: db }, cipher }: Archive,
  person: Person,
  tripIds: string[],
): Promise<Findings> {
  const written = nameIn(detailsOf(person, cipher));
  const legalName = [written, written && passportName(written)].flatMap((name) =>
    name ? fullName(name) : [],
  );
  const names = [person.name, person.email, ...person.aliases, ...legalName]
    .map(fold)
    .filter(Boolean);
  const ownTrips = new Set<string | null>(tripIds);
  const sealed = new Map<string, SealedRef>();
  const redactions = new Map<string, Redaction>();
  const left = new Set<string>();
  let hasEmails = false;
  const around = await tripsNaming(db, person.id);

  for await (const { digest, tripId, personId, body } of sealedAround(db, person.id, around)) {
    const { value } = envelopeSchema.parse(cipher.open(body));
    const folded = ` ${fold(wordsIn(value))} `;
    const isNamed = names.some((name) => folded.includes(` ${name} `));
    const isTheirs = personId === person.id || ownTrips.has(tripId);
    if (!isTheirs && !isNamed) continue;
    sealed.set(digest, { digest, tripId });

    const { data: copy } = copySchema.safeParse(value);
    if (!copy) continue;
    const { platform, message } = copy;
    const key = canonicalJson(message);
    if (platform === "email") hasEmails = true;
    else if (isTheirs) redactions.set(key, { platform, message, tripId, head: null });
    // A card that only names them is someone else's itinerary, so it stays in the chat.
    else left.add(key);
  }
  // Retention may have deleted a card's sealed copy, but the card table still has its address.
  const cards = await db.card.findMany({ where: { tripId: { in: tripIds } } });
  for (const card of cards) {
    const { platform, message } = copySchema.parse({ ...card, payload: null });
    redactions.set(canonicalJson(message), { platform, message, tripId: card.tripId, head: null });
  }
  for (const tripId of new Set([...tripIds, ...around])) {
    const { copies, edits } = await inAuditThreads(db, cipher, tripId, person.id, sealed);
    for (const digest of copies) sealed.set(digest, { digest, tripId });
    for (const edit of edits) {
      redactions.set(canonicalJson(edit.message), edit);
      left.delete(canonicalJson(edit.message));
    }
  }
  return {
    sealed: [...sealed.values()],
    redactions: [...redactions.values()].filter(({ platform }) => platform !== "email"),
    leftInChats: left.size,
    hasEmails,
  };
}

function wordsIn(value: unknown): string {
  if (typeof value === "string") return value;
  return typeof value === "object" && value !== null
    ? Object.values(value).map(wordsIn).join("\n")
    : "";
}

/** A message's address can identify the person, so it is stored encrypted until the edit is made. */
async function queueRedactions(
  tx: Queryable,
  { cipher, queue, nowMs }: Pick<Engine, "cipher" | "queue" | "nowMs">,
  redactions: Redaction[],
): Promise<void> {
  const vault = openVault(tx, cipher);
  const data = [];
  for (const redaction of redactions) {
    const digest = await vault.put(redaction, { personId: null, tripId: null });
    data.push({
      lane: `redact:${redaction.platform}`,
      body: { kind: "redact", digest },
      createdAt: new Date(nowMs()),
    });
  }
  await tx.post.createMany({ data });
  const lanes = [...new Set(data.map(({ lane }) => lane))];
  await queue.add(
    tx,
    lanes.map((lane) => ({ id: randomUUID(), queue: "post", data: { lane } })),
  );
}

async function whatRemains(
  db: Queryable,
  person: Person,
  trips: number,
  { leftInChats, hasEmails }: Pick<Findings, "leftInChats" | "hasEmails">,
): Promise<string[]> {
  const policies = await db.policyVersion.findMany({
    where: {
      OR: [person.email, ...person.aliases].map((email) => ({
        yaml: { contains: email, mode: "insensitive" as const },
      })),
    },
    select: { version: true },
  });
  return [
    `Audit records and reports, under the id ${person.id} with no name: their decisions, and the places, dates, prices, confirmation codes and ticket numbers of their trips (${trips}).`,
    trips > 0 &&
      "Their transactions, with no name, under the department, cost centre and legal entity that bore the cost.",
    leftInChats > 0 &&
      `Messages about other people's trips that name them (${leftInChats}). Our copies go; the messages stay in Slack or Teams.`,
    "What they typed in Slack or Teams, and any message that the platform refuses to edit.",
    hasEmails && "Emails to them or about them, in their readers' mailboxes. Our copies go.",
    policies.length > 0 &&
      `Their address in the policy, version ${policies.map(({ version }) => version).join(", ")}.`,
    trips > 0 &&
      "What airlines, hotels and suppliers hold, and what was sent to a language model's provider.",
    "Backups and exports made before now, and their address in any setting.",
    person.provisioned &&
      "Their account in your identity provider. Unassign it from Wayleave, or it may add them again.",
    person.inDirectory &&
      !person.provisioned &&
      "Their row in the HR export. Take it out, or the next import adds them again.",
  ].filter((line) => line !== false);
}
