import type { Command } from "commander";
import { table } from "../../../admin/plain-text.js";
import { Refusal } from "../../../admin/refusal.js";
import type { WebhookFailures } from "../../../admin/webhooks/operations.js";
import { runOperation } from "../../operations/operations.js";
import { print, type JsonFlag } from "../../terminal.js";

type AllFlags = JsonFlag & { all?: boolean };

const HELP = `
Events go to WAYLEAVE_WEBHOOK_URL, signed with WAYLEAVE_WEBHOOK_SECRET.

Examples:
  wayleave webhooks test
  wayleave webhooks failures
  wayleave webhooks resend --all
  wayleave webhooks discard msg_0f8fad5bd9cb469fa16570867728950e`;

const counted = (events: number): string => (events === 1 ? "1 event" : `${events} events`);

export function register(program: Command): void {
  const webhooks = program
    .command("webhooks")
    .description("test the webhooks' receiver, and resend what it did not take")
    .addHelpText("afterAll", HELP);

  webhooks
    .command("test")
    .description("send a webhook.test event now, and say how the receiver answered")
    .action(async (flags: JsonFlag) => {
      const result = await runOperation("webhooks test");
      if (!result.delivered) throw new Refusal("not_delivered", `${result.why} ${result.fix}`);
      print(flags, result, () => "The receiver took the test event.");
    });

  webhooks
    .command("failures")
    .description("list the events that are being retried or were given up on, oldest first")
    .action(async (flags: JsonFlag) => {
      print(flags, await runOperation("webhooks failures", {}), describeFailures);
    });

  webhooks
    .command("resend [id]")
    .description("send an event again, with all its retries")
    .option("--all", "every event that has not been delivered")
    .action(async (id: string | undefined, flags: AllFlags, command: Command) => {
      const done = await runOperation("webhooks resend", which(id, flags, command));
      print(flags, done, ({ events }) =>
        events > 0
          ? `A running server now sends ${counted(events)}. See: wayleave webhooks failures`
          : "There is nothing to resend.",
      );
    });

  webhooks
    .command("discard [id]")
    .description("delete an event, so that it is never sent")
    .option("--all", "every event that has failed")
    .action(async (id: string | undefined, flags: AllFlags, command: Command) => {
      const done = await runOperation("webhooks discard", which(id, flags, command));
      print(flags, done, ({ events }) => `Discarded ${counted(events)}.`);
    });
}

function which(
  id: string | undefined,
  { all }: AllFlags,
  command: Command,
): { id: string } | { all: true } {
  if ((id === undefined) === !all) return command.error("Give either an event's id or --all.");
  return id === undefined ? { all: true } : { id };
}

function describeFailures({ sending, waiting, problem, failures }: WebhookFailures): string {
  const rows = failures.map(({ id, type, tripId, attempts, state, nextAttemptAt, why }) => [
    id,
    type,
    tripId ?? "-",
    String(attempts),
    nextAttemptAt ? `${nextAttemptAt.slice(0, 19)}Z` : state.replace("_", " "),
    why,
  ]);
  return [
    rows.length > 0
      ? table([["Event", "Type", "Trip", "Tries", "Next try", "Why"], ...rows])
      : "No event has failed.",
    waiting > 0 && `Not tried yet: ${counted(waiting)}.`,
    problem && `${problem.found} ${problem.fix}`,
    sending === "off" && "Webhooks are off, since WAYLEAVE_WEBHOOK_URL is not set.",
  ]
    .filter(Boolean)
    .join("\n");
}
