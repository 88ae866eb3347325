import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { readModelSettings } from "../../src/app/settings/model.js";
import { openStorage } from "../../src/app/storage.js";
import { parseCases } from "../../src/tools/eval/cases.js";
import { openReader } from "../../src/language/reader.js";
import { modelLedger } from "../../src/store/spending/model-ledger.js";
import {
  answer,
  responds,
  says,
  startModelServer,
  type Behaviour,
} from "../language/model/model-server.js";
import { FLIGHTS } from "../language/model/sample-offers.js";
import { runCli, temporaryFolder } from "../support/cli.js";

const CASE = {
  id: "c1",
  locale: "en-US",
  now: "2027-03-01T09:00:00-06:00",
  text: "Denver to Boston in business",
  expect: { origin: ["DEN"], destination: ["BOS"], cabin: "business" },
  absent: ["departDate"],
};
const RIGHT = answer({
  origin: "Denver",
  destination: "Boston",
  cabin: { said: "business", label: "business" },
});
const APPROVES = says({ reason: "It means the same.", verdict: "pass" });

/** One server plays every model, by name. "current" is in production. */
async function evaluate(
  models: Record<string, Behaviour>,
  args: string[],
  files: Record<string, string | Buffer> = {},
) {
  const server = await startModelServer((response, request) =>
    (models[request.body.model] ?? responds(404, {}))(response, request),
  );
  const cwd = temporaryFolder();
  for (const [name, content] of Object.entries({ "cases.jsonl": JSON.stringify(CASE), ...files }))
    writeFileSync(path.join(cwd, name), content);
  const env = {
    OPENAI_MODEL: "current",
    OPENAI_BASE_URL: server.url,
    OPENAI_API_KEY: "sk-production",
    WAYLEAVE_MODEL_TIMEOUT_MS: "120000",
  };
  return { ...(await runCli(["eval", "run", "cases.jsonl", ...args], { cwd, env })), server };
}

describe("eval run", () => {
  // Like a real server, this one forces the label into shape when it is sent a strict schema.
  const capitalises: Behaviour = (response, request) =>
    says(
      request.body.response_format
        ? RIGHT
        : { ...RIGHT, cabin: { said: "business", label: "Business" } },
    )(response, request);
  const models = { current: says(RIGHT), next: capitalises, referee: APPROVES };

  test("catches a capitalised label that strict output hides and the judge accepts", async () => {
    const args = ["--candidate", "next", "--judge", "referee"];
    const [hidden, shown] = await Promise.all([
      evaluate(models, args),
      evaluate(models, [...args, "--no-strict"]),
    ]);

    expect(hidden).toMatchObject({ status: 0, stderr: "" });
    expect(shown.status).toBe(1);
    expect(shown.stdout).toMatch(/built-in +production +candidate/);
    expect(shown.stdout).toMatch(
      /Worse than production \(1\)\n {2}c1 .*\n.*cabin.label is "Business"/,
    );
    expect(shown.stdout).toMatch(
      /The checkers disagree \(1\)\n {2}c1 .*\n.*strict: fail.*judge: pass/,
    );
  });

  test("tries a new prompt on the production model, and reports a wrong value as JSON", async () => {
    const swapped = says({ ...RIGHT, origin: "Boston", destination: "Denver" });
    const current: Behaviour = (response, request) =>
      (request.system === "Read it backwards." ? swapped : says(RIGHT))(response, request);
    const { status, stdout } = await evaluate({ current }, ["--read-prompt", "v2.txt", "--json"], {
      "v2.txt": "Read it backwards.\n",
    });
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      verdict: "regression",
      readers: [{ passed: 1 }, { passed: 1 }, { passed: 0, silentlyWrong: 1 }],
      worse: [
        { id: "c1", problem: "origin is BOS, should be DEN; destination is DEN, should be BOS" },
      ],
    });
  });

  test("counts an unusable answer as worse than one with a gap", async () => {
    const both = { current: says({ ...RIGHT, cabin: null }), next: says("Boston, I think") };
    const { status, stdout } = await evaluate(both, ["--candidate", "next"]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/Worse than production \(1\)\n.*\n.*not JSON/);
  });

  test("waits out a 429, and keeps production's key from a candidate's own server", async () => {
    const other = await startModelServer((response, request) =>
      (other.requests.length === 1 ? responds(429, {}, { "retry-after": "0" }) : says(RIGHT))(
        response,
        request,
      ),
    );
    const { status } = await evaluate(models, [
      "--candidate",
      "local",
      "--candidate-url",
      other.url,
    ]);
    expect([status, other.requests.length]).toEqual([0, 2]);
    expect(JSON.stringify(other.requests)).not.toContain("sk-production");
  });

  test("never passes a run in which production went unanswered", async () => {
    const { status, stdout } = await evaluate({ next: says("nonsense") }, ["--candidate", "next"]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/HTTP 404: check OPENAI_MODEL[^]*Incomplete/);
  });

  test("stops before it could pass its budget", async () => {
    const { status, stdout, server } = await evaluate(models, ["--budget", "0.001"]);
    expect([status, server.requests.length]).toEqual([1, 0]);
    expect(stdout).toContain("Raise --budget");
  });

  test("refuses a judge that is a model under test, by name or behind an alias", async () => {
    const alias: Behaviour = (response, request) =>
      APPROVES(response, { ...request, body: { ...request.body, model: "current" } });
    const [named, aliased] = await Promise.all([
      evaluate(models, ["--judge", "Current"]),
      evaluate({ ...models, alias }, ["--judge", "alias"]),
    ]);
    expect([named.status, named.server.requests.length, aliased.status]).toEqual([2, 0, 1]);
    expect(aliased.stdout).toContain("is also being judged");
  });

  test("names each bad line, even in a file from Windows, and calls nothing", async () => {
    const lines = [CASE, { ...CASE, id: "c2", now: "Monday" }, CASE].map((each) =>
      JSON.stringify(each),
    );
    const file = Buffer.from(`\ufeff${lines.join("\r\n")}\r\n{`, "utf16le");
    const { status, stderr, server } = await evaluate(models, [], { "cases.jsonl": file });
    expect([status, server.requests.length]).toEqual([1, 0]);
    expect(stderr).toMatch(
      /line 2: now: .*\n.*line 3: the id "c1" is used twice\n.*line 4: not JSON/,
    );
  });

  test("scores the built-in reader alone, with no model and no database", async ({ skip }) => {
    const file = fileURLToPath(new URL("../../../shared/language/hard.jsonl", import.meta.url));
    skip(!existsSync(file), "../shared/language is absent");
    const { status, stdout } = await runCli(["eval", "run", file, "--json"]);
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      microUsd: 0,
      readers: [{ reader: "built-in", cases: 50 }],
    });
  });
});

test("traces become a data set without personal details, which production then passes", async () => {
  const reading = answer({
    origin: "Denver",
    destination: "Austin",
    stops: { said: "bina ruke", label: "nonstop" },
  });
  const server = await startModelServer((response, request) =>
    says(request.input.includes('"options"') ? { summary: "United is the cheapest." } : reading)(
      response,
      request,
    ),
  );
  const cwd = temporaryFolder();
  const env = {
    WAYLEAVE_DATA: path.join(cwd, "data"),
    OPENAI_MODEL: "current",
    OPENAI_BASE_URL: server.url,
    WAYLEAVE_MODEL_TIMEOUT_MS: "120000",
    WAYLEAVE_MODEL_SUMMARY_TIMEOUT_MS: "120000",
  };

  // Given two sample people, one named like a city, and a message full of details
  const log = { info() {}, warn() {}, error() {} };
  const storage = await openStorage(env, log);
  await storage.database.prisma.person.createMany({
    data: [
      { id: "1", email: "austin@example.com", name: "Austin Okafor" },
      {
        id: "2",
        email: "ze@example.com",
        name: "Zé Nunes",
        listed: storage.cipher.seal({ givenName: "Josué" }),
      },
    ],
  });
  const reader = openReader({
    model: readModelSettings(env),
    ledger: modelLedger(storage.database, storage.cipher),
    log,
    nowMs: Date.now,
  });
  const scope = { tripId: "trip-1", personId: "1" };
  const text =
    "Denver to Austin, bina ruke. Okafor and josue know. ze@example.com, +1 415 555 0132, passport C01X00T47, born 3/14/1985";
  await reader.read(
    text,
    { nowMs: Date.now(), timeZone: "America/Denver", locale: "en-US" },
    scope,
  );
  await reader.summarise(FLIGHTS, "en", scope);
  await reader.summarise(FLIGHTS.slice(1), "en", scope);
  reader.close();
  await storage.close();

  // When an admin exports them
  expect((await runCli(["eval", "export", "--out", "cases.jsonl"], { cwd, env })).status).toBe(0);
  const exported = readFileSync(path.join(cwd, "cases.jsonl"), "utf8");

  // Then the trip is left and the people are gone
  expect(parseCases(exported).cases).toMatchObject([
    {
      source: "trace:model-labelled",
      text: "Denver to Austin, bina ruke. [name] and [name] know. [email], [number], passport [document], born [birth date]",
      expect: { origin: "DEN", destination: "AUS" },
      wishes: { nonstop: true },
    },
    { task: "summarise" },
    { task: "summarise" },
  ]);
  expect(exported).not.toMatch(/trip-1|America/);
  const run = await runCli(["eval", "run", "cases.jsonl", "--json"], { cwd, env });
  expect(JSON.parse(run.stdout)).toMatchObject({
    readers: [{ passed: 0 }, { passed: 2, faults: { ungrounded: 1 } }],
  });
  const usage = await runCli(["eval", "usage", "--json"], { cwd, env });
  expect(JSON.parse(usage.stdout)).toMatchObject({
    calls: 3,
    microUsd: 9750,
    fallbacks: { ungrounded: 1 },
  });
});
