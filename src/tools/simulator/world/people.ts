// What simulated travellers, approvers and admins do about the messages that they get.
import { buttonsOf } from "../../../messages/fitting.js";
import type { Button, View } from "../../../messages/view.js";
import { HOUR_MS, MINUTE_MS } from "../../../travel/dates.js";
import { statusMessageOf } from "../judges/closing.js";
import { ADMIN } from "./company.js";
import { verbOf, type Hands } from "./hands.js";
import { factsOf, textOf } from "../judges/reading.js";
import type { Message, Scenario, World } from "./world.js";

/** What happens outside chat. */
export type Offstage = {
  settle(scenario: Scenario): Promise<unknown>;
  disrupt(scenario: Scenario): Promise<unknown>;
};

type Weights = Record<string, number>;

const ONWARD: Weights = {
  pick: 6,
  confirm: 40,
  reason: 40,
  details: 40,
  reply: 40,
  takeSuggestion: 40,
  replace: 40,
};
const ASIDE: Weights = {
  browse: 1,
  set: 1,
  back: 1,
  searchAgain: 1,
  cancel: 1,
  nudge: 1,
  talk: 0.3,
};
const APPROVER: Weights = {
  approve: 12,
  approveUpTo: 3,
  decline: 2,
  question: 2,
  suggest: 3,
  away: 1,
};
/** An agent's own bookings would be in no supplier's ledger, so here the desk makes none. */
const AGENT: Weights = { handled: 2, refuse: 2, passenger: 1 };
const SECOND_THOUGHTS = [
  "make it a day later",
  "come back a day later",
  "add a hotel",
  "no hotel",
  "make it business class",
  "cancel my trip",
];

export function animate(world: World, hands: Hands, offstage: Offstage): (seen: Message) => void {
  const { agenda, dice } = world;
  const looking = new WeakSet<Scenario | Message>();
  const buttonsIn = (view: View): Button[] => view.blocks.flatMap(buttonsOf);

  function later(
    who: Scenario | Message,
    scenario: Scenario,
    ms: number,
    act: () => unknown,
  ): void {
    if (looking.has(who)) return;
    looking.add(who);
    agenda.start(ms, { scenario }, async () => {
      looking.delete(who);
      await act();
    });
  }

  function choose(
    scenario: Scenario,
    message: Message,
    weightOf: (button: Button) => number,
  ): void {
    const { view, earlier } = message;
    const button = dice.weighted(buttonsIn(view), weightOf);
    if (!button) return;
    scenario.movesLeft -= 1;
    hands.press(scenario, message, view, button);
    const also = (seen: View, other: Button | undefined): void =>
      agenda.start(dice.between(0, dice.chance(0.5) ? 30 : 4000), { scenario }, () => {
        if (other) hands.press(scenario, message, seen, other);
      });
    const anyIn = (seen: View): Button | undefined =>
      dice.weighted(buttonsIn(seen), (one) => Math.sign(weightOf(one)));
    if (world.strikes("double-click", 0.04)) also(view, button);
    if (world.strikes("racing-click", 0.03)) also(view, anyIn(view));
    const old = dice.pick(earlier.filter((seen) => buttonsIn(seen).length > 0));
    if (old && world.strikes("stale-click", 0.04)) also(old, anyIn(old));
  }

  /** Takes the first way forward, and searches again when there is none. */
  function goOn(scenario: Scenario, message: Message): void {
    const buttons = buttonsIn(message.view);
    const exception = buttons.find(({ label }) => label === "Request an exception");
    const next =
      (scenario.wantsException ? exception : undefined) ??
      buttons.find((button) => verbOf(button) in ONWARD) ??
      buttons.find((button) => verbOf(button) === "searchAgain");
    if (!next) return;
    scenario.wantsException = false;
    choose(scenario, message, (button) => Number(button === next));
  }

  function travel(scenario: Scenario): void {
    const message = statusMessageOf(scenario);
    if (!message || scenario.movesLeft <= 0) return;
    const { view } = message;
    const { temper } = scenario;
    if (temper === "plain") return goOn(scenario, message);
    const isRestless = temper === "restless";
    const verbs = buttonsIn(view).map(verbOf);
    const hasSecondThoughts = (): void => {
      scenario.movesLeft -= 2;
      hands.type(scenario, dice.pick(SECOND_THOUGHTS) ?? "");
    };
    if (factsOf(view, / confirmation$/).length > 0 && !verbs.includes("replace")) {
      if (!dice.chance(isRestless ? 0.8 : 0.3)) return void (scenario.movesLeft = 0);
      if (dice.chance(0.25)) return choose(scenario, message, (b) => +(verbOf(b) === "cancel"));
      return hasSecondThoughts();
    }
    const isOnward = verbs.some((verb) => verb in ONWARD);
    if (verbs.includes("talk") && !isOnward && !dice.chance(isRestless ? 0.4 : 0.03)) return;
    if (dice.chance(0.01)) return world.count("traveller-silent");
    // Typing about a trip that is over, or that cannot be changed now, would start another.
    if (verbs.includes("pick") && isRestless && dice.chance(0.1)) return hasSecondThoughts();
    choose(scenario, message, (button) => {
      if (temper !== "steady" && button.label === "Request an exception")
        return isRestless ? 15 : scenario.movesLeft > 20 ? 90 : 10;
      return ONWARD[verbOf(button)] ?? (ASIDE[verbOf(button)] ?? 0) * (isRestless ? 5 : 0.4);
    });
  }

  const disrupted = new WeakSet<Scenario>();
  function onTraveller(scenario: Scenario, { view }: Message): void {
    const isBooked = factsOf(view, / confirmation$/).length > 0;
    if (isBooked && !disrupted.has(scenario)) {
      disrupted.add(scenario);
      if (world.risks(scenario.temper === "plain" ? 0.02 : 0.15, scenario))
        agenda.start(dice.between(MINUTE_MS, 30 * HOUR_MS), { scenario }, () => {
          scenario.movesLeft = Math.max(scenario.movesLeft, 8);
          return offstage.disrupt(scenario);
        });
    }
    const isAway = scenario.luck > 0 && dice.chance(isBooked ? 0.5 : 0.04);
    const thinkMs = dice.between(2000, isAway ? 36 * HOUR_MS : 40_000);
    later(scenario, scenario, thinkMs, () => travel(scenario));
  }

  const patience = new WeakMap<Scenario, number>();
  function onStaff(scenario: Scenario, message: Message): void {
    const isPlain = scenario.temper === "plain";
    // Where nothing is left to chance, a trip that is handed over stays so.
    if (isPlain && scenario.luck === 0 && message.reader === ADMIN) return;
    const afterMs = dice.between(5000, isPlain || dice.chance(0.6) ? 20 * MINUTE_MS : 30 * HOUR_MS);
    const weights = message.reader === ADMIN ? { ...APPROVER, ...AGENT, away: 0 } : APPROVER;
    const isAlert = message.reader === ADMIN && /needs attention/i.test(textOf(message.view));
    if (!isAlert && buttonsIn(message.view).length === 0) return;
    later(message, scenario, afterMs, () => {
      const left = patience.get(scenario) ?? 10;
      patience.set(scenario, left - 1);
      if (left <= 0) return;
      if (isAlert) return dice.chance(0.8) && offstage.settle(scenario);
      if (buttonsIn(message.view).length === 0) return;
      const approve = buttonsIn(message.view).find((button) => verbOf(button) === "approve");
      if (approve && world.strikes("forged-click", 0.05)) hands.forge(scenario, approve);
      if (approve && isPlain)
        return choose(scenario, message, (button) => Number(verbOf(button) === scenario.verdict));
      if (dice.chance(0.12)) return world.count("approver-silent");
      // The director serves every trip, so an absence would outlast this one.
      const mayLeave = message.reader === scenario.manager;
      return choose(scenario, message, (button) =>
        verbOf(button) === "away" && !mayLeave ? 0 : (weights[verbOf(button)] ?? 0),
      );
    });
  }

  return (message) => {
    const scenario = world.scenarioOf(message.tripId);
    if (scenario)
      (message.reader === scenario.traveller ? onTraveller : onStaff)(scenario, message);
  };
}
