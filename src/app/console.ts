// Joins the console to the desk, and to the commands that it shares with the command line.
import type { Router } from "express";
import { Declined, type Commands } from "../console/route.js";
import { consoleRouter } from "../console/router.js";
import { linkFor, visitorOf, type Door } from "../console/sign-in.js";
import type { Engine } from "../engine/engine.js";
import type { Person } from "../store/people/people.js";
import { buyingStatus, setBuying } from "../admin/buying.js";
import type { StorageContext } from "../admin/operation.js";
import { importOptionsSchema, importPeople } from "../admin/people.js";
import { applyPolicy, listPolicyVersions, replayDraft, showPolicy } from "../admin/policy.js";
import { Refusal } from "../admin/refusal.js";
import type { ConsoleSettings } from "./settings/serve.js";

export type AdminConsole = {
  router: Router;
  /** Null for someone who may not use the console. */
  signInLink(person: Person): Promise<string | null>;
};

export function openConsole(
  context: StorageContext,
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

function commandsIn(context: StorageContext): Commands {
  const declined = (error: unknown): never => {
    throw error instanceof Refusal ? new Declined(422, error.code, error.message) : error;
  };
  return {
    applyPolicy: (draft) => applyPolicy(context, draft).catch(declined),
    replayPolicy: (draft) => replayDraft(context, draft).catch(declined),
    showPolicy: (version) => showPolicy(context, { version }).catch(declined),
    policyVersions: () => listPolicyVersions(context),
    importPeople: (file, options) =>
      importPeople(context, file, {
        admins: [],
        ...importOptionsSchema.parse(options),
        ...options,
      }),
    buyingStatus: () => buyingStatus(context),
    switchBuying: (paused, by) => setBuying(context, { paused, by }),
  };
}
