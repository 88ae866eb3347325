import { InvalidArgumentError, type Command } from "commander";
import { inert, table } from "../../../admin/plain-text.js";
import type { applyPolicy } from "../../../admin/policy.js";
import { Refusal } from "../../../admin/refusal.js";
import type { Policy } from "../../../policy/policy.js";
import { formatMoney, toDecimal } from "../../../travel/money.js";
import { runOperation } from "../../operations/operations.js";
import { note, print, printJson, withProgress, type JsonFlag } from "../../terminal.js";
import { dateArgument } from "../arguments.js";
import { checkReport, counted, replayReport, ruleCount } from "./report-text.js";

const date = dateArgument("Write the date like 2026-09-15.");

type Signed = JsonFlag & { by?: string; note?: string; replaces?: string };

const MOST_PROBLEMS_SHOWN = 30;
const EXAMPLES = `
Examples:
  wayleave policy show --starter > policy.yaml
  wayleave policy check policy.yaml
  wayleave policy check policy.yaml --directory
  wayleave policy replay policy.yaml
  wayleave policy apply policy.yaml --by ada@example.com --note "Hotels up to 400"
  wayleave policy versions
  wayleave policy show 3
  wayleave policy rollback 3 --by ada@example.com
  wayleave policy schema > policy.schema.json
  wayleave policy load-rates eurofxref-daily.xml
  wayleave policy lodging-rate gsa.csv --place "Boston, MA" --date 2026-09-15`;

export function register(program: Command): void {
  const policy = program
    .command("policy")
    .description("check, try and apply the travel policy")
    .addHelpText("afterAll", EXAMPLES);
  const withFile = (name: string, description: string, file = "the policy, in YAML"): Command =>
    policy.command(name).description(description).argument("<file>", file);

  const signed = (command: Command): Command =>
    command
      .option("--by <who>", "the author to record: an email address or a name")
      .option("--note <text>", "why, for the list of versions")
      .option("--replaces <version>", "refuse unless this version is still the current one");

  withFile("check", "validate a policy, run its examples, and warn of rules that do nothing")
    .option("--directory", "also warn of groups that match nobody, which opens the database")
    .action(check);
  withFile("replay", "compare a draft with the current policy, on past trips").action(replay);
  signed(withFile("apply", "check a policy and make it the current one")).action(apply);
  signed(policy.command("rollback"))
    .description("bring an earlier version back, as a new one")
    .argument("<number>", "from `policy versions`, or 0 for the starter policy", versionNumber)
    .action(rollBack);
  policy
    .command("show")
    .description("print the current policy, or an earlier version")
    .argument("[version]", "its number or its digest")
    .option("--starter", "print the starter policy, to begin your own from")
    .action(show);
  policy
    .command("versions")
    .description("list the versions applied, newest first")
    .action(versions);
  policy.command("schema").description("print the JSON Schema, for editors").action(schema);
  withFile("lodging-rate", "look up one night in a per-diem table", "GSA's file, or your own table")
    .requiredOption("--place <place>", `a town, a county or an airport, such as "Boston, MA"`)
    .requiredOption("--date <date>", "the night, such as 2026-09-15", date)
    .action(lodgingRate);
  withFile("load-rates", "load the ECB's exchange rates by hand", "its daily XML or CSV").action(
    loadRates,
  );
}

function versionNumber(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give the number that `wayleave policy versions` shows.");
}

function warn(warnings: string[]): void {
  for (const warning of warnings) note(`Warning: ${inert(warning)}`);
}

/** If the policy fails its check, this prints the problems, sets the exit status and returns null. */
async function readPolicy(file: string, flags: JsonFlag, { needsExamples = true } = {}) {
  const result = await (await import("./files.js")).checkPolicyFile(file);
  if (result.kind === "passed") return result;
  const { problems, examples, compiled } = result;
  for (const { line, message } of problems.slice(0, MOST_PROBLEMS_SHOWN)) {
    note(`${file}:${line}: ${message}`);
  }
  note(`${counted(problems.length, "problem")}. The policy cannot be applied as it is.`);
  if (compiled && !needsExamples) return { policy: compiled.policy, examples, compiled };
  const { adviceLines, adviceOn } = await import("../../../policy/advice/advice.js");
  if (compiled) warn(adviceLines(adviceOn(compiled, null)));
  if (flags.json) printJson({ ok: false, problems, examples });
  process.exitCode = 1;
  return null;
}

function draftOf({ source: { yaml, tables } }: Policy) {
  return { yaml, tables };
}

async function check(file: string, flags: JsonFlag & { directory?: boolean }): Promise<void> {
  const result = await readPolicy(file, flags);
  if (!result) return;
  const { policy, examples, compiled } = result;
  const { adviceLines, adviceOn, needsDirectory } =
    await import("../../../policy/advice/advice.js");
  const directory = flags.directory
    ? await runOperation("policy directory", { yaml: policy.source.yaml })
    : null;
  const { policyWarnings } = await import("../../../policy/compile/warnings.js");
  // Whether the ECB's rates are loaded is for `doctor` to say.
  const exchange = { ...policy.exchange, ecb: null };
  const warnings = [
    ...policyWarnings({ ...policy, exchange }, null, Date.now()),
    ...adviceLines(adviceOn(compiled, directory)),
  ];
  const { name, version } = policy;
  const rules = ruleCount(policy);
  const summary = { ok: true, name, version, rules, problems: [], examples, warnings };
  print(
    flags,
    summary,
    () =>
      checkReport(policy, examples) +
      (!directory && needsDirectory(compiled)
        ? "\nAdd --directory to see whether its groups match anybody."
        : ""),
  );
  warn(warnings);
}

async function apply(file: string, flags: Signed): Promise<void> {
  const result = await readPolicy(file, flags);
  if (!result) return;
  const { by, note: why, replaces } = flags;
  report(
    flags,
    await runOperation("policy apply", { ...draftOf(result.policy), by, note: why, replaces }),
  );
}

async function rollBack(number: number, flags: Signed): Promise<void> {
  const { by, note: why, replaces } = flags;
  report(flags, await runOperation("policy rollback", { number, by, note: why, replaces }));
}

function report(flags: JsonFlag, applied: Awaited<ReturnType<typeof applyPolicy>>): void {
  const policy = `${inert(applied.name)}, version ${applied.version},`;
  // A file can be older than an edit made in the console, which it must not undo unseen.
  const changes = applied.alterations.map(({ title, before, after }) => {
    const [was, now] = [before && ` Was: ${before}`, after && ` Now: ${after}`];
    return `  ${inert(`${title}.${was}${now}`)}`;
  });
  print(flags, applied, () =>
    applied.changed
      ? [`${policy} is now the policy. ${waitingLine(applied.waiting)}`, ...changes].join("\n")
      : `${policy} is already the policy.`,
  );
  warn(applied.warnings);
}

function waitingLine(requests: number): string {
  return requests === 1
    ? "1 waiting request keeps the policy that it was made under."
    : `${requests} waiting requests keep the policy that they were made under.`;
}

async function replay(file: string, flags: JsonFlag): Promise<void> {
  const result = await readPolicy(file, flags, { needsExamples: false });
  if (!result) return;
  const replayed = await withProgress("Replaying", () =>
    runOperation("policy replay", draftOf(result.policy)),
  );
  print(flags, replayed, replayReport);
}

async function show(
  version: string | undefined,
  flags: JsonFlag & { starter?: boolean },
): Promise<void> {
  const starter = flags.starter && (await import("../../../policy/starter.js")).starterPolicy();
  const shown = starter
    ? { name: starter.name, version: starter.version, yaml: starter.source.yaml, warnings: [] }
    : await runOperation("policy show", { version });
  print(flags, shown, () => shown.yaml.replace(/\n$/, ""));
  warn(shown.warnings);
}

async function versions(flags: JsonFlag): Promise<void> {
  const applied = await runOperation("policy versions");
  const rows = applied.map(({ number, version, appliedAt, name, author, note: why, restores }) => {
    const rollback = restores !== null && `Rolled back to ${restores || "the starter policy"}.`;
    return [number, version, appliedAt, name, author, [rollback, why].filter(Boolean).join(" ")];
  });
  print(flags, applied, () =>
    rows.length > 0
      ? table([["No.", "Version", "Applied", "Name", "By", "Note"], ...rows])
      : "None yet: the starter policy holds.",
  );
}

async function schema(flags: JsonFlag): Promise<void> {
  const jsonSchema = (await import("../../../policy/schema/schema.js")).policyJsonSchema();
  print(flags, jsonSchema, () => JSON.stringify(jsonSchema, null, 2));
}

async function lodgingRate(
  file: string,
  flags: JsonFlag & { place: string; date: string },
): Promise<void> {
  const { inFile, readTableFile } = await import("./files.js");
  const { perDiemIn } = await import("../../../policy/per-diem/rates.js");
  const { townLabel, townNamed } = await import("../../../policy/per-diem/towns.js");
  const rates = await readTableFile(file);
  const town = await inFile("--place", async () => townNamed(flags.place, [rates]));
  const found = perDiemIn([rates], town, flags.date);
  if ("missing" in found) {
    const { cause } = found.missing;
    const covers = rates.covers ? `, which covers ${rates.covers.from} to ${rates.covers.to},` : "";
    const why =
      cause === "per_diem_date"
        ? `the table${covers} has no rate for the night of ${flags.date}. Use the table for that year.`
        : `the table has no rate for ${townLabel(town)}.`;
    throw new Refusal(cause, `Cannot verify: ${why}`);
  }
  const { lodging, meals, area } = found;
  const answer = {
    amount: toDecimal(lodging),
    currency: lodging.currency,
    meals: meals && toDecimal(meals),
    place: townLabel(town),
    listedAs: area.name,
  };
  const source = area.name === null ? "the standard rate" : `the rate for ${area.name}`;
  print(flags, answer, () =>
    inert(`${formatMoney(lodging, "en")} in ${answer.place} on ${flags.date}: ${source}.`),
  );
}

async function loadRates(file: string, flags: JsonFlag): Promise<void> {
  const { inFile, readUpTo } = await import("./files.js");
  const { MAX_RATES_BYTES, readEcbRates } = await import("../../../policy/evaluate/ecb-file.js");
  const rates = await inFile(file, async () =>
    readEcbRates(await readUpTo(file, MAX_RATES_BYTES), Date.now()),
  );
  const loaded = await runOperation("policy load-rates", rates);
  print(flags, loaded, () => `Loaded ${counted(loaded.currencies, "rate")} of ${loaded.date}.`);
  warn(loaded.warnings);
}
