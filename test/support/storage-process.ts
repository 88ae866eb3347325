import { expect, onTestFinished } from "vitest";
import { type CliOptions, type RunningCli, startScript } from "./cli.js";

/** Starts storage-child.ts in one of its roles. It is killed after the current test. */
export function startStorageProcess(args: string[], env: CliOptions["env"]): RunningCli {
  const running = startScript("test/support/storage-child.ts", args, { env });
  onTestFinished(async () => {
    await running.kill();
  });
  return running;
}

export async function whenReady(running: RunningCli): Promise<RunningCli> {
  await expect.poll(() => running.output).toMatchObject({ stdout: "ready\n" });
  return running;
}
