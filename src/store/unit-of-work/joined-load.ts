// One statement that reads what handling a message, a click or a job usually needs.
import sql, { raw, type Sql } from "sql-template-tag";
import { z } from "zod";
import { exchangeRatesSchema } from "../../policy/situation.js";
import type { Queryable } from "../db/database.js";
import { bytesColumn, dateColumn, query, rowOf } from "../db/sql.js";
import { cardRow } from "../messages/cards.js";
import { missedBy } from "../messages/outbox.js";
import { accountFields } from "../people/accounts.js";
import { managersAbove, PEOPLE, personRow } from "../people/people.js";
import { preferenceRow } from "../people/preferences.js";
import { APPLIED_VERSION, NEWEST_RATES } from "../policies.js";
import { transactionRow, transactionsOfTrip } from "../transactions/rows.js";
import { recordRow } from "../trips/audit-chains.js";
import { readTrip, tripRow, type StoredTrip } from "../trips/rows.js";
import { ACTIVE_STATUSES } from "../trips/trips.js";
import { grantsOf } from "../budgets/pre-approvals.js";
import { grantSchema } from "../../trip/pre-approval/terms.js";
import { hasHadCredit } from "../transactions/credits.js";

export type LoadKeys = {
  accountId?: string;
  /** Left out, it is the trip that the account's typed text is about. */
  tripId?: string | null;
  /** The platform's id for a click, to learn whether it was handled before. */
  inboundKey?: string;
};

/** A trip's cards name the traveller's manager, and the one above. */
export const MANAGER_LEVELS = 2;

const profileRow = rowOf({
  person: personRow,
  accounts: z.array(rowOf(accountFields)),
  preferences: preferenceRow,
  hasMissedMessages: z.boolean(),
});
export type Profile = z.infer<typeof profileRow>;

const loadedRow = rowOf({
  sender: rowOf({
    ...accountFields,
    shownTripId: z.string().nullable(),
    statusShownAt: dateColumn.nullable(),
  }).nullable(),
  /** The bodies of the messages that are on their way to the sender. */
  unsent: z.array(z.unknown()),
  /** When the sender was last asked "Are you safe?". */
  safetyAskedAt: dateColumn.nullable(),
  isHandled: z.boolean(),
  trip: tripRow.nullable(),
  /** The name that the trip keeps. */
  sealedName: rowOf({ digest: z.string(), body: bytesColumn }).nullable(),
  transactions: z.array(transactionRow),
  cards: z.array(cardRow),
  toldSeq: z.int().nullable(),
  untold: z.array(recordRow),
  /** The trip's traveller, or without a trip the sender. The next three are theirs. */
  travellerId: z.string().nullable(),
  managerIds: z.array(z.string()),
  activeTripIds: z.array(z.string()),
  hasHadCredit: z.boolean(),
  profiles: z.array(profileRow),
  hasBudgets: z.boolean(),
  /** Whether anybody has one, and the traveller's own. */
  hasPreApprovals: z.boolean(),
  preApprovals: z.array(rowOf({ terms: grantSchema })),
  policyVersion: z.string().nullable(),
  rates: rowOf(exchangeRatesSchema.shape).nullable(),
});
export type Loaded = z.infer<typeof loadedRow>;

const one = (row: Sql): Sql => sql`(SELECT to_json(found) FROM (${row}) AS found)`;
const all = (rows: Sql): Sql => sql`ARRAY(SELECT to_json(found) FROM (${rows}) AS found)`;

// `OFFSET 0` keeps each person an index look-up, whatever size the table had when this was planned.
const PROFILES = sql`
  SELECT to_json(p) AS person,
    ${all(sql`SELECT * FROM account WHERE person_id = p.id ORDER BY last_used_at DESC NULLS LAST, id`)} AS accounts,
    ${one(sql`SELECT * FROM preference WHERE person_id = p.id`)} AS preferences,
    EXISTS (SELECT FROM post WHERE ${missedBy(sql`p.id`)}) AS has_missed_messages
  FROM (
    SELECT person_id FROM sender
    UNION SELECT unnest(waiting_on || traveller_id || requester_id) FROM this_trip
    UNION SELECT id FROM managers
  ) AS wanted, LATERAL (${PEOPLE} WHERE id = person_id OFFSET 0) AS p`;

const COLUMNS = sql`
  ${one(sql`TABLE sender`)} AS sender,
  ARRAY(SELECT body FROM post WHERE done_at IS NULL AND lane = ANY (ARRAY(
    SELECT unnest(ARRAY[id, 'person:' || person_id]) FROM sender))) AS unsent,
  (SELECT max(asked_at) FROM safety_answer WHERE person_id = (SELECT person_id FROM sender)) AS safety_asked_at,
  ${one(sql`TABLE this_trip`)} AS trip,
  ${one(sql`SELECT digest, encode(body, 'base64') AS body FROM sealed
            WHERE digest = (SELECT snapshot -> 'trip' ->> 'name' FROM this_trip)`)} AS sealed_name,
  ${all(transactionsOfTrip(sql`(SELECT id FROM this_trip)`))} AS transactions,
  ${all(sql`TABLE cards`)} AS cards,
  (TABLE told) AS told_seq,
  ${all(sql`SELECT * FROM audit_record WHERE trip_id = (SELECT id FROM this_trip)
            AND seq > (TABLE told) AND entry->>'kind' = 'decision' ORDER BY seq`)} AS untold,
  (TABLE traveller) AS traveller_id,
  ARRAY(SELECT id FROM managers) AS manager_ids,
  ARRAY(SELECT id FROM (SELECT id, status FROM trip WHERE traveller_id = (TABLE traveller) OFFSET 0) AS own
        WHERE status IN (${raw(ACTIVE_STATUSES.map((status) => `'${status}'`).join())})) AS active_trip_ids,
  ${hasHadCredit(sql`(TABLE traveller)`)} AS has_had_credit,
  ${all(PROFILES)} AS profiles,
  EXISTS (SELECT FROM budget) AS has_budgets,
  EXISTS (SELECT FROM pre_approval) AS has_pre_approvals,
  ${all(grantsOf(sql`(TABLE traveller)`))} AS pre_approvals,
  (${APPLIED_VERSION}) AS policy_version,
  ${one(NEWEST_RATES)} AS rates`;

/** The planner cannot see this value. A null in plain sight has it plan every run anew, for over 1 ms. */
const hidden = (key: string | null): Sql => sql`(SELECT ${key}::text)`;

export async function joinedLoad(db: Queryable, keys: LoadKeys): Promise<Loaded> {
  const { accountId = null, inboundKey = null, tripId } = keys;
  const wanted = tripId === undefined ? sql`(SELECT trip_id FROM sender)` : hidden(tripId);
  const [loaded] = await query(
    db,
    loadedRow,
    sql`WITH sender AS (SELECT * FROM account WHERE id = ${hidden(accountId)}),
          this_trip AS (SELECT * FROM trip WHERE id = ${wanted}),
          cards AS (SELECT * FROM card WHERE trip_id = (SELECT id FROM this_trip)),
          told AS (SELECT min(told_seq) FROM cards WHERE starts_with(name, 'audit:')),
          traveller AS (
            SELECT coalesce((SELECT traveller_id FROM this_trip), (SELECT person_id FROM sender))),
          managers AS (${managersAbove(sql`(TABLE traveller)`, MANAGER_LEVELS)})
        SELECT ${COLUMNS},
          EXISTS (SELECT FROM inbound WHERE key = ${hidden(inboundKey)} AND done_at IS NOT NULL) AS is_handled`,
  );
  if (!loaded) throw new Error("The joined load gave no row.");
  return loaded;
}

/** Null also for a trip that is damaged and cannot be rebuilt. */
export async function tripIn(db: Queryable, loaded: Loaded): Promise<StoredTrip | null> {
  const { trip: row, cards, toldSeq, untold } = loaded;
  const stored = row && (await readTrip(db, row, loaded.transactions));
  // Migrating a trip reads it again, so what was loaded with it may be out of date.
  if (!stored || stored.revision !== row?.revision) return stored;
  return { ...stored, posted: { cards, decisions: untold, afterSeq: toldSeq ?? stored.head.seq } };
}
