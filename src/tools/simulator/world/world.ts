// What every part of one simulated run shares: the clock, the dice, the faults and the findings.
import type { Identity } from "../../../people/account.js";
import type { LedgerOrder } from "../../../suppliers/sandbox/ledger.js";
import type { View } from "../../../messages/view.js";
import type { Call } from "../../../suppliers/sandbox/faults.js";
import { Agenda } from "./agenda.js";
import { diceFor, type Dice } from "./dice.js";

export type Message = {
  id: number;
  reader: Identity;
  tripId: string | undefined;
  view: View;
  /** What it showed before each edit. */
  earlier: View[];
};

/** A yes to the items on a card, up to the prices that it showed plus `slack`, in cents. */
export type Consent = { by: "traveller" | "approver"; view: View; slack: number };

/** A fault that is scripted, and not left to chance. `on` narrows the supplier calls that it hits. */
export type Cue = { fault: string; times: number; on?: Call[] };

/** One traveller, one trip, and all that was seen of it from outside. */
export type Scenario = {
  number: number;
  traveller: Identity;
  manager: Identity;
  /** A plain traveller takes the first option each time. The others roll dice at every card. */
  temper: "plain" | "steady" | "ambitious" | "restless";
  /** A plain traveller asks for an exception, once. */
  wantsException: boolean;
  /** What a plain traveller's approvers answer. */
  verdict: "approve" | "decline" | "silence";
  /** Multiplies the chance of every fault. Zero for a trip that meets only its cues. */
  luck: number;
  cues: Cue[];
  request: string;
  startsAfterMs: number;
  tripId?: string;
  movesLeft: number;
  messages: Message[];
  /** The supplier's ledger, by order id. */
  orders: Map<string, LedgerOrder>;
  /** Orders that the airline or the hotel upset by itself. */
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
  readonly dice: Dice;
  readonly agenda: Agenda;
  readonly fired = new Map<string, number>();
  readonly findings: Finding[] = [];
  /** Those under way. */
  scenarios: Scenario[] = [];

  constructor(readonly seed: number) {
    this.dice = diceFor(String(seed));
    this.agenda = new Agenda(0, (error, { scenario }) => this.threw(error, scenario));
  }

  begin(wave: { number: number; scenarios: Scenario[]; isStorm: boolean }, atMs: number): void {
    this.dice.reseed(`${this.seed} run ${wave.number}`);
    this.agenda.nowMs = Math.max(this.agenda.nowMs, atMs);
    this.scenarios = wave.scenarios;
    if (wave.isStorm) this.count("search-storm");
  }

  readonly nowMs = (): number => this.agenda.nowMs;

  get scenario(): Scenario | undefined {
    return this.agenda.task?.scenario;
  }

  scenarioOf(tripId: string | undefined): Scenario | undefined {
    return this.scenarios.find((scenario) => tripId !== undefined && scenario.tripId === tripId);
  }

  risks(probability: number, scenario = this.scenario): boolean {
    // Work for no one trip, such as the admin's posts, is spared only when every trip is.
    const luck = scenario?.luck ?? Number(this.scenarios.some((one) => one.luck > 0));
    return this.dice.chance(probability * luck);
  }

  /** Whether this fault happens now. If so, it is counted. */
  strikes(fault: string, probability: number, scenario = this.scenario, call?: Call): boolean {
    const isCued = scenario?.cues.some(
      (cue) => cue.fault === fault && cue.times > 0 && (!call || (cue.on?.includes(call) ?? true)),
    );
    const struck = isCued === true || this.risks(probability, scenario);
    if (struck) this.count(fault, scenario);
    return struck;
  }

  count(fault: string, scenario = this.scenario): void {
    const cue = scenario?.cues.find((one) => one.fault === fault && one.times > 0);
    if (cue) cue.times -= 1;
    this.fired.set(fault, (this.fired.get(fault) ?? 0) + 1);
    this.note(`FAULT ${fault}`, scenario);
  }

  note(line: string, scenario = this.scenario): void {
    scenario?.story.push(`${new Date(this.nowMs()).toISOString().slice(5, 19)} ${line}`);
  }

  /** Only a trip's first breach of each invariant is kept: the rest follow from it. */
  breach(invariant: Invariant, what: string, scenario = this.scenario): void {
    if (this.findings.some((old) => old.scenario === scenario && old.invariant === invariant))
      return;
    this.findings.push({ invariant, what, scenario });
    this.note(`VIOLATION ${invariant}: ${what}`, scenario);
  }

  threw(error: unknown, scenario = this.scenario): void {
    if (error instanceof InjectedFault) return;
    // A job that cannot tell whether it committed asks to be started again in this way.
    if (error instanceof Error && error.message.includes("must be read again")) return;
    const what = error instanceof Error ? (error.stack ?? error.message) : String(error);
    this.breach("exception", what.split("\n").slice(0, 6).join("\n"), scenario);
  }

  /** A point between two steps, where the process may die, or freeze and lose its lease. */
  async hazard(probability: number): Promise<void> {
    const task = this.agenda.task;
    if (!task?.again) return;
    if (this.strikes("crash", probability)) {
      task.again();
      await this.agenda.kill();
    }
    if (task.leased && this.strikes("frozen-worker", probability)) {
      task.again();
      // The lease is gone, so nothing that happens to this worker starts the job a third time.
      task.again = undefined;
      await this.agenda.wait(this.dice.between(9_000, this.dice.chance(0.5) ? 14_000 : 600_000));
    }
  }
}
