// Gives trips from before there were transactions their rows, from their audit records. It runs
// before anything else, or such a trip's next refund would find no charge to set against.
import type { Sql } from "sql-template-tag";
import { orderHistory } from "../../audit/order-history.js";
import type { Company } from "../../delivery/ports.js";
import { companyRate, type CompanyRate } from "../../policy/evaluate/company-rate.js";
import { starterPolicy } from "../../policy/starter.js";
import { save } from "../../store/db/atomic-write.js";
import type { Cipher } from "../../store/db/cipher.js";
import type { Database, Queryable } from "../../store/db/database.js";
import { loadPerson } from "../../store/people/people.js";
import { policyStore } from "../../store/policies.js";
import { addTransactions } from "../../store/transactions/rows.js";
import {
  markFilled,
  pastRates,
  unfilledTrips,
  type UnfilledTrip,
} from "../../store/transactions/unfilled.js";
import { loadRecords } from "../../store/trips/audit-chains.js";
import { openListings, type Listings } from "../../store/trips/listings.js";
import { seal } from "../../store/trips/sealed.js";
import { SANDBOX } from "../../suppliers/sandbox/listing.js";
import { localDateAt } from "../../travel/dates.js";
import type { Log } from "../../travel/log.js";
import { newTransactions } from "../../trip/booking/transactions.js";
import { rowsFor, type Row } from "./rows.js";

const TRIPS_A_COMMIT = 100;

type RateAt = (currency: string, atMs: number) => Promise<CompanyRate>;
type Sources = {
  db: Queryable;
  cipher: Cipher;
  listings: Listings;
  company: Company;
  rateAt: RateAt;
};

/** It carries on from where it was stopped, and replicas that do it at once add each row once. */
export async function fillInTransactions(
  { database, cipher, log }: { database: Database; cipher: Cipher; log: Log },
  company: Company,
): Promise<void> {
  const db = database.prisma;
  let trips = await unfilledTrips(db, TRIPS_A_COMMIT);
  if (trips.length === 0) return;
  log.warn({ timeZone: company.timeZone }, "Filling in earlier trips' transactions, once");
  const sources = {
    db,
    cipher,
    company,
    listings: openListings(db),
    rateAt: await ratesThen(database),
  };
  for (; trips.length > 0; trips = await unfilledTrips(db, TRIPS_A_COMMIT)) {
    const rows: Row[] = [];
    const writes: Sql[] = [markFilled(trips.map(({ id }) => id))];
    for (const trip of trips) {
      const filled = await rowsOf(sources, trip);
      rows.push(...filled.rows);
      writes.push(...filled.writes);
    }
    await save(db, { writes: [...writes, ...addTransactions(rows)] });
  }
}

async function rowsOf(
  { db, cipher, listings, company, rateAt }: Sources,
  trip: UnfilledTrip,
): Promise<{ rows: Row[]; writes: Sql[] }> {
  const { id: tripId, travellerId: personId, purpose, answers } = trip;
  const { name, email } = await loadPerson(db, personId);
  const traveller = seal(cipher, { name, email, nameOnBooking: null }, { personId, tripId: null });
  const rows: Row[] = [];
  for (const past of orderHistory(await loadRecords(db, tripId), trip.orders)) {
    const { entry, reference, supplier, state, atMs } = past;
    const listed = entry && (await listings.entry(entry));
    const report = { ...past, tripId, offer: listed?.offer ?? null };
    const noted =
      trip.bought.find((order) => order.reference === (reference ?? state.id)) ?? trip.bought[0];
    const circumstances = {
      ...report,
      company,
      trip: {
        tripId,
        personId,
        department: noted?.department ?? null,
        costCentre: noted?.costCentre ?? null,
        legalEntity: null,
        traveller: traveller.digest,
        purpose,
        answers,
        route: trip.route ?? "",
      },
      real: supplier !== SANDBOX && (noted?.real ?? true),
      verdict: listed?.verdict ?? null,
      rate: await rateAt(state.charged.currency, atMs),
    };
    rows.push(...rowsFor(newTransactions(report, rows), rows, circumstances));
  }
  return { rows, writes: rows.length > 0 ? [traveller.write] : [] };
}

/** Into today's currency, by the policy and the ECB's rates that were in force at the time. */
async function ratesThen(database: Database): Promise<RateAt> {
  const policies = policyStore(database);
  const { currency } = await policies.current();
  const [history, days] = [await policies.history(), await pastRates(database.prisma)];
  return async (from, atMs) => {
    const version = history.find(({ appliedAtMs }) => appliedAtMs <= atMs)?.version;
    const { exchange } = version ? await policies.byVersion(version) : starterPolicy();
    const ecb = days.find(({ date }) => date <= localDateAt(atMs, "UTC")) ?? null;
    return companyRate(from, { currency, exchange }, ecb, atMs);
  };
}
