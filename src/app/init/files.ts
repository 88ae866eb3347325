// Writes a new installation's files.
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { starterPolicy } from "../../policy/starter.js";
import { CSV_START, csvLine } from "../../spreadsheet/write-csv.js";
import { flushFoldersAbove } from "../../store/db/embedded/durable-files.js";
import { slackCreateLink, slackManifest, teamsPackage } from "./manifests.js";
import type { Environment } from "../settings/setting.js";
import type { Answers } from "./answers.js";
import { blanksIn, envFile } from "./env-file.js";

export type Initialised = {
  written: string[];
  kept: string[];
  /** The settings that must still be filled in. */
  missing: string[];
  slackLink: string | null;
};

const textOf = (file: string): string => (existsSync(file) ? readFileSync(file, "utf8") : "");

/** Names are left blank: one guessed from an address could end up on a ticket. */
function peopleFile(admins: string[]): string {
  const rows = [["email", "name", "manager"], ...admins.map((email) => [email, "", ""])];
  return CSV_START + rows.map(csvLine).join("");
}

export async function writeFiles(
  folder: string,
  answers: Answers,
  env: Environment,
  mayReplace: (name: string) => Promise<boolean>,
): Promise<Initialised> {
  const { chat, publicUrl, teamsAppId } = answers;
  const dotEnv = path.join(folder, ".env");
  const keyFile = path.resolve(folder, env.WAYLEAVE_DATA?.trim() || ".wayleave", "secret.key");
  const secrets = {
    // A database that has already been opened is bound to its key.
    secretKey:
      env.WAYLEAVE_SECRET_KEY?.trim() || textOf(keyFile).trim() || randomBytes(32).toString("hex"),
    metricsToken: randomBytes(24).toString("hex"),
  };
  const manifest = chat.includes("slack") ? slackManifest(publicUrl) : null;
  const files = new Map<string, string | Uint8Array>([
    [".env", envFile(answers, secrets, textOf(dotEnv))],
    ["policy.yaml", starterPolicy().source.yaml],
  ]);
  // An existing people.csv is never replaced: importing the template would deactivate everyone.
  if (!existsSync(path.join(folder, "people.csv")))
    files.set("people.csv", peopleFile(answers.admins));
  if (manifest) files.set("slack-manifest.json", `${JSON.stringify(manifest, null, 2)}\n`);
  if (chat.includes("teams")) files.set("teams-app.zip", teamsPackage(teamsAppId, publicUrl));

  const [written, kept]: [string[], string[]] = [[], []];
  for (const [name, content] of files) {
    const file = path.join(folder, name);
    if (existsSync(file) && !(await mayReplace(name))) {
      kept.push(name);
      continue;
    }
    // Written as a new file and then renamed: only a new file takes `mode`, and a crash loses nothing.
    const draft = `${file}.${process.pid}.new`;
    try {
      writeFileSync(draft, content, {
        flag: "wx",
        flush: true,
        mode: file === dotEnv ? 0o600 : 0o644,
      });
      renameSync(draft, file);
      await flushFoldersAbove(file);
    } finally {
      rmSync(draft, { force: true });
    }
    written.push(name);
  }
  const slackLink = manifest ? slackCreateLink(manifest) : null;
  return { written, kept, missing: blanksIn(textOf(dotEnv), answers), slackLink };
}
