// Checks that call outside services. They run only when an admin asks, and one at a time.
import type { Survey } from "../../delivery/survey.js";
import type { Platform } from "../../people/account.js";
import { MINUTE_MS } from "../../travel/dates.js";
import { lookUpEveryone, type LookedUp } from "../directory/look-up.js";
import type { StorageContext } from "../operation.js";

/** Neither text ever holds a secret. */
export type DoctorsCheck = { name: string; ok: boolean; detail: string; fix: string | null };

/** The checks of `wayleave doctor`. */
export type Doctor = {
  checks(): Promise<DoctorsCheck[]>;
  /** One for each chat platform in use. Null if any of them cannot be asked about people. */
  surveys(): Promise<ReadonlyMap<Platform, Survey> | null>;
};

export type Checked = { atMs: number; checks: DoctorsCheck[]; hadPeople: boolean };

export type Checkups = {
  /** Null if this server has not run them lately. */
  lastChecked(): Checked | null;
  check(): Promise<Checked>;
  lookUp(): Promise<LookedUp>;
};

const KEPT_FOR_MS = 15 * MINUTE_MS;

export function openCheckups(context: StorageContext, doctor: Doctor): Checkups {
  let last: Checked | null = null;
  return {
    lastChecked: () => (last && context.nowMs() - last.atMs < KEPT_FOR_MS ? last : null),
    check: shared(async () => {
      const where = { active: true, inDirectory: true };
      const hadPeople = (await context.database.prisma.person.count({ where })) > 0;
      const checks = await doctor.checks();
      return (last = { atMs: context.nowMs(), checks, hadPeople });
    }),
    lookUp: shared(async () => lookUpEveryone(context, await doctor.surveys())),
  };
}

/** Whoever asks while it runs gets that run's result. */
function shared<Result>(run: () => Promise<Result>): () => Promise<Result> {
  let running: Promise<Result> | null = null;
  return () => (running ??= run().finally(() => (running = null)));
}
