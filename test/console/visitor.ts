// Someone at the console, over HTTP, and the trips that they find there.
import { expect } from "vitest";
import { append, EMPTY_CHAIN, type Visibility } from "../../src/audit/chain.js";
import { loadRecords } from "../../src/store/trips/audit-chains.js";
import { linkFor, userWithEmail } from "../../src/console/sign-in.js";
import { book, choose, FLIGHT_AND_HOTEL } from "../support/journeys.js";
import { ADMIN, HOUR, type Office } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";

export const AUDITOR = "audrey@example.com";
export const FINANCE = "fin@example.com";
export const WITH_AUDITOR = { env: () => ({ WAYLEAVE_AUDITORS: AUDITOR }) };

/** For a console whose checklist is never run. */
export const NO_DOCTOR = { checks: async () => [], surveys: async () => null };

export type Visitor = Awaited<ReturnType<typeof signIn>>;

export async function linkOf({ engine, url }: Office, email = ADMIN): Promise<string> {
  const access = {
    db: engine.db,
    nowMs: engine.nowMs,
    admins: engine.admins,
    auditors: [AUDITOR],
    finance: [FINANCE],
    url,
  };
  return linkFor(access, (await userWithEmail(access, email))!);
}

export function useLink(url: string, link: string, headers = {}): Promise<Response> {
  return fetch(`${url}/admin/api/sign-in`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify({ token: new URL(link).hash.slice(1) }),
  });
}

export async function signIn(office: Office, email = ADMIN) {
  const answer = await useLink(office.url, await linkOf(office, email));
  const cookie = answer.headers.get("Set-Cookie")!.split(";")[0]!;
  let csrfToken = "";
  const send = (method: string, path: string, body?: object, headers = {}) =>
    fetch(`${office.url}/admin/api${path}`, {
      method: method.toUpperCase(),
      headers: {
        Cookie: cookie,
        "Content-Type": "application/json",
        "X-CSRF-Token": csrfToken,
        ...headers,
      },
      ...(body && { body: Buffer.isBuffer(body) ? String(body) : JSON.stringify(body) }),
    });
  async function ok<Answer>(sent: Promise<Response>): Promise<Answer> {
    const response = await sent;
    const text = await response.text();
    expect(response.status, text).toBe(200);
    return JSON.parse(text) as Answer;
  }
  ({ csrfToken } = await ok<{ csrfToken: string }>(send("get", "/session")));
  return {
    cookie,
    csrfToken,
    send,
    get: <Answer>(path: string) => ok<Answer>(send("get", path)),
    post: <Answer>(path: string, body: object) => ok<Answer>(send("post", path, body)),
    /** The status and the message, as "409 Why not". */
    async refusal(method: string, path: string, body?: object) {
      const response = await send(method, path, body);
      const { error } = (await response.json()) as { error?: { message: string } };
      return `${response.status} ${error?.message}`;
    },
  };
}

/** Their room is cancelled, and the airline refuses to cancel their ticket. */
export async function failToCancel(office: Office, person: ChatPerson): Promise<string> {
  await book(person, FLIGHT_AND_HOTEL);
  await office.sandboxFails("failed-undo", { on: ["flight.cancel"] });
  await person.click(/^Cancel booking/);
  await person.click(/^Confirm cancellation/);
  return (await office.tripOf(person)).id;
}

/** Their ticket is issued, but no answer comes, and no look-up can tell. */
export async function loseTrack(office: Office, person: ChatPerson): Promise<string> {
  const review = await choose(person);
  await office.sandboxFails("lost-reply");
  await office.sandboxFails("inconclusive", { untilCleared: true });
  await person.click(/^Confirm/, { on: review });
  for (let lookUps = 0; lookUps < 10; lookUps++) await office.skip(HOUR / 30);
  return (await office.tripOf(person)).id;
}

/** Raises the amount in a trip's recorded approval, as the database's owner could. Returns its step. */
export async function tamperWith(
  { engine: { db } }: Office,
  tripId: string,
  { rehash = false } = {},
): Promise<number> {
  const records = await loadRecords(db, tripId);
  const answer = records.find(({ entry }) => JSON.stringify(entry).includes('"step":"answered"'))!;
  answer.entry = JSON.parse(JSON.stringify(answer.entry).replaceAll('"amountMinorUnits":', "$&9"));
  let head = EMPTY_CHAIN;
  await db.$executeRaw`ALTER TABLE audit_record DISABLE TRIGGER USER`;
  for (const { seq, at, visibility, entry, hash } of records) {
    const again = [{ visibility: visibility as Visibility, entry }];
    head = rehash ? append(tripId, head, Date.parse(at), again).head : { seq, hash };
    await db.$executeRaw`UPDATE audit_record SET entry = ${JSON.stringify(entry)}::text::json, hash = ${head.hash}
      WHERE trip_id = ${tripId} AND seq = ${seq}::int`;
  }
  await db.$executeRaw`ALTER TABLE audit_record ENABLE TRIGGER USER`;
  await db.trip.update({ where: { id: tripId }, data: { auditHead: head.hash } });
  return answer.seq;
}
