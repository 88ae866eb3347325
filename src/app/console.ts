import type { Router } from "express";
import { consoleRouter } from "../console/router.js";
import { linkFor, consoleUserOf } from "../console/sign-in.js";
import type { Engine } from "../engine/engine.js";
import type { Person } from "../store/people/people.js";
import type { ConsoleSettings } from "./settings/serve.js";

export type AdminConsole = {
  router: Router;
  /** Null for someone who may not use the console. */
  signInLink(person: Person): Promise<string | null>;
};

export function openConsole(engine: Engine, { auditors, url }: ConsoleSettings): AdminConsole {
  const access = {
    db: engine.db,
    nowMs: engine.nowMs,
    admins: engine.admins,
    auditors,
    url,
  };
  return {
    router: consoleRouter(engine, access),
    async signInLink(person) {
      const user = consoleUserOf(access, person);
      return user && linkFor(access, user);
    },
  };
}
