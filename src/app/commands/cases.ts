import type { Command } from "commander";
import { z } from "zod";
import type { CaseRequest } from "../../admin/settle-case.js";
import type { Engine } from "../../engine/engine.js";
import type { AdminCase } from "../../store/trips/cases.js";
import { formatMoney } from "../../travel/money.js";
import { asAdmin, cancelIfSure, describeCancellation } from "../as-admin.js";
import { defineCommand, inert, print, Refusal, runCommand, table } from "../command.js";

const settling = () => import("../../admin/settle-case.js");

async function caseIn(engine: Engine, id: string): Promise<AdminCase> {
  const open = await (await settling()).caseNamed(engine, id);
  if (open) return open;
  throw new Refusal(
    "no_such_case",
    `There is no open case "${inert(id)}". See: wayleave cases list`,
  );
}

export const casesList = defineCommand({
  name: "cases list",
  input: z.object({}),
  async run({ database, nowMs }) {
    const { openCases } = await import("../../store/trips/cases.js");
    return (await openCases(database.prisma, nowMs())).map((open) => ({
      id: open.id,
      kind: open.kind,
      tripId: open.tripId,
      since: open.openedAt.toISOString(),
      order: open.kind === "stray_order" ? open.body.state : null,
    }));
  },
});

export const casesSettle = defineCommand({
  name: "cases settle",
  input: z.object({ id: z.string(), by: z.string(), request: z.unknown() }),
  async run(context, { id, by: email, request }) {
    const { caseRequestSchema } = await import("../../console/cases.js");
    const { engine, by } = await asAdmin(context, email);
    const [open, parsed] = [await caseIn(engine, id), caseRequestSchema.safeParse(request)];
    const problem = parsed.success
      ? await (await settling()).settleCase(engine, open, by, parsed.data)
      : "Give a trip's id, such as WL-7K2Q9XMD.";
    if (problem) throw new Refusal("not_settled", problem);
    return { closed: open.id };
  },
});

export const casesCancel = defineCommand({
  name: "cases cancel",
  input: z.object({ id: z.string(), by: z.string(), yes: z.boolean() }),
  async run(context, { id, by: email, yes }) {
    const { caseCancellation } = await import("../../console/cases.js");
    const { engine, by } = await asAdmin(context, email);
    return cancelIfSure(await caseCancellation(engine, await caseIn(engine, id)), { by, yes });
  },
});

type Flags = { json?: boolean; by: string };

const HELP = `
A case is an order that no trip accounts for, or the booking of someone who has left.
Trips that are stuck are listed by: wayleave trips list --status needs_attention

Examples:
  wayleave cases list
  wayleave cases settle duffel:ord_0000A1 --attach WL-7K2Q9XMD --by ada@example.com
  wayleave cases cancel WL-7K2Q9XMD --by ada@example.com --yes`;

export function register(program: Command): void {
  const cases = program
    .command("cases")
    .description("decide on stray orders and leavers' bookings")
    .addHelpText("afterAll", HELP);
  const acting = (name: string, description: string): Command =>
    cases
      .command(name)
      .description(`${description}; it needs the same settings as serve`)
      .argument("<case>")
      .requiredOption("--by <email>", "the admin whose word this is, for the audit");

  cases
    .command("list")
    .description("list the open cases, oldest first")
    .action(async (flags: Omit<Flags, "by">) => {
      const open = await runCommand(casesList, {});
      const rows = open.map(({ id, tripId, order }) => [
        id,
        tripId ?? "-",
        order
          ? `stray order ${order.confirmation}, ${order.status}, charged ${formatMoney(order.charged, "en")}`
          : "its traveller has left",
      ]);
      print(flags, open, () =>
        rows.length > 0 ? table([["Case", "Trip", "What"], ...rows]) : "No case is open.",
      );
    });

  acting("settle", "close a case without cancelling anything")
    .option("--attach <trip>", "the order is this trip's, which then counts as booked")
    .option("--check", "it was cancelled at the supplier: read it again")
    .option("--keep", "leave it paid for")
    .action(
      async (
        id: string,
        flags: Flags & { attach?: string; check?: boolean; keep?: boolean },
        command: Command,
      ) => {
        const requests: CaseRequest[] = [];
        if (flags.attach !== undefined) requests.push({ how: "attach", tripId: flags.attach });
        if (flags.check) requests.push({ how: "check" });
        if (flags.keep) requests.push({ how: "keep" });
        if (requests.length !== 1)
          return command.error("Give one of --attach, --check and --keep.");
        const done = await runCommand(casesSettle, { id, by: flags.by, request: requests[0] });
        print(flags, done, () => `Case ${inert(done.closed)} is closed.`);
      },
    );

  acting("cancel", "cancel the order or the leaver's trip")
    .option("--yes", "go ahead; without it, only the refund is shown")
    .action(async (id: string, flags: Flags & { yes?: boolean }) => {
      const done = await runCommand(casesCancel, { id, by: flags.by, yes: flags.yes ?? false });
      print(flags, done, () => describeCancellation(done, "The case closes once it is cancelled."));
    });
}
