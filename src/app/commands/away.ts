import { randomUUID } from "node:crypto";
import { InvalidArgumentError, type Command } from "commander";
import { z } from "zod";
import {
  defineCommand,
  inert,
  print,
  Refusal,
  runCommand,
  type CommandContext,
} from "../command.js";

const absenceSchema = z.object({
  from: z.iso.date().optional(),
  until: z.iso.date(),
  delegate: z.string().optional(),
});

export const awaySet = defineCommand({
  name: "away set",
  input: z.object({ email: z.string(), absence: absenceSchema.nullable() }),
  async run(context, { email, absence }) {
    const [{ absenceWrites }, { timeZoneOf }, { addDays, instantMsOf, localDateAt }] =
      await Promise.all([
        import("../../engine/approvals/move-requests.js"),
        import("../../delivery/accounts.js"),
        import("../../travel/dates.js"),
      ]);
    const { database, queue, nowMs } = context;
    const person = await listed(context, email);
    const delegate = absence?.delegate ? await listed(context, absence.delegate) : null;
    if (delegate?.id === person.id)
      throw new Refusal("own_delegate", "Nobody can be their own delegate. Name somebody else.");
    const timeZone = await timeZoneOf({ db: database.prisma }, [person.id]);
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
});

async function listed(
  { database }: CommandContext,
  email: string,
): Promise<{ id: string; email: string }> {
  const { personByEmail } = await import("../../store/people/people.js");
  const person = await personByEmail(database.prisma, [email.trim().toLowerCase()]);
  if (person?.active) return person;
  throw new Refusal(
    "no_such_person",
    `Nobody active has the address ${inert(email)}. "wayleave people list" shows who does.`,
  );
}

const EXAMPLES = `
Examples:
  wayleave away set max@example.com --until 2027-03-19 --delegate lena@example.com
  wayleave away clear max@example.com`;

export function register(program: Command): void {
  const away = program
    .command("away")
    .description("mark an approver as away, or as back")
    .addHelpText("afterAll", EXAMPLES);
  const save = async (
    email: string,
    absence: z.infer<typeof absenceSchema> | null,
    options: { json?: boolean },
  ): Promise<void> => {
    const saved = await runCommand(awaySet, { email, absence });
    print(options, saved, () =>
      saved.away
        ? `${saved.email} is away from ${saved.away.from} to ${saved.away.until} (${saved.away.timeZone}). Requests go to ${saved.away.delegate ?? "their manager"}.`
        : `${saved.email} is not away.`,
    );
  };
  away
    .command("set")
    .description("send their waiting and new requests to a delegate")
    .argument("<email>")
    .option("--from <date>", "the first day away; today if left out", date)
    .requiredOption("--until <date>", "the last day away", date)
    .option("--delegate <email>", "their own manager if left out")
    .action(
      (email: string, { json, ...absence }: z.infer<typeof absenceSchema> & { json?: boolean }) =>
        save(email, absence, { json }),
    );
  away
    .command("clear")
    .description("send new requests to them again")
    .argument("<email>")
    .action((email: string, options: { json?: boolean }) => save(email, null, options));
}

function date(text: string): string {
  if (!z.iso.date().safeParse(text).success)
    throw new InvalidArgumentError("Use a date such as 2027-03-19.");
  return text;
}
