import type { Command } from "commander";
import type { AbsenceRequest } from "../../admin/away.js";
import { runOperation } from "../operations/operations.js";
import { readCompanySettings } from "../settings/company.js";
import { print, type JsonFlag } from "../terminal.js";
import { dateArgument } from "./arguments.js";

const date = dateArgument("Use a date such as 2027-03-19.");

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
    absence: AbsenceRequest | null,
    options: JsonFlag,
  ): Promise<void> => {
    const companyZone = readCompanySettings(process.env).timeZone;
    const saved = await runOperation("away set", { email, absence, companyZone });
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
    .action((email: string, { json, ...absence }: AbsenceRequest & JsonFlag) =>
      save(email, absence, { json }),
    );
  away
    .command("clear")
    .description("send new requests to them again")
    .argument("<email>")
    .action((email: string, options: JsonFlag) => save(email, null, options));
}
