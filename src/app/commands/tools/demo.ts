import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { type Command } from "commander";
import { note, print } from "../../terminal.js";
import { portSchema, readSetting } from "../../settings/setting.js";
import { parsedBy } from "../arguments.js";

const EXAMPLES = `
Examples:
  wayleave demo              then open http://127.0.0.1:3000
  wayleave demo --port 4000

It reads no setting but PORT, keeps its data in .wayleave-demo, and starts afresh each time.`;

const PORT_HELP = "Use a number from 1 to 65535, or 0 for any free port.";

/** All that the demo's server inherits, so that no real token or database can reach it. */
const SYSTEM_VARIABLES = ["SystemRoot", "TEMP", "TMP", "TMPDIR", "TZ", "LD_LIBRARY_PATH"];

async function runDemo(options: { port?: number; json?: boolean }): Promise<void> {
  const port = options.port ?? readSetting(process.env, "PORT", portSchema, PORT_HELP) ?? 3000;
  const [{ startDemo }, { callServer }, { openLog }] = await Promise.all([
    import("../../../tools/demo/demo.js"),
    import("../../operations/socket.js"),
    import("../../log.js"),
  ]);
  const interrupted = new Promise<void>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => resolve());
  });
  const inherited = SYSTEM_VARIABLES.flatMap((name) => {
    const value = process.env[name];
    return value === undefined ? [] : [[name, value] as const];
  });
  const demo = await startDemo({
    port,
    folder: process.cwd(),
    serverPath: fileURLToPath(new URL("./demo-server.js", import.meta.url)),
    historyPath: fileURLToPath(new URL("./demo-history.js", import.meta.url)),
    systemEnv: Object.fromEntries(inherited),
    callServer,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    nowMs: Date.now,
    newSecret: randomUUID,
    log: openLog("warn"),
  });
  note("Starting Wayleave with stand-in Slack and Teams…");
  const { url, dataDir } = demo;
  const running = demo.ready.then(() => {
    print(
      options,
      { url, dataDir },
      () => `The demo is ready at ${url}\nNothing in it is real. Press Ctrl+C to stop.`,
    );
    return interrupted;
  });
  await Promise.race([running, interrupted]).finally(() => demo.close());
}

export function register(program: Command): void {
  program
    .command("demo")
    .description("try Wayleave in a browser, with stand-in Slack and Teams and no accounts")
    .option(
      "--port <number>",
      "where to serve the page (default: PORT, or 3000)",
      parsedBy(portSchema, PORT_HELP),
    )
    .addHelpText("after", EXAMPLES)
    .action(runDemo);
}
