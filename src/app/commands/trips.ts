import { InvalidArgumentError, Option, type Command } from "commander";
import { z } from "zod";
import type { TripReport, TripSummary } from "../../admin/trip-reports.js";
import { STATUSES, type Status } from "../../trip/statuses.js";
import { asAdmin, cancelIfSure, describeCancellation } from "../as-admin.js";
import { defineCommand, inert, print, Refusal, runCommand, table } from "../command.js";

export const tripsList = defineCommand({
  name: "trips list",
  input: z.object({ status: z.enum(STATUSES).optional(), limit: z.int().positive().optional() }),
  run: async ({ database }, filter) =>
    (await import("../../admin/trip-reports.js")).listTrips(database.prisma, filter),
});

export const tripsShow = defineCommand({
  name: "trips show",
  input: z.object({ id: z.string() }),
  async run({ database, nowMs }, { id }) {
    const { reportOn } = await import("../../admin/trip-reports.js");
    const report = await reportOn(
      database.prisma,
      id.toUpperCase().replace(/[^A-Z\d-]/g, ""),
      nowMs(),
    );
    if (!report)
      throw new Refusal(
        "no_such_trip",
        `There is no trip "${inert(id)}". "wayleave trips list" gives their ids.`,
      );
    return report;
  },
});

const settleSchema = z.discriminatedUnion("how", [
  z.object({ how: z.enum(["check", "none"]) }),
  z.object({ how: z.literal("attach"), orderId: z.string() }),
  z.object({ how: z.literal("refund"), amount: z.string(), confirmation: z.string().optional() }),
]);

export const tripsSettle = defineCommand({
  name: "trips settle",
  input: z.object({ id: z.string(), by: z.string(), request: settleSchema }),
  async run(context, { id, by, request }) {
    const { settleTrip } = await import("../../admin/settle-trip.js");
    const { id: tripId } = await tripsShow.run(context, { id });
    const { engine } = await asAdmin(context, by);
    const problem = await settleTrip(engine, tripId, by, request);
    if (problem) throw new Refusal("not_settled", problem);
    return tripsShow.run(context, { id: tripId });
  },
});

export const tripsCancel = defineCommand({
  name: "trips cancel",
  input: z.object({ id: z.string(), by: z.string(), yes: z.boolean() }),
  async run(context, { id, by: email, yes }) {
    const [{ requireTrip }, { tripCancellation }] = await Promise.all([
      import("../../engine/apply.js"),
      import("../../admin/cancel.js"),
    ]);
    const { id: tripId } = await tripsShow.run(context, { id });
    const { engine, by } = await asAdmin(context, email);
    return cancelIfSure(await tripCancellation(engine, await requireTrip(engine, tripId)), {
      by,
      yes,
    });
  },
});

type SettleFlags = {
  json?: boolean;
  by: string;
  check?: boolean;
  none?: boolean;
  attach?: string;
  refund?: string;
  order?: string;
};

const EXAMPLES = `
Examples:
  wayleave trips list --status awaiting_approval
  wayleave trips show WL-7K2Q9XMD
  wayleave trips cancel WL-7K2Q9XMD --by ada@example.com --yes
  wayleave trips settle WL-7K2Q9XMD --attach ord_0000A1 --by ada@example.com`;

export function register(program: Command): void {
  const trips = program
    .command("trips")
    .description("look up, cancel and settle trips")
    .addHelpText("afterAll", EXAMPLES);

  trips
    .command("list")
    .description("list trips, newest first")
    .addOption(new Option("--status <status>", "only trips with this status").choices(STATUSES))
    .option("--limit <n>", "only the newest n", count)
    .action(async (options: { json?: boolean; status?: Status; limit?: number }) => {
      const found = await runCommand(tripsList, { status: options.status, limit: options.limit });
      print(options, found, () => describeList(found));
    });

  trips
    .command("show")
    .description("show one trip's orders and every decision about it")
    .argument("<id>", "the id at the foot of the trip's messages")
    .action(async (id: string, options: { json?: boolean }) => {
      const report = await runCommand(tripsShow, { id });
      print(options, report, () => describeTrip(report));
    });

  trips
    .command("cancel")
    .description("cancel a trip for its traveller; it needs the same settings as serve")
    .argument("<id>")
    .requiredOption("--by <email>", "the admin whose word this is, for the audit")
    .option("--yes", "go ahead; without it, only the refund is shown")
    .action(async (id: string, flags: { json?: boolean; by: string; yes?: boolean }) => {
      const done = await runCommand(tripsCancel, { id, by: flags.by, yes: flags.yes ?? false });
      const whenDone = `A running server now cancels it. See: wayleave trips show ${inert(id)}`;
      print(flags, done, () => describeCancellation(done, whenDone));
    });

  trips
    .command("settle")
    .description("settle a trip that needs attention; it needs the same settings as serve")
    .argument("<id>")
    .requiredOption("--by <email>", "the admin whose word this is, for the audit")
    .option("--check", "look it up, or try the undo, once more")
    .option("--attach <order id>", "the order exists at the supplier, under this id")
    .option("--none", "the supplier has confirmed that there is no such order")
    .option("--refund <amount>", "it was cancelled by hand, and this much came back")
    .option("--order <confirmation>", "which order the refund is for, if there are two")
    .action(async (id: string, flags: SettleFlags, command: Command) => {
      const { check, none, attach, refund, order } = flags;
      const requests: z.infer<typeof settleSchema>[] = [];
      if (check) requests.push({ how: "check" });
      if (none) requests.push({ how: "none" });
      if (attach !== undefined) requests.push({ how: "attach", orderId: attach });
      if (refund !== undefined)
        requests.push({ how: "refund", amount: refund, confirmation: order });
      const [request] = requests;
      if (!request || requests.length > 1)
        return command.error("Give one of --check, --attach, --none and --refund.");
      const report = await runCommand(tripsSettle, { id, by: flags.by, request });
      print(flags, report, () => describeTrip(report));
    });
}

function count(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text))
    throw new InvalidArgumentError("Use a whole number above zero.");
  return Number(text);
}

function describeList(trips: TripSummary[]): string {
  if (trips.length === 0) return "No trips.";
  return table([
    ["Trip", "Status", "Traveller", "Route", "Starts"],
    ...trips.map(({ id, status, unchecked, traveller, route, startsOn }) => [
      id,
      unchecked ? `${status} (from a backup, not checked)` : status,
      traveller,
      route.join("-"),
      startsOn ?? "-",
    ]),
  ]);
}

function describeTrip(report: TripReport): string {
  const { orders, audit, deadline, unanswered } = report;
  const facts = [
    ["Trip", report.id],
    ["Status", report.unchecked ? `${report.status} (from a backup, not checked)` : report.status],
    ["Traveller", report.traveller],
    ["Route", `${report.route.join("-")} ${report.startsOn ?? ""}`],
    ...(deadline ? [["Waiting for", `${report.waitingFor.join(", ")} until ${deadline}`]] : []),
    ...orders.map(({ kind, supplier, status, confirmation, charged }) => [
      kind === "flight" ? "Flight" : "Hotel",
      `${confirmation} at ${supplier}, ${status}, charged ${charged.amount} ${charged.currency}`,
    ]),
    ...report.strays.map(({ supplier, status, confirmation, charged }) => [
      "Stray order",
      `${confirmation} at ${supplier}, ${status}, charged ${charged.amount} ${charged.currency}`,
    ]),
    ...(unanswered ? [["Unanswered", `supplier call with reference ${unanswered}`]] : []),
    [
      "Audit chain",
      `${audit.records} records, ${audit.intact ? "intact" : "BROKEN"}, head ${audit.head}`,
    ],
  ];
  const story = report.story.map(({ at, line }) => `${at.slice(0, 19)}Z  ${inert(line)}`);
  return [table(facts), "", ...story].join("\n");
}
