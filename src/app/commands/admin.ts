import type { Command } from "commander";
import { z } from "zod";
import { defineCommand, inert, note, print, Refusal, runCommand } from "../command.js";

export const adminLink = defineCommand({
  name: "admin link",
  input: z.object({ email: z.string() }),
  async run({ database, nowMs }, { email }) {
    const { readConsoleSettings, readEmails } = await import("../settings/serve.js");
    const { LINK_LASTS_MS, linkFor, visitorAt } = await import("../../console/sign-in.js");
    const { auditors, url } = readConsoleSettings(process.env);
    const admins = readEmails(process.env, "WAYLEAVE_ADMINS");
    const door = { db: database.prisma, nowMs, admins, auditors, url };
    const visitor = await visitorAt(door, email);
    if (!visitor) {
      throw new Refusal(
        "not_an_admin",
        [...admins, ...auditors].includes(email.trim().toLowerCase())
          ? `${inert(email)} has left, according to the directory. Import a file that lists them.`
          : `${inert(email)} is in neither WAYLEAVE_ADMINS nor WAYLEAVE_AUDITORS. Add them to one, and restart the server.`,
      );
    }
    const expiresAt = new Date(nowMs() + LINK_LASTS_MS).toISOString();
    return { url: await linkFor(door, visitor), role: visitor.role, expiresAt };
  },
});

export function register(program: Command): void {
  program
    .command("admin")
    .description("sign in to the console")
    .addHelpText("afterAll", "\nExample:\n  wayleave admin link ada@example.com")
    .command("link")
    .description("print a sign-in link, good once and for ten minutes")
    .argument("<email>", "an address in WAYLEAVE_ADMINS or WAYLEAVE_AUDITORS")
    .action(async (email: string, options: { json?: boolean }) => {
      const link = await runCommand(adminLink, { email });
      print(options, link, () => link.url);
      note(`It signs one browser in as an ${link.role}, within the next ten minutes.`);
    });
}
