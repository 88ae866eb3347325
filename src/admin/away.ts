// Marks an approver as away, so that their requests go to a delegate.
import { openPeople } from "../store/people/lookups.js";
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { timeZoneOf } from "../delivery/accounts.js";
import { absenceWrites } from "../engine/approvals/move-requests.js";
import { personByEmail, type Person } from "../store/people/people.js";
import { addDays, instantMsOf, localDateAt } from "../travel/dates.js";
import { operation, type StorageContext } from "./operation.js";
import { inert } from "./plain-text.js";
import { Refusal } from "./refusal.js";

const absenceSchema = z.object({
  from: z.iso.date().optional(),
  until: z.iso.date(),
  delegate: z.string().optional(),
});
export type AbsenceRequest = z.infer<typeof absenceSchema>;

/** A null `absence` marks them as back. */
export const setAway = operation(
  z.object({
    email: z.string(),
    absence: absenceSchema.nullable(),
    companyZone: z.string().default("UTC"),
  }),
  async (context, { email, absence, companyZone }) => {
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
        "--until is before the first day away, or has passed. Give a later day.",
      );
    }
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
