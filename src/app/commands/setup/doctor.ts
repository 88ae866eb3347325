import type { Command } from "commander";
import { inert } from "../../../admin/plain-text.js";
import type { Check } from "../../doctor/check.js";
import { runOperation } from "../../operations/operations.js";
import { print } from "../../terminal.js";

const HELP = `
It posts and books nothing, and prints no secret. Like any start, it creates or migrates the
database. It exits with 1 if a check fails.

Examples:
  wayleave doctor
  wayleave doctor --json`;

export function register(program: Command): void {
  program
    .command("doctor")
    .description("check every setting and connection, and say how to fix what fails")
    .addHelpText("after", HELP)
    .action(async (options: { json?: boolean }) => {
      const { runChecks } = await import("../../doctor/doctor.js");
      const checks = await runChecks({
        env: process.env,
        loadFacts: () => runOperation("doctor facts"),
        loadWebhooks: () => runOperation("webhooks failures", { limit: 1 }),
        onCheck: (check) => {
          if (!options.json) print(options, null, () => describe(check));
        },
      });
      const failures = checks.filter(({ ok }) => !ok).length;
      print(options, { ok: failures === 0, checks }, () =>
        failures === 0 ? "\nEvery check passed." : `\n${failures} to fix. Then run this again.`,
      );
      if (failures > 0) process.exitCode = 1;
    });
}

function describe({ name, ok, detail, fix }: Check): string {
  const fixes = fix?.split("\n").map((line) => `      Fix: ${line}`) ?? [];
  const found = detail.split("\n").map(inert).join("\n      ");
  return [`${ok ? "ok  " : "FAIL"}  ${name.padEnd(20)} ${found}`, ...fixes].join("\n");
}
