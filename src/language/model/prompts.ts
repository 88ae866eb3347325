import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { basename, extname } from "node:path";
import type { Task } from "./ledger.js";

export type Prompt = { version: string; text: string };
type Job = Task | "judge";

const FOLDER = new URL("../prompts/", import.meta.url);
const CURRENT: Record<Job, string> = {
  read: "read.v2",
  summarise: "summarise.v1",
  judge: "judge.v1",
};

export class PromptNotUsable extends Error {
  readonly code = "prompt_not_usable";
}

/**
 * Loads a prompt that ships with Wayleave, by version, or anyone's own, by path. A file's version
 * holds a digest of its text, so that traces never confuse two edits of it.
 */
export function loadPrompt(job: Job, versionOrPath: string = CURRENT[job]): Prompt {
  const shipped = readdirSync(FOLDER)
    .filter((name) => name.startsWith(`${job}.`))
    .map((name) => basename(name, ".txt"));
  if (shipped.includes(versionOrPath)) {
    const text = readFileSync(new URL(`${versionOrPath}.txt`, FOLDER), "utf8");
    return { version: versionOrPath, text: tidy(text) };
  }
  let text: string;
  try {
    text = tidy(readFileSync(versionOrPath, "utf8"));
  } catch (cause) {
    throw new PromptNotUsable(
      `"${versionOrPath}" is not a readable file. Give a prompt file's path, or ${shipped.join(" or ")}.`,
      { cause },
    );
  }
  if (text === "" || text.includes("\0")) {
    throw new PromptNotUsable(`"${versionOrPath}" holds no UTF-8 text. Save the prompt as UTF-8.`);
  }
  const digest = createHash("sha256").update(text).digest("hex").slice(0, 8);
  return { version: `${basename(versionOrPath, extname(versionOrPath))}+${digest}`, text };
}

function tidy(text: string): string {
  return text.replaceAll("\r\n", "\n").trim();
}
