import type { Command } from "commander";
import { runOperation } from "../operations/operations.js";
import { note, print } from "../terminal.js";

export function register(program: Command): void {
  const admin = program
    .command("admin")
    .description("sign in to the console")
    .addHelpText(
      "afterAll",
      "\nExample:\n  wayleave admin link ada@example.com\n  wayleave admin unlink ada@example.com",
    );
  admin
    .command("link")
    .description("print a sign-in link, good once and for ten minutes")
    .argument("<email>", "an address in WAYLEAVE_ADMINS, WAYLEAVE_AUDITORS or WAYLEAVE_FINANCE")
    .action(async (email: string, options: { json?: boolean }) => {
      const link = await runOperation("admin link", { email });
      print(options, link, () => link.url);
      note(`It signs one browser in with the ${link.role} role, within the next ten minutes.`);
    });
  admin
    .command("unlink")
    .description("forget which single sign-on account is someone's, and end their sessions")
    .argument("<email>", "their address")
    .action(async (email: string, options: { json?: boolean }) => {
      const done = await runOperation("admin unlink", { email });
      print(options, done, () => "The next account to sign in with that address becomes theirs.");
    });
}
