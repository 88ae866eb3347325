import { expect, test } from "vitest";
import { MAIN_LINE, SIDINGS, stateName, visitedStates } from "../../src/tools/demo/page/states.js";
import { machineOutline } from "../../src/trip/diagram.js";

test("the page draws every state of the machine, and no other", () => {
  const drawn = [...Object.keys(MAIN_LINE), ...Object.keys(SIDINGS)];

  expect(drawn.toSorted()).toEqual(machineOutline().states.toSorted());
});

test("an inner state is drawn as the state that holds it", () => {
  expect(stateName("reviewing.terms")).toBe("reviewing");
});

test("a trip that was reviewed has been checked, and one that was not has not", () => {
  expect(visitedStates(["choosing", "reviewing.terms"])).toContain("checking");
  expect(visitedStates(["drafting", "choosing"])).not.toContain("checking");
});
