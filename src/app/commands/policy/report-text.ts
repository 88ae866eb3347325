// What the policy commands print for people.
import type { ExampleResult } from "../../../policy/examples/check.js";
import type { Policy } from "../../../policy/policy.js";
import type { Change, Replay, Tally } from "../../../policy/replay.js";
import { formatMoney, type Money } from "../../../travel/money.js";
import { inert, table } from "../../../admin/plain-text.js";

const MOST_TRIPS_LISTED = 20;

const HEADINGS: [Change, string][] = [
  ["blocked", "Would have been blocked"],
  ["needs_approval", "Would have needed approval"],
  ["other_approvers", "Would have gone to other approvers"],
  ["no_approval", "Would not have needed approval"],
];

export function counted(count: number, thing: string): string {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}

export function ruleCount({ company, groups }: Policy): number {
  return [company, ...groups].flatMap(({ rules }) => rules).length;
}

export function checkReport(policy: Policy, examples: ExampleResult[]): string {
  const size = `${counted(ruleCount(policy), "rule")}, ${counted(policy.groups.length, "group")}`;
  return [
    `${inert(policy.name)}, version ${policy.version}: ${size}.`,
    ...examples.map(({ name }) => `  ok  ${inert(name)}`),
    examples.length === 0
      ? `The policy is valid. Add "examples" to see what it does before it is applied.`
      : `The policy is valid, and ${counted(examples.length, "example")} passed.`,
  ].join("\n");
}

function tallyTable(heading: string, tallies: Tally[]): string[] {
  if (tallies.length === 0) return [];
  const rows = tallies.map(({ name, before, after }) => [name, before, after]);
  return [table([[heading, "Current policy", "With the draft"], ...rows])];
}

function spendReport({ spend }: Replay): string[] {
  if (spend.paid.length === 0) return [];
  const change = (differences: Money[]): string =>
    differences
      .filter(({ amountMinorUnits }) => amountMinorUnits !== 0)
      .map(({ amountMinorUnits, currency }) => {
        const size = formatMoney({ amountMinorUnits: Math.abs(amountMinorUnits), currency }, "en");
        return `${size} ${amountMinorUnits < 0 ? "less" : "more"}`;
      })
      .join(", ") || "no difference";
  const lines = [
    `Booked: ${spend.paid.map((sum) => formatMoney(sum, "en")).join(", ")}. The draft against the current policy, had the cheapest compliant offer been taken`,
    `  for every booking: ${change(spend.cheapestEverywhere)}`,
    `  only for bookings outside the policy: ${change(spend.cheapestWhereNeeded)}`,
  ];
  if (spend.withoutCompliantOffer > 0) {
    lines.push(
      `  ${counted(spend.withoutCompliantOffer, "booking")} had no offer that the draft allows.`,
    );
  }
  return [lines.join("\n")];
}

export function replayReport(replay: Replay): string {
  if (replay.trips === 0) return "No trip has been booked or put to an approver yet.";
  const sections = HEADINGS.flatMap(([kind, heading]) => {
    const trips = replay.changes.filter(({ change }) => change === kind);
    if (trips.length === 0) return [];
    const lines = trips
      .slice(0, MOST_TRIPS_LISTED)
      .flatMap(({ id, traveller, approvers, reasons }) => [
        inert(`  ${id}  ${traveller}${approvers.length > 0 ? `  (${approvers.join("; ")})` : ""}`),
        ...reasons.map((reason) => inert(`    ${reason}`)),
      ]);
    const more = trips.length - MOST_TRIPS_LISTED;
    if (more > 0) lines.push(`  and ${more} more, which --json lists`);
    return [[`${heading}: ${trips.length}`, ...lines].join("\n")];
  });
  return [
    `Compared with the current policy, version ${replay.version} changes ${replay.changes.length} of ${counted(replay.trips, "past trip")}.`,
    ...sections,
    ...tallyTable("Rule broken", replay.byRule),
    ...tallyTable("Approver asked", replay.byApprover),
    ...spendReport(replay),
  ].join("\n\n");
}
