// Marks an approver as away, so that their requests go to a delegate.
import { openPeople } from "../store/people/lookups.js";
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { timeZoneOf } from "../delivery/accounts.js";
import { absenceWrites } from "../engine/approvals/move-requests.js";
import type { Engine } from "../engine/engine.js";
import { loadPerson, personByEmail, type Person } from "../store/people/people.js";
import { preferencesOf } from "../store/people/preferences.js";
import { addDays, instantMsOf, localDateAt } from "../travel/dates.js";
import { operation, type StorageContext } from "./operation.js";
import { inert } from "./plain-text.js";
import { Refusal } from "./refusal.js";

const absenceSchema = z.object({
  from: z.iso.date().optional(),
  until: z.iso.date(),
  delegate: z.string().nullish(),
});
export type AbsenceRequest = z.infer<typeof absenceSchema>;

export const awaySchema = z.object({
  email: z.string(),
  away: z
    .object({
      from: z.iso.date(),
      until: z.iso.date(),
      timeZone: z.string(),
      delegate: z.string().nullable().describe("An email. With none, their manager stands in."),
    })
    .nullable()
    .describe("Null if they are not away, and not going to be."),
});
export type Away = z.infer<typeof awaySchema>;

export async function awayOf(
  engine: Engine,
  { id, email }: Pick<Person, "id" | "email">,
): Promise<Away> {
  const { absence } = await preferencesOf(engine.db, id);
  if (!absence || absence.untilMs <= engine.nowMs()) return { email, away: null };
  const { fromMs, untilMs, delegateId } = absence;
  const timeZone = await timeZoneOf(engine, [id]);
  const delegate = delegateId && (await loadPerson(engine.db, delegateId)).email;
  const [from, until] = [localDateAt(fromMs, timeZone), localDateAt(untilMs - 1, timeZone)];
  return { email, away: { from, until, timeZone, delegate } };
}

/** A null `absence` marks them as back. */
export const setAway = operation(
  z.object({
    email: z.string(),
    absence: absenceSchema.nullable(),
    companyZone: z.string().default("UTC"),
  }),
  async (context, { email, absence, companyZone }): Promise<Away> => {
    const { database, queue, nowMs } = context;
    const person = await activePerson(context, email);
    const delegate = absence?.delegate ? await activePerson(context, absence.delegate) : null;
    if (delegate?.id === person.id)
      throw new Refusal("own_delegate", "Nobody can be their own delegate. Name somebody else.");
    const timeZone = await timeZoneOf(
      { people: openPeople(database.prisma), company: { timeZone: companyZone } },
      [person.id],
    );
    const today = localDateAt(nowMs(), timeZone);
    const from = absence?.from ?? today;
    if (absence && (absence.until < from || absence.until < today)) {
      throw new Refusal(
        "bad_dates",
        "The last day away is before the first, or has passed. Give a later day.",
      );
    }
    // An HR system writes "until further notice" as 9999-12-31, which has no day after it.
    if (absence && (from < "2000" || absence.until >= "2100"))
      throw new Refusal("bad_dates", "Give days in the years 2000 to 2099.");
    const startOf = (date: string): number => instantMsOf(`${date}T00:00`, timeZone);
    const span = absence && {
      fromMs: startOf(from),
      untilMs: startOf(addDays(absence.until, 1)),
      delegateId: delegate?.id ?? null,
    };
    const { also, jobs = [] } = absenceWrites({ newId: randomUUID, nowMs }, person.id, span);
    await database.prisma.$transaction(async (tx) => {
      await also?.(tx);
      await queue.add(tx, jobs);
    });
    queue.wake(["timer"]);
    return {
      email: person.email,
      away: absence && { from, until: absence.until, timeZone, delegate: delegate?.email ?? null },
    };
  },
);

async function activePerson({ database }: StorageContext, email: string): Promise<Person> {
  const person = await personByEmail(database.prisma, [email.trim().toLowerCase()]);
  if (person?.active) return person;
  throw new Refusal(
    "no_such_person",
    `Nobody active has the address ${inert(email)}. "wayleave people list" shows who does.`,
  );
}
