import type { Command } from "commander";
import { print, withProgress } from "../../terminal.js";

const HELP = `
Stop every server first. Put the new key in .env as WAYLEAVE_NEW_SECRET_KEY, so that it cannot be
lost, and leave the old one where it is. Earlier backups still need the old key.

Example:
  echo "WAYLEAVE_NEW_SECRET_KEY=$(openssl rand -hex 32)" >> .env
  wayleave rotate-key`;

export function register(program: Command): void {
  program
    .command("rotate-key")
    .description("encrypt all personal data again under a new secret key")
    .addHelpText("after", HELP)
    .action(async (options: { json?: boolean }) => {
      const { rotateKey } = await import("./exclusive.js");
      const values = await withProgress("Encrypting", () => rotateKey(process.env));
      print(
        options,
        { values },
        () =>
          `${values} values are now under the new key. Set WAYLEAVE_SECRET_KEY to it, remove ` +
          "WAYLEAVE_NEW_SECRET_KEY, and start Wayleave.",
      );
    });
}
