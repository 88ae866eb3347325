import { Option, type Command } from "commander";
import type { CancelResult } from "../../admin/trips/cancel.js";
import { inert, table } from "../../admin/plain-text.js";
import type { TripReport, TripSummary } from "../../admin/reports/trip-shapes.js";
import type { TypedSettlement } from "../../admin/trips/operations.js";
import { STATUSES, type Status } from "../../trip/statuses.js";
import { labelFromName } from "../../policy/schema/values.js";
import { runOperation } from "../operations/operations.js";
import { print, type JsonFlag } from "../terminal.js";
import { wholeNumber } from "./arguments.js";

const count = wholeNumber(1, 999_999_999, "Use a whole number above zero.");

export type AdminFlags = JsonFlag & { by: string };

type SettleFlags = AdminFlags & {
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
      print(options, await runOperation("trips list", options), describeList);
    });

  trips
    .command("show")
    .description("show one trip's orders and every decision about it")
    .argument("<id>", "the id at the foot of the trip's messages")
    .action(async (id: string, options: JsonFlag) => {
      print(options, await runOperation("trips show", { id }), describeTrip);
    });

  actionByAdmin(trips, "cancel <id>", "cancel a trip for its traveller")
    .option("--yes", "go ahead; without it, only the refund is shown")
    .action(async (id: string, flags: AdminFlags & { yes?: boolean }) => {
      const done = await runOperation("trips cancel", { ...flags, id });
      const whenDone = `A running server now cancels it. See: wayleave trips show ${inert(id)}`;
      print(flags, done, () => describeCancellation(done, whenDone));
    });

  actionByAdmin(trips, "settle <id>", "settle a trip that needs attention")
    .option("--check", "look it up, or try the undo, once more")
    .option("--attach <order id>", "the order exists at the supplier, under this id")
    .option("--none", "the supplier has confirmed that there is no such order")
    .option("--refund <amount>", "it was cancelled by hand, and this much came back")
    .option("--order <confirmation>", "which order the refund is for, if there are two")
    .action(async (id: string, flags: SettleFlags, command: Command) => {
      const { check, none, attach, refund, order } = flags;
      const requests: TypedSettlement[] = [];
      if (check) requests.push({ how: "check" });
      if (none) requests.push({ how: "none" });
      if (attach !== undefined) requests.push({ how: "attach", orderId: attach });
      if (refund !== undefined)
        requests.push({ how: "refund", amount: refund, confirmation: order });
      const [request] = requests;
      if (!request || requests.length > 1)
        return command.error("Give one of --check, --attach, --none and --refund.");
      const report = await runOperation("trips settle", { id, by: flags.by, request });
      const next = `A running server now checks it again, and it needs attention unless that settles it. See: wayleave trips show ${report.id}`;
      print(flags, report, () => (check ? next : describeTrip(report)));
    });
}

export function actionByAdmin(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(`${description}; it needs the same settings as serve`)
    .requiredOption("--by <email>", "the admin whose word this is, for the audit");
}

export function describeCancellation({ terms, cancelled }: CancelResult, whenDone: string): string {
  return [
    ...(terms.length > 0 ? terms.map(inert) : ["Nothing has been paid for it."]),
    cancelled ? whenDone : "Nothing was cancelled. To go ahead, add --yes.",
  ].join("\n");
}

function describeStatus({ status, unchecked, trouble }: TripSummary): string {
  const caveat = unchecked ? "from a backup, not checked" : trouble;
  return caveat ? `${status} (${caveat})` : status;
}

function describeList(trips: TripSummary[]): string {
  if (trips.length === 0) return "No trips.";
  return table([
    ["Trip", "Status", "Traveller", "Route", "Starts"],
    ...trips.map((trip) => [
      trip.id,
      describeStatus(trip),
      trip.traveller,
      trip.route.join("-"),
      trip.startsOn ?? "-",
    ]),
  ]);
}

function describeTrip(report: TripReport): string {
  const { orders, audit, deadline, unanswered } = report;
  const facts = [
    ["Trip", report.id],
    ["Status", describeStatus(report)],
    ["Traveller", report.traveller],
    ["Route", `${report.route.join("-")} ${report.startsOn ?? ""}`],
    ...(deadline ? [["Waiting for", `${report.waitingFor.join(", ")} until ${deadline}`]] : []),
    ...orders.map(({ kind, supplier, status, confirmation, charged }) => [
      labelFromName(kind).en,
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
