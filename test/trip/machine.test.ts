import { expect, test } from "vitest";
import { toDirectedGraph, type DirectedGraphNode } from "xstate/graph";
import { tripMachine } from "../../src/trip/machine.js";
import { answerFrom, buying, choosing, fare, HOUR, NOW, waitingFor } from "./given.js";

test("a forbidden fare cannot be picked, and an approvable one cannot be confirmed past its approver", () => {
  const it = choosing();
  expect(
    it.send({
      type: "pick",
      part: fare("400", "first"),
      missingDetails: [],
      needsAdmission: false,
    }),
  ).toBe(false);

  it.chooses(fare("900"));
  expect(it.send({ type: "confirm", round: it.trip.round })).toBe(false);
  expect([it.state, it.writes]).toEqual(["reviewing.reason", []]);
});

test("neither the traveller nor their arranger can approve, even if a route names them", () => {
  const it = waitingFor("ana", "pat", "max");

  expect(["ana", "pat", "eve"].map((by) => it.send(answerFrom(by)))).toEqual([false, false, false]);
  expect(it.send(answerFrom("max"), NOW + 25 * HOUR)).toBe(false);
  expect(it.send(answerFrom("max"))).toBe(true);
});

test("an approved fare that costs one cent more is not bought", () => {
  const it = waitingFor("max").does(answerFrom("max"));

  it.isPriced(fare("900.01"));

  expect([it.state, it.writes]).toEqual(["routing", []]);
});

test("an in-policy fare that rises past the cap needs a reason and an approver", () => {
  const it = choosing().chooses(fare("590")).clicks("confirm");

  it.isPriced(fare("610"));

  expect([it.state, it.writes]).toEqual(["reviewing.reason", []]);
});

test("a write is sent again only after a look-up has proved it absent", () => {
  const it = buying();
  it.does({ type: "wrote", call: it.callKey, outcome: { kind: "unknown" } });
  it.does({ type: "lookedUp", call: it.callKey, outcome: { kind: "inconclusive" } });
  expect(it.writes).toHaveLength(1);

  const absent = { type: "lookedUp", call: it.callKey, outcome: { kind: "absent" } } as const;
  it.does(absent);
  expect(it.send(absent)).toBe(false);
  expect(it.writes).toHaveLength(2);
});

test("a job that gives up in the middle of a purchase leaves a trip that needs attention and cannot be dropped", () => {
  const it = buying().does({ type: "stalled" });

  expect(it.state).toBe("needsAttention");
  expect(it.send({ type: "cancel" })).toBe(false);
});

test("every state can be reached, and has a way on", () => {
  const transitionsIn = ({
    edges,
    stateNode,
    children,
  }: DirectedGraphNode): { from?: string; to?: string }[] => [
    ...edges.map(({ source, target }) => ({ from: source.path[0], to: target.path[0] })),
    ...(stateNode.always ?? []).map(({ target }) => ({
      from: stateNode.path[0],
      to: target?.[0]?.path[0],
    })),
    ...children.flatMap(transitionsIn),
  ];
  const states = Object.keys(tripMachine.states);
  const edges = transitionsIn(toDirectedGraph(tripMachine)).filter(
    ({ from, to }) => to && from !== to,
  );

  expect(states.filter((state) => !edges.some(({ to }) => to === state))).toEqual([]);
  expect(states.filter((state) => !edges.some(({ from }) => from === state))).toEqual([
    // It is left by `restored`, which every state takes.
    "awaitingRestoreCheck",
  ]);
});
