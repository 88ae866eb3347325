// What a new user has: a shell, a copy of the sources, and the commands in the docs.
import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { afterAll, expect, onTestFinished, vi } from "vitest";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

/** Such as "Slack, Teams or both? [slack] ", with nothing after it yet. */
const OPEN_QUESTION = /.*\? (\[.*\] )?$/;

export type Place = { cwd: string; env?: Record<string, string> } & Pick<
  SpawnOptions,
  "uid" | "gid"
>;
export type Started = {
  output: () => string;
  exited: Promise<number | null>;
  stop(): Promise<number | null>;
};

// npm needs its own settings, and none of the developer's for Wayleave may reach a command.
const inherited = () =>
  Object.fromEntries(
    Object.entries(process.env).filter(([name]) =>
      /^(PATH|HOME|TMPDIR|NODE_EXTRA_CA_CERTS|(https?|no)_proxy|npm_config_(registry|cache|cafile|userconfig|globalconfig))$/i.test(
        name,
      ),
    ),
  );

/** Removed after the file's tests. A dot and a space in its name trip up careless paths. */
export function scratchFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), ".wayleave install-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** The sources as they stand, committed or not. */
export function copySources(to: string, wanted: (topName: string) => boolean): void {
  const made = /^(\.git|node_modules|dist|generated|\.env|\.wayleave.*)$/;
  cpSync(CHECKOUT, to, {
    recursive: true,
    filter(file) {
      const names = path.relative(CHECKOUT, file).split(path.sep);
      return names[0] === "" || (wanted(names[0]!) && !names.some((name) => made.test(name)));
    },
  });
}

/** The commands in a page's shell blocks, under one heading if it is given. */
export function commandsIn(page: string, heading?: string): string[] {
  const sections = readFileSync(path.join(CHECKOUT, page), "utf8").split(/^(?=## )/m);
  const text = sections
    .filter((section) => !heading || section.split("\n")[0]!.endsWith(`# ${heading}`))
    .join("");
  return Array.from(text.matchAll(/^```sh\n([^]*?)^```/gm))
    .flatMap(([, block]) => block!.replaceAll(/\\\n\s*/g, "").split("\n"))
    .map((line) => line.replace(/(^|\s)#.*/, "").trim())
    .filter(Boolean);
}

/** Gives the line to type in answer to a question. */
export type Answer = (question: string) => string;

/** With `answer`, the command has a terminal to ask its questions on. */
function start(command: string, { env, ...place }: Place, answer?: Answer): Started {
  const line = answer ? `script -qec '${command}' /dev/null` : command;
  // Given a socket as its input, bash would otherwise read ~/.bashrc.
  const child = spawn("bash", ["--norc", "-ec", line], {
    ...place,
    env: { ...inherited(), npm_config_prefer_offline: "true", npm_config_audit: "false", ...env },
    // A group of its own, which can be signalled as Ctrl+C would.
    detached: true,
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text: string) => (output += text));
  if (!answer) child.stdin.end();
  else {
    let answered = 0;
    child.stdout.on("data", () => {
      const question = OPEN_QUESTION.exec(stripVTControlCharacters(output.slice(answered)));
      if (!question) return;
      answered = output.length;
      child.stdin.write(`${answer(question[0])}\n`);
    });
  }
  let running = true;
  const exited = once(child, "close").then(() => ((running = false), child.exitCode));
  const stop = () => {
    if (running) process.kill(-child.pid!, "SIGTERM");
    return exited;
  };
  return { output: () => output, exited, stop };
}

/** Fails unless it succeeds. Returns all that it printed. */
export async function run(command: string, place: Place, answer?: Answer): Promise<string> {
  const { exited, output } = start(command, place, answer);
  const status = await exited;
  expect(status, `${command}\n${output()}`).toBe(0);
  return output();
}

/** Resolves once it says that it is ready. It ends with the test. */
export async function keepRunning(command: string, place: Place): Promise<Started> {
  const started = start(command, place);
  let ended = false;
  void started.exited.then(() => (ended = true));
  onTestFinished(async () => {
    await started.stop();
  });
  await vi.waitUntil(() => ended || started.output().includes("is ready"), { timeout: 300_000 });
  if (ended) throw new Error(`${command} ended:\n${started.output()}`);
  return started;
}
