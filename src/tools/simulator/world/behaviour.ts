// What simulated travellers, approvers and admins do about the messages that they get.
import { buttonsOf } from "../../../messages/fitting.js";
import type { Button, View } from "../../../messages/view.js";
import { HOUR_MS, MINUTE_MS } from "../../../travel/dates.js";
import { statusMessageOf } from "../judges/stored-trip.js";
import { ADMIN } from "./company.js";
import { verbOf, type UserInput } from "./user-input.js";
import { factsOf, textOf } from "../judges/read-message.js";
import type { Message, Scenario, World } from "./world.js";

/** What happens outside chat. */
export type OutsideChat = {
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
/** The simulated travel desk books nothing, since its bookings would be in no supplier's ledger. */
const AGENT: Weights = { handled: 2, refuse: 2, passenger: 1 };
const CHANGE_REQUESTS = [
  "make it a day later",
  "come back a day later",
  "add a hotel",
  "no hotel",
  "make it business class",
  "cancel my trip",
];

export function simulatePeople(
  world: World,
  input: UserInput,
  outsideChat: OutsideChat,
): (seen: Message) => void {
  const { scheduler, random } = world;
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
    scheduler.start(ms, { scenario }, async () => {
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
    const button = random.weighted(buttonsIn(view), weightOf);
    if (!button) return;
    scenario.movesLeft -= 1;
    input.press(scenario, message, view, button);
    const also = (seen: View, other: Button | undefined): void =>
      scheduler.start(random.between(0, random.chance(0.5) ? 30 : 4000), { scenario }, () => {
        if (other) input.press(scenario, message, seen, other);
      });
    const anyIn = (seen: View): Button | undefined =>
      random.weighted(buttonsIn(seen), (one) => Math.sign(weightOf(one)));
    if (world.injects("double-click", 0.04)) also(view, button);
    if (world.injects("racing-click", 0.03)) also(view, anyIn(view));
    const old = random.pick(earlier.filter((seen) => buttonsIn(seen).length > 0));
    if (old && world.injects("stale-click", 0.04)) also(old, anyIn(old));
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
    const { persona } = scenario;
    if (persona === "plain") return goOn(scenario, message);
    const isRestless = persona === "restless";
    const verbs = buttonsIn(view).map(verbOf);
    const asksForChange = (): void => {
      scenario.movesLeft -= 2;
      input.type(scenario, random.pick(CHANGE_REQUESTS) ?? "");
    };
    if (factsOf(view, / confirmation$/).length > 0 && !verbs.includes("replace")) {
      if (!random.chance(isRestless ? 0.8 : 0.3)) return void (scenario.movesLeft = 0);
      if (random.chance(0.25)) return choose(scenario, message, (b) => +(verbOf(b) === "cancel"));
      return asksForChange();
    }
    const isOnward = verbs.some((verb) => verb in ONWARD);
    if (verbs.includes("talk") && !isOnward && !random.chance(isRestless ? 0.4 : 0.03)) return;
    if (random.chance(0.01)) return world.count("traveller-silent");
    // Typing about a trip that is over, or that cannot be changed now, would start another.
    if (verbs.includes("pick") && isRestless && random.chance(0.1)) return asksForChange();
    choose(scenario, message, (button) => {
      if (persona !== "steady" && button.label === "Request an exception")
        return isRestless ? 15 : scenario.movesLeft > 20 ? 90 : 10;
      return ONWARD[verbOf(button)] ?? (ASIDE[verbOf(button)] ?? 0) * (isRestless ? 5 : 0.4);
    });
  }

  const disrupted = new WeakSet<Scenario>();
  function onTraveller(scenario: Scenario, { view }: Message): void {
    const isBooked = factsOf(view, / confirmation$/).length > 0;
    if (isBooked && !disrupted.has(scenario)) {
      disrupted.add(scenario);
      if (world.rolls(scenario.persona === "plain" ? 0.02 : 0.15, scenario))
        scheduler.start(random.between(MINUTE_MS, 30 * HOUR_MS), { scenario }, () => {
          scenario.movesLeft = Math.max(scenario.movesLeft, 8);
          return outsideChat.disrupt(scenario);
        });
    }
    const isAway = scenario.faultRate > 0 && random.chance(isBooked ? 0.5 : 0.04);
    const thinkMs = random.between(2000, isAway ? 36 * HOUR_MS : 40_000);
    later(scenario, scenario, thinkMs, () => travel(scenario));
  }

  const staffMovesLeft = new WeakMap<Scenario, number>();
  function onStaff(scenario: Scenario, message: Message): void {
    const isPlain = scenario.persona === "plain";
    // In a fully scripted scenario the admin does nothing, so a handed-over trip stays that way.
    if (isPlain && scenario.faultRate === 0 && message.reader === ADMIN) return;
    const afterMs = random.between(
      5000,
      isPlain || random.chance(0.6) ? 20 * MINUTE_MS : 30 * HOUR_MS,
    );
    const weights = message.reader === ADMIN ? { ...APPROVER, ...AGENT, away: 0 } : APPROVER;
    const isAlert = message.reader === ADMIN && /needs attention/i.test(textOf(message.view));
    if (!isAlert && buttonsIn(message.view).length === 0) return;
    later(message, scenario, afterMs, () => {
      const left = staffMovesLeft.get(scenario) ?? 10;
      staffMovesLeft.set(scenario, left - 1);
      if (left <= 0) return;
      if (isAlert) return random.chance(0.8) && outsideChat.settle(scenario);
      if (buttonsIn(message.view).length === 0) return;
      const approve = buttonsIn(message.view).find((button) => verbOf(button) === "approve");
      if (approve && world.injects("forged-click", 0.05)) input.forge(scenario, approve);
      if (approve && isPlain)
        return choose(scenario, message, (button) => Number(verbOf(button) === scenario.verdict));
      if (random.chance(0.12)) return world.count("approver-silent");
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
