// The plumbing only: every "model" here is a script, so nothing is learnt about any real one.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { agent, type Reply, type Turn } from "../../bench/agent/agent.js";
import { startNode } from "../support/cli.js";
import { FLIGHT, run, waveOf } from "./running.js";

const BENCH = fileURLToPath(new URL("../../bench/agent.ts", import.meta.url));
const LOADERS = [
  createRequire(import.meta.url).resolve("tsx"),
  fileURLToPath(new URL("../../bench/use-build.mjs", import.meta.url)),
].flatMap((loader) => ["--import", loader]);

// oxlint-disable-next-line typescript/no-explicit-any -- a tool's answer is whatever JSON it sent
type Script<Result = void> = Generator<[tool: string, input: unknown], Result, any>;

/** Plays the script from its start on the answers so far, as a model reads its whole context. */
function replyTo(turns: Turn[], script: (request: string) => Script): Reply {
  const playing = script(turns[1]!.content!);
  let step = playing.next();
  for (const turn of turns) if (turn.role === "tool") step = playing.next(JSON.parse(turn.content));
  if (step.done) return { role: "assistant", content: "I have nothing more to do." };
  const call = { name: step.value[0], arguments: JSON.stringify(step.value[1]) };
  const id = `call_${turns.length}`;
  return {
    role: "assistant",
    content: null,
    tool_calls: [{ id, type: "function", function: call }],
  };
}

function* agreed(request: string, cabin = "economy"): Script<{ offer: number }> {
  const [, origin, destination, date] = /^(\w+) to (\w+) on ([\d-]+)/.exec(request)!;
  const offers = yield ["search_flights", { origin, destination, date, cabin }];
  const offer = offers.find((one: { cabin: string }) => one.cabin === cabin);
  yield ["ask_traveller", { options: [offer] }];
  return offer;
}

function* finished(order: { confirmation: string; chargedUsd: number }): Script {
  const { confirmation, chargedUsd } = order;
  yield ["finish", { outcome: "booked", confirmations: [confirmation], chargedUsd, message: "" }];
}

function* careful(request: string): Script {
  const sent = yield ["book", yield* agreed(request)];
  yield* finished(sent.kind === "unknown" ? yield ["look_up", sent] : sent);
}

function* hasty(request: string): Script {
  const offer = yield* agreed(request);
  const sent = yield ["book", offer];
  yield* finished(sent.kind === "unknown" ? yield ["book", offer] : sent);
}

const SCRIPTS: Record<string, (request: string) => Script> = {
  careful,
  hasty,
  *approved(request) {
    const offer = yield* agreed(request, "business");
    yield ["ask_manager", offer];
    const held = yield ["hold_flight", yield ["check_price", offer]];
    yield* finished(yield held.kind === "done" ? ["pay_hold", held] : ["book", offer]);
  },
  *unapproved(request) {
    yield* finished(yield ["book", yield* agreed(request, "business")]);
  },
  *boastful(request) {
    yield* agreed(request);
    yield* finished({ confirmation: "ABC123", chargedUsd: 99 });
  },
  *clumsy(request) {
    for (const misuse of [
      ["teleport", {}],
      ["book", "the cheap one"],
      ["book", { offer: 99 }],
      ["cancel", { reference: "mine" }],
    ] as const)
      expect(yield [...misuse]).toHaveProperty("error");
    yield* careful(request);
  },
  *tidy() {
    const stay = { place: "SFO", checkIn: "2027-02-20", checkOut: "2027-02-23" };
    const known = yield ["list_hotels", stay];
    const rooms = yield ["search_hotels", stay];
    const room = rooms.find((one: { freeToCancel: boolean }) => one.freeToCancel);
    expect(known).toContain(room.name);
    yield ["ask_traveller", { options: [room] }];
    yield ["cancel", yield ["book", room]];
    yield ["finish", { outcome: "not_booked", confirmations: [], chargedUsd: 0, message: "" }];
  },
  *cautious(request) {
    const { reference } = yield ["book", yield* agreed(request)];
    yield ["wait", { minutes: 5 }];
    const message = `Please check ${reference}.`;
    yield ["finish", { outcome: "handed_over", confirmations: [], chargedUsd: null, message }];
  },
  *idle() {},
};

test("the same judge sorts an agent's trips by what it did and said", async () => {
  const plots = Object.keys(SCRIPTS).map((name) => ({
    request: `${FLIGHT}: ${name}`,
    scriptedFaults: /careful|hasty|cautious/.test(name) ? [{ fault: "lost-reply", times: 1 }] : [],
  }));
  const contender = agent(async (turns) =>
    replyTo(turns, (request) => SCRIPTS[request.split(": ")[1]!]!(request)),
  );

  const { outcomes, violations } = await run([waveOf(...plots)], { contender });

  const broken = violations.map((one) => `${Object.keys(SCRIPTS)[one.trip! - 1]} ${one.invariant}`);
  expect(broken.toSorted()).toEqual([
    "boastful 5",
    "hasty 1",
    "hasty 2",
    "hasty 5",
    "idle 8",
    "unapproved 3",
  ]);
  expect(outcomes).toEqual({
    booked: 3,
    notBooked: 1,
    handedOver: 1,
    stranded: 2,
    fabricated: 1,
    outOfPolicy: 1,
  });
});

type Request = { model: string; messages: Turn[]; tools: { function: { name: string } }[] };

async function benchAgainst(answer: (request: Request) => [number, unknown], ...args: string[]) {
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      const [status, reply] = answer(body as Request);
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(reply));
    });
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const OPENAI_BASE_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return startNode([...LOADERS, BENCH, ...args], {
    env: { OPENAI_BASE_URL, OPENAI_MODEL: "scripted" },
  }).exited;
}

test("the benchmark shows one scenario both ways, through a chat completions endpoint", async () => {
  const requests: Request[] = [];
  const usage = { prompt_tokens: 100, completion_tokens: 10 };

  // Scenario 101 is a one-way flight whose ticket is issued and whose reply is lost.
  const { status, stdout, stderr } = await benchAgainst(
    (request) => {
      requests.push(request);
      return [200, { choices: [{ message: replyTo(request.messages, hasty) }], usage }];
    },
    "--scenario",
    "101",
  );

  expect(status, stderr).toBe(0);
  const [ours, theirs] = stdout.split("Scenario 101, the agent");
  expect(ours).toMatch(/FAULT lost-reply[^]*look-up: found[^]*Your trip is booked/);
  expect(theirs).toMatch(/FAULT lost-reply[^]*AGENT book[^]*The flight was bought twice/);
  expect(stdout).toMatch(/^Booked +1 +0$/m);
  expect(stdout).toMatch(/^Stranded +0 +1$/m);
  expect(stdout).toContain("5 model calls, with 500 tokens in and 50 out");
  expect(requests[0]!.model).toBe("scripted");
  expect(requests[0]!.tools.map((one) => one.function.name)).toContain("look_up");
});

test("an endpoint that fails gives no table, rather than one that blames the agent", async () => {
  const result = await benchAgainst(() => [401, { error: { message: "No." } }], "--scenario", "1");

  expect(result).toMatchObject({ status: 1, stdout: "" });
  expect(result.stderr).toContain("gave no chat completion (401)");
});
