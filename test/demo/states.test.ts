import { expect, test } from "vitest";
import {
  MAIN_STATES,
  SIDE_STATES,
  stateName,
  visitedStates,
} from "../../src/tools/demo/page/states.js";
import { publicNameOf, tripMachine } from "../../src/trip/machine.js";

test("the page draws every state of the machine, and no other", () => {
  const drawn = [...Object.keys(MAIN_STATES), ...Object.keys(SIDE_STATES)];

  expect(new Set(drawn)).toEqual(new Set(Object.keys(tripMachine.states).map(publicNameOf)));
});

test("an inner state is drawn as the state that holds it", () => {
  expect(stateName("reviewing.terms")).toBe("reviewing");
});

test("a trip that was reviewed has been checked, and one that was not has not", () => {
  expect(visitedStates(["choosing", "reviewing.terms"])).toContain("checking");
  expect(visitedStates(["drafting", "choosing"])).not.toContain("checking");
});
