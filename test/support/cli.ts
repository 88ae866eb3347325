import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";

const CLI = fileURLToPath(new URL("../../dist/app/cli.js", import.meta.url));

export type CliOptions = {
  /** All the settings that the child gets: none of the developer's own reach it. */
  env?: Record<string, string | undefined>;
  /** By default a new empty folder, so that no `.env` or data folder is picked up. */
  cwd?: string;
};

export type CliResult = { status: number | null; stdout: string; stderr: string };

export type RunningCli = {
  child: ChildProcessWithoutNullStreams;
  /** What it has printed so far. */
  output: { stdout: string; stderr: string };
  exited: Promise<CliResult>;
  kill(signal?: NodeJS.Signals): Promise<CliResult>;
};

/** An empty folder that is removed after the current test. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), "wayleave-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Starts a TypeScript file, named by its path in the project. The caller ends it. */
export function startScript(file: string, args: string[], options?: CliOptions): RunningCli {
  const loader = pathToFileURL(createRequire(import.meta.url).resolve("tsx"));
  const script = fileURLToPath(new URL(`../../${file}`, import.meta.url));
  return startNode([`--import=${loader.href}`, script, ...args], options);
}

/** Starts Node on these arguments. The caller ends it. */
export function startNode(args: string[], { env, cwd }: CliOptions = {}): RunningCli {
  const folder = cwd ?? mkdtempSync(path.join(tmpdir(), "wayleave-test-"));
  const child = spawn(process.execPath, args, {
    cwd: folder,
    // A server would otherwise fetch the real ECB's rates.
    env: { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR, WAYLEAVE_ECB_URL: "off", ...env },
  });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text: string) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (output.stderr += text));
  // It may exit without reading its input.
  child.stdin.on("error", () => undefined);
  const exited = once(child, "close").then(() => {
    if (cwd === undefined) rmSync(folder, { recursive: true, force: true });
    return { status: child.exitCode, ...output };
  });
  return {
    child,
    output,
    exited,
    kill(signal = "SIGKILL") {
      child.kill(signal);
      return exited;
    },
  };
}

/** Starts the built `wayleave`, for a command that keeps running. The caller ends it. */
export function startCli(args: string[], options?: CliOptions): RunningCli {
  // Few of these live long enough for V8's optimisers to earn back their processor time.
  const isBusy = ["serve", "simulate"].includes(args[0] ?? "");
  return startNode(
    [...(isBusy ? [] : ["--no-opt", "--liftoff-only", "--single-threaded-gc"]), CLI, ...args],
    options,
  );
}

/** Runs the built `wayleave` to its end. */
export function runCli(
  args: string[],
  options: CliOptions & { input?: string } = {},
): Promise<CliResult> {
  const { child, exited } = startCli(args, options);
  child.stdin.end(options.input);
  return exited;
}
