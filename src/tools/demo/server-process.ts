// Runs the demo's server in a child process, so that the visitor can kill and restart it.
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../../admin/refusal.js";
import { listenOnLoopback } from "./loopback.js";
import type { ServerStatus } from "./protocol.js";

export type ServerSetup = {
  serverPath: string;
  /** Has no `.env`, so the product reads no settings but `env`. */
  cwd: string;
  env(): Record<string, string>;
  logPath: string;
  onListening(url: string): void;
  onChange(): void;
};

const exitWithParent = new URL("./exit-with-parent.js", import.meta.url).href;

async function killAll(children: Iterable<ChildProcess>): Promise<void> {
  const exits = [...children].map((child) => once(child, "exit"));
  for (const child of children) child.kill("SIGKILL");
  await Promise.all(exits);
}

export class ServerProcess {
  status: ServerStatus = { phase: "starting", pid: null, kills: 0 };
  private readonly children = new Set<ChildProcess>();
  /** Helper scripts, which a restart does not kill. */
  private readonly scripts = new Set<ChildProcess>();
  /** Each start takes a new port. */
  url: string | null = null;
  private closed = false;

  constructor(private readonly setup: ServerSetup) {}

  get isServing(): boolean {
    return this.status.phase === "running" && !this.closed;
  }

  /** Starts `serve`, and resolves once it is ready and `prepare` has run against it. */
  async start(prepare?: () => Promise<void>): Promise<void> {
    const spare = await listenOnLoopback(() => {});
    await spare.close();
    const address = { HOST: "127.0.0.1", PORT: String(spare.port) };
    const child = this.spawn(this.setup.serverPath, this.children, address);
    this.url = spare.url;
    this.report({ pid: child.pid ?? null });
    child.once("exit", () => {
      if (this.status.pid === child.pid) this.report({ phase: "stopped", pid: null });
    });
    while (!(await this.isReady())) {
      if (!this.children.has(child)) throw this.failure("serve");
      await sleep(40);
    }
    this.setup.onListening(spare.url);
    await prepare?.();
    if (this.children.has(child)) this.report({ phase: "running" });
  }

  async restart(): Promise<void> {
    const kills = this.status.kills + (this.status.pid === null ? 0 : 1);
    this.report({ phase: "restarting", pid: null, kills });
    await killAll(this.children);
    await this.start();
  }

  /** Runs a script to its end, with the server's settings. */
  async runScript(script: string): Promise<void> {
    const child = this.spawn(script, this.scripts);
    await once(child, "exit");
    if (child.exitCode !== 0 && !this.closed) throw this.failure("demo");
  }

  async isReady(): Promise<boolean> {
    if (this.url === null) return false;
    try {
      const response = await fetch(`${this.url}/readyz`, { signal: AbortSignal.timeout(5000) });
      await response.body?.cancel();
      return response.ok;
    } catch {
      return false;
    }
  }

  close(): Promise<void> {
    this.closed = true;
    return killAll([...this.children, ...this.scripts]);
  }

  private spawn(script: string, group: Set<ChildProcess>, moreEnv = {}): ChildProcess {
    if (this.closed) throw new Refusal("demo_stopped", "The demo has stopped.");
    const { cwd, env, logPath } = this.setup;
    const log = openSync(logPath, "a");
    const child = spawn(process.execPath, ["--import", exitWithParent, script], {
      cwd,
      env: { ...env(), ...moreEnv },
      stdio: ["ignore", log, log, "ipc"],
    });
    closeSync(log);
    group.add(child);
    const forget = (): boolean => group.delete(child);
    return child.once("exit", forget).once("error", forget);
  }

  private report(change: Partial<ServerStatus>): void {
    this.status = { ...this.status, ...change };
    this.setup.onChange();
  }

  private failure(command: string): Refusal {
    const { logPath } = this.setup;
    const tail = readFileSync(logPath, "utf8").trim().split("\n").slice(-5).join("\n");
    return new Refusal(
      "demo_failed",
      `"wayleave ${command}" failed in the demo. The end of ${logPath}:\n${tail}`,
    );
  }
}
