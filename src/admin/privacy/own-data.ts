// What Wayleave holds about one person, for that person. What only admins may see is left out.
import { entriesIn, listingEntrySchema } from "../../audit/entries.js";
import { envelopeSchema } from "../../audit/file.js";
import type { AuditRecord } from "../../audit/chain.js";
import { accountsOf } from "../../store/people/accounts.js";
import { loadRecords } from "../../store/trips/audit-chains.js";
import { detailsOf, type Person } from "../../store/people/people.js";
import { handEdits } from "../../store/people/edits.js";
import { lastingWishesOf } from "../../store/people/lasting-wishes.js";
import { preferencesOf } from "../../store/people/preferences.js";
import { findUsers } from "../../store/scim/users.js";
import { findTrips } from "../../store/trips/trips.js";
import { nameSchema } from "../../travel/names.js";
import type { Archive } from "../trips/audit-export.js";
import type { TripReport } from "../reports/trip-shapes.js";
import { reportOn } from "../reports/trips.js";
import { copySchema } from "../../delivery/sent-copies.js";
import { findAsked, findChecks } from "../../store/safety/checks.js";
import { groupsOrganisedBy } from "../../store/groups/groups.js";

/** What they typed, the messages that they were sent, the facts that the policy judged them by, and each trip's name for them. */
type Kept = Record<"typed" | "messages" | "policyFacts" | "names", unknown[]>;

type OwnTrip = Pick<TripReport, "id" | "status" | "route" | "startsOn" | "createdAt" | "orders"> & {
  records: AuditRecord[];
};

export type OwnData = Kept & {
  format: "wayleave-personal-data";
  version: 1;
  exportedAt: string;
  person: Omit<Person, "listed" | "stated">;
  details: object;
  /** As it sent them, through SCIM. */
  fromIdentityProvider: object | null;
  /** The addresses that it has given them, earlier ones included. */
  identityProviderEmails: string[];
  /** What each field that an admin has edited held before. */
  editedByHand: object[];
  /** Whether the chat platforms could reach them, when an admin last asked. */
  lookUp: object | null;
  preferences: object;
  accounts: object[];
  ssoAccounts: object[];
  trips: OwnTrip[];
  /** Those that they organise, with what they typed, and their answers to invitations. */
  groupTrips: object[];
  /** The questions "Are you safe?" that they put, and their own answers. */
  safety: { asked: object[]; answers: object[] };
  /** What the books keep of them beside each transaction, as it was then. */
  inTheBooks: object[];
  /** Those that they applied, with their notes. */
  policyVersions: object[];
};

export async function ownData(
  { database: { prisma: db }, cipher, nowMs }: Archive,
  person: Person,
): Promise<OwnData> {
  const { listed: _listed, stated: _stated, ...facts } = person;
  const trips: OwnTrip[] = [];
  const situations = new Set<string>();
  for (const { id } of await findTrips(db, { travellerId: person.id })) {
    const report = await reportOn(db, id, nowMs());
    if (!report) continue;
    const { status, route, startsOn, createdAt, orders } = report;
    const all = await loadRecords(db, id);
    for (const { situation } of entriesIn(all, listingEntrySchema)) situations.add(situation);
    const records = all.filter(({ visibility }) => visibility === "traveller");
    trips.push({ id, status, route, startsOn, createdAt, orders, records });
  }

  const rows = await db.tripTransaction.findMany({
    where: { tripId: { in: trips.map(({ id }) => id) } },
    select: {
      id: true,
      tripId: true,
      day: true,
      department: true,
      costCentre: true,
      legalEntity: true,
      traveller: true,
    },
    orderBy: [{ at: "asc" }, { seq: "asc" }],
  });
  const names = new Map<string | null, unknown>(rows.map(({ traveller }) => [traveller, null]));

  const kept: Kept = { typed: [], messages: [], policyFacts: [], names: [] };
  for (const { digest, tripId, body } of await db.sealed.findMany({
    where: { personId: person.id },
    orderBy: { tripId: "asc" },
  })) {
    const { value } = envelopeSchema.parse(cipher.open(body));
    const { data: copy } = copySchema.safeParse(value);
    if (names.has(digest)) names.set(digest, value);
    else if (copy)
      kept.messages.push({ tripId, digest, platform: copy.platform, payload: copy.payload });
    else if (nameSchema.safeParse(value).success) kept.names.push({ tripId, value });
    else kept[situations.has(digest) ? "policyFacts" : "typed"].push({ tripId, value });
  }

  const [scimUser] = await findUsers(db, cipher, { id: person.id });
  return {
    format: "wayleave-personal-data",
    version: 1,
    exportedAt: new Date(nowMs()).toISOString(),
    person: facts,
    details: detailsOf(person, cipher),
    fromIdentityProvider: scimUser?.resource ?? null,
    identityProviderEmails: scimUser?.knownEmails ?? [],
    editedByHand: await handEdits(db, cipher, person.id),
    lookUp: await db.personLookUp.findUnique({ where: { personId: person.id } }),
    preferences: {
      ...(await preferencesOf(db, person.id)),
      wishes: lastingWishesOf(person, cipher),
    },
    accounts: (await accountsOf(db, person.id)).map(({ person: _same, ...account }) => account),
    ssoAccounts: await db.ssoAccount.findMany({ where: { personId: person.id } }),
    trips,
    groupTrips: [
      ...(await groupsOrganisedBy({ db, cipher }, person.id)).map(({ id, stage, plan, words }) => ({
        role: "organiser",
        id,
        stage,
        plan,
        words,
      })),
      ...(await db.groupMember.findMany({ where: { personId: person.id } })).map(
        ({ groupId: id, answer }) => ({ role: "member", id, answer }),
      ),
    ],
    safety: {
      asked: await findChecks({ db, cipher }, { askedBy: person.id }),
      answers: await findAsked({ db, cipher }, { personId: person.id }),
    },
    inTheBooks: rows.map((row) => ({ ...row, traveller: names.get(row.traveller) })),
    policyVersions: await db.policyApplication.findMany({
      where: { authorId: person.id },
      select: { version: true, appliedAt: true, note: true },
      orderBy: { id: "asc" },
    }),
    ...kept,
  };
}
