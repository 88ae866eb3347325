import { setFlagsFromString } from "node:v8";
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
    .action(async () => {
      // On a large machine V8 lets garbage grow to three times the live data before it collects.
      setFlagsFromString("--heap-growing-percent=40");
      const { startServer } = await import("../../server.js");
      const { logConsole, openLog } = await import("../../log.js");
      const log = openLog();
      logConsole(log);
      const running = await startServer(process.env);
      // Each handler is used once, so a second signal stops the process at once.
      const signalled = new Promise<null>((resolve) => {
        for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, () => resolve(null));
      });
      const crash = await Promise.race([signalled, running.crashed]);
      if (crash) log.error({}, crash.message);
      log.info({}, "Stopping once the running jobs have finished");
      await running.stop();
      if (crash) throw crash;
    });
}
