import type { Command } from "commander";

const HELP = `
Settings come from the environment or .env: see docs/settings.md.

Examples:
  wayleave serve
  WAYLEAVE_FLIGHTS=sandbox WAYLEAVE_HOTELS=sandbox PORT=8080 wayleave serve`;

export function register(program: Command): void {
  program
    .command("serve")
    .description("run the travel desk for Slack and Teams")
    .addHelpText("after", HELP)
    .action(async () => (await import("../../server.js")).serve(process.env));
}
