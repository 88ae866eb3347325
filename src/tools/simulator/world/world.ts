// What every part of one simulated run shares: the clock, the random numbers, the faults and the findings.
import type { Identity } from "../../../people/account.js";
import type { LedgerOrder } from "../../../suppliers/sandbox/ledger.js";
import type { View } from "../../../messages/view.js";
import type { Call } from "../../../suppliers/sandbox/faults.js";
import { Scheduler } from "./scheduler.js";
import { seededRandom, type Random } from "./random.js";

export type Message = {
  id: number;
  reader: Identity;
  tripId: string | undefined;
  view: View;
  /** What it showed before each edit. */
  earlier: View[];
};

/** A yes to the items on a card, up to the prices that it showed plus `allowanceCents`. */
export type Consent = { by: "traveller" | "approver"; view: View; allowanceCents: number };

/** A fault that is certain to happen. `on` narrows the supplier calls that it hits. */
export type ScriptedFault = { fault: string; times: number; on?: Call[] };

/** One traveller, one trip, and all that was seen of it from outside. */
export type Scenario = {
  number: number;
  traveller: Identity;
  manager: Identity;
  /** A plain traveller takes the first option each time. The others choose at random on every card. */
  persona: "plain" | "steady" | "ambitious" | "restless";
  /** A plain traveller asks for an exception, once. */
  wantsException: boolean;
  /** What a plain traveller's approvers answer. */
  verdict: "approve" | "decline" | "silence";
  /** Multiplies the chance of every fault. Zero for a trip that meets only its scripted faults. */
  faultRate: number;
  scriptedFaults: ScriptedFault[];
  request: string;
  startsAfterMs: number;
  tripId?: string;
  movesLeft: number;
  messages: Message[];
  /** The supplier's ledger, by order id. */
  orders: Map<string, LedgerOrder>;
  /** Orders that the airline or the hotel cancelled or moved. */
  disrupted: Set<string>;
  consents: Consent[];
  /** What each acknowledged delivery should have done, by its key. */
  acknowledged: Map<string, string>;
  searchedAtMs: number[];
  calls: number;
  modelMicroUsd: number;
  wasBooked: boolean;
  story: string[];
};

export type Invariant = 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | "exception" | "context";
export type Finding = { invariant: Invariant; what: string; scenario: Scenario | undefined };

/** Thrown on purpose, so that it is not mistaken for a bug. */
export class InjectedFault extends Error {
  override readonly name = "InjectedFault";
}

export class World {
  readonly random: Random;
  readonly scheduler: Scheduler<Scenario>;
  readonly fired = new Map<string, number>();
  readonly findings: Finding[] = [];
  /** The current wave's. */
  scenarios: Scenario[] = [];

  constructor(readonly seed: number) {
    this.random = seededRandom(String(seed));
    this.scheduler = new Scheduler<Scenario>(0, (error, { scenario }) =>
      this.threw(error, scenario),
    );
  }

  begin(wave: { number: number; scenarios: Scenario[]; isStorm: boolean }, atMs: number): void {
    this.random.reseed(`${this.seed} run ${wave.number}`);
    this.scheduler.nowMs = Math.max(this.scheduler.nowMs, atMs);
    this.scenarios = wave.scenarios;
    if (wave.isStorm) this.count("search-storm");
  }

  readonly nowMs = (): number => this.scheduler.nowMs;

  get scenario(): Scenario | undefined {
    return this.scheduler.task?.scenario;
  }

  scenarioOf(tripId: string | undefined): Scenario | undefined {
    return this.scenarios.find((scenario) => tripId !== undefined && scenario.tripId === tripId);
  }

  /** True with this probability, times the scenario's fault rate. */
  rolls(probability: number, scenario = this.scenario): boolean {
    // Work that belongs to no trip, such as a post to the admin, has faults if any trip has them.
    const faultRate =
      scenario?.faultRate ?? Number(this.scenarios.some((one) => one.faultRate > 0));
    return this.random.chance(probability * faultRate);
  }

  /** Whether this fault happens now. If so, it is counted. */
  injects(fault: string, probability: number, scenario = this.scenario, call?: Call): boolean {
    const isScripted = scenario?.scriptedFaults.some(
      (scripted) =>
        scripted.fault === fault &&
        scripted.times > 0 &&
        (!call || (scripted.on?.includes(call) ?? true)),
    );
    const injected = isScripted === true || this.rolls(probability, scenario);
    if (injected) this.count(fault, scenario);
    return injected;
  }

  count(fault: string, scenario = this.scenario): void {
    const scripted = scenario?.scriptedFaults.find((one) => one.fault === fault && one.times > 0);
    if (scripted) scripted.times -= 1;
    this.fired.set(fault, (this.fired.get(fault) ?? 0) + 1);
    this.note(`FAULT ${fault}`, scenario);
  }

  note(line: string, scenario = this.scenario): void {
    scenario?.story.push(`${new Date(this.nowMs()).toISOString().slice(5, 19)} ${line}`);
  }

  /** Only a trip's first violation of each invariant is kept: the rest follow from it. */
  violation(invariant: Invariant, what: string, scenario = this.scenario): void {
    if (this.findings.some((old) => old.scenario === scenario && old.invariant === invariant))
      return;
    this.findings.push({ invariant, what, scenario });
    this.note(`VIOLATION ${invariant}: ${what}`, scenario);
  }

  threw(error: unknown, scenario = this.scenario): void {
    if (error instanceof InjectedFault) return;
    // A job throws this on purpose, to be retried, when it cannot tell whether it committed.
    if (error instanceof Error && error.message.includes("must be read again")) return;
    const what = error instanceof Error ? (error.stack ?? error.message) : String(error);
    this.violation("exception", what.split("\n").slice(0, 6).join("\n"), scenario);
  }

  /** A point between two steps, where the process may die, or freeze and lose its lease. */
  async maybeCrash(probability: number): Promise<void> {
    const task = this.scheduler.task;
    if (!task?.retry) return;
    if (this.injects("crash", probability)) {
      task.retry();
      await this.scheduler.kill();
    }
    if (task.leased && this.injects("frozen-worker", probability)) {
      task.retry();
      // The lease is gone, so nothing that happens to this worker starts the job a third time.
      task.retry = undefined;
      await this.scheduler.wait(
        this.random.between(9_000, this.random.chance(0.5) ? 14_000 : 600_000),
      );
    }
  }
}
