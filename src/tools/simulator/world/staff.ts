// What simulated approvers and admins do about the messages that they get.
import { HOUR_MS, MINUTE_MS } from "../../../travel/dates.js";
import { SAYS } from "../judges/phrases.js";
import { buttonFor, buttonsIn, textOf, verbOf } from "../judges/read-message.js";
import type { Agents } from "./agents.js";
import { ADMIN } from "./company.js";
import type { UserInput, Weights } from "./user-input.js";
import { I_AM_BACK, MY_TRIPS } from "./wishes.js";
import type { Message, Scenario, World } from "./world.js";

const APPROVER: Weights = {
  approve: 12,
  approveUpTo: 3,
  decline: 2,
  question: 2,
  suggest: 3,
};
/** Outside an agency's wave the desk books nothing, since the sandbox would not know of it. */
const DESK: Weights = { handled: 2, refuse: 2, passenger: 1 };
const MOVES_A_TRIP = 14;

/** `settle` has an admin check a trip that needs attention. */
export function simulateStaff(
  world: World,
  input: UserInput,
  agents: Agents,
  settle: (scenario: Scenario) => void,
): (scenario: Scenario, seen: Message) => void {
  const { scheduler, random } = world;
  const movesMade = new WeakMap<Scenario, number>();

  function answer(scenario: Scenario, message: Message): void {
    const { view, reader } = message;
    const approve = buttonFor(view, "approve");
    if (approve && world.injects("forged-click", 0.05)) input.forge(scenario, approve);
    if (approve && world.rolls(0.1)) input.say(scenario, reader, MY_TRIPS);
    // The director and the admin serve every trip, so an absence would outlast this wave.
    const leaves = approve && reader === scenario.manager && world.rolls(0.1);
    const isSure = approve && scenario.persona === "plain";
    if (!isSure && random.chance(0.12)) return world.count("approver-silent");
    const usual = reader === ADMIN ? { ...APPROVER, ...DESK } : APPROVER;
    const weights: Weights = leaves ? { away: 1 } : isSure ? { [scenario.verdict]: 1 } : usual;
    const chosen = input.choose(scenario, message, (button) => weights[verbOf(button)] ?? 0);
    if (!chosen || verbOf(chosen) !== "away") return;
    scenario.had.add("an approver away");
    world.away.add(reader);
    if (random.chance(0.6))
      scheduler.start(
        random.between(MINUTE_MS, random.chance(0.7) ? 15 * MINUTE_MS : 20 * HOUR_MS),
        { scenario },
        () => {
          scenario.had.add("an approver back");
          world.away.delete(reader);
          input.say(scenario, reader, I_AM_BACK);
        },
      );
  }

  return (scenario, message) => {
    const isPlain = scenario.persona === "plain";
    const isAdmin = message.reader === ADMIN;
    const isAgents = isAdmin && agents.takes(message.view);
    // In a fully scripted scenario the admin does nothing, so a handed-over trip stays that way.
    if (isPlain && scenario.faultRate === 0 && isAdmin && !isAgents) return;
    const isAlert = isAdmin && SAYS.needsAttention.test(textOf(message.view));
    if (!isAlert && buttonsIn(message.view).length === 0) return;
    const afterMs = random.between(
      5000,
      isPlain || random.chance(0.6) ? 20 * MINUTE_MS : 30 * HOUR_MS,
    );
    input.later(message, scenario, afterMs, () => {
      const moves = movesMade.get(scenario) ?? 0;
      if (moves >= MOVES_A_TRIP || scenario.had.has("no place in the backup")) return;
      if (!isAlert && buttonsIn(message.view).length === 0) return;
      movesMade.set(scenario, moves + 1);
      if (isAlert) return random.chance(0.8) && settle(scenario);
      return isAgents ? agents.work(scenario, message) : answer(scenario, message);
    });
  };
}
