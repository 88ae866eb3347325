// Joins the console to the desk, and to the commands that it shares with the command line.
import { gzipSync } from "node:zlib";
import type { Router } from "express";
import type { z } from "zod";
import { Declined, type Commands } from "../console/route.js";
import { consoleRouter } from "../console/router.js";
import { linkFor, visitorOf, type Door } from "../console/sign-in.js";
import type { Engine } from "../engine/engine.js";
import type { Person } from "../store/people/people.js";
import { Refusal, type CommandContext, type DatabaseCommand } from "./command.js";
import { buyingPause, buyingResume, buyingStatus } from "./commands/buying.js";
import { peopleImport } from "./commands/people.js";
import { policyApply, policyReplay, policyShow, policyVersions } from "../admin/policy.js";
import type { ConsoleSettings } from "./settings/serve.js";

export type AdminConsole = {
  router: Router;
  /** Null for someone who may not use the console. */
  signInLink(person: Person): Promise<string | null>;
};

export function openConsole(
  context: CommandContext,
  engine: Engine,
  { auditors, url }: ConsoleSettings,
): AdminConsole {
  const door: Door = { db: engine.db, nowMs: engine.nowMs, admins: engine.admins, auditors, url };
  return {
    router: consoleRouter({ engine, door, commands: commandsIn(context) }),
    async signInLink(person) {
      const visitor = visitorOf(door, person);
      return visitor && linkFor(door, visitor);
    },
  };
}

function commandsIn(context: CommandContext): Commands {
  const run = <Output>(command: DatabaseCommand<z.ZodType, Output>, input = {}): Promise<Output> =>
    command.execute(context, input).catch((error: unknown) => {
      throw error instanceof Refusal ? new Declined(422, error.code, error.message) : error;
    });
  return {
    applyPolicy: (draft) => run(policyApply, draft),
    replayPolicy: (draft) => run(policyReplay, draft),
    showPolicy: (version) => run(policyShow, { version }),
    policyVersions: () => run(policyVersions),
    importPeople: (file, options) =>
      run(peopleImport, {
        ...options,
        fileGzipBase64: gzipSync(file, { level: 1 }).toString("base64"),
      }),
    buyingStatus: () => run(buyingStatus),
    switchBuying: (paused, by) => run(paused ? buyingPause : buyingResume, { by }),
  };
}
