import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runCli } from "../support/cli.js";
import { scoreSamples, type Measure } from "../support/language-samples.js";

type Answer = Record<string, unknown> & { ask: string[] };

const SHARED = new URL("../../../shared/language/", import.meta.url);
const NOW = "2026-03-03T22:30:00-08:00";

function linesOf<Line>(text: string): Line[] {
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test.for([
  { file: "requests.jsonl", leastExact: 0.97, mostNeedless: 0.05 },
  { file: "hard.jsonl", leastExact: 0.9, mostNeedless: 0.1 },
])(
  "the built-in reader meets its targets on $file",
  async ({ file, leastExact, mostNeedless }, { skip }) => {
    skip(!existsSync(new URL(file, SHARED)), `../shared/language/${file} is not here`);
    const input = readFileSync(new URL(file, SHARED), "utf8");

    const { status, stdout } = await runCli(["parse", "--jsonl"], { input });

    expect(status).toBe(0);
    const { counts } = scoreSamples(input, stdout);
    const share = (measure: Measure): number => counts[measure].count / counts[measure].of;
    expect(share("exact")).toBeGreaterThanOrEqual(leastExact);
    expect(share("silentlyWrong")).toBeLessThanOrEqual(0.005);
    expect(share("needlessQuestion")).toBeLessThanOrEqual(mostNeedless);
  },
);

test.for(["corpora/cases.jsonl", "wishes.jsonl"])(
  "the built-in reader names the wishes that %s states",
  async (file, { skip }) => {
    skip(!existsSync(new URL(file, SHARED)), `../shared/language/${file} is not here`);
    const input = readFileSync(new URL(file, SHARED), "utf8");

    const { counts } = scoreSamples(input, (await runCli(["parse", "--jsonl"], { input })).stdout);

    expect(counts.wishNamed.count / counts.wishNamed.of).toBeGreaterThanOrEqual(0.95);
    expect(counts.exact.count).toBeGreaterThanOrEqual(0.95 * counts.exact.of);
    expect(counts.silentlyWrong.count).toBe(0);
  },
);

test("each line gets one answer, and a bad line says what is wrong without stopping the rest", async () => {
  const lines = [
    JSON.stringify({ id: 1, now: NOW, text: "Houston to Portland tomorrow in coach" }),
    "not json",
    JSON.stringify({ id: 3, now: "Tuesday", text: "Boston" }),
    JSON.stringify({ id: 4, text: "x".repeat(4001) }),
    JSON.stringify({ id: 5, now: NOW, locale: "pt-BR", text: "GRU-MIA 12/03" }),
  ];

  const { status, stdout, stderr } = await runCli(["parse", "--jsonl"], {
    input: lines.join("\r\n"),
  });

  const [first, ...rest] = linesOf<Answer>(stdout);
  expect(first).toEqual({
    id: 1,
    origin: "HOU",
    destination: null,
    departDate: "2026-03-04",
    returnDate: null,
    cabin: "economy",
    ask: ["destination"],
    wishes: [],
  });
  expect(rest).toMatchObject([
    { id: null, error: "Each line must be one JSON object." },
    { id: 3, destination: null, error: expect.stringContaining('"now" must be') },
    { id: 4, error: expect.stringContaining("4,000 characters") },
    { id: 5, departDate: "2026-03-12" },
  ]);
  expect(stderr).toContain("Line 2:");
  expect(status).toBe(1);
});

test("one message is shown with weekdays and the questions that it would raise", async () => {
  const { status, stdout } = await runCli([
    "parse",
    "--now",
    NOW,
    "ORD to Pheonix on Friday, aisle, with a cello",
  ]);

  expect(status).toBe(0);
  expect(stdout).toMatch(/From +Chicago O'Hare \(ORD\)/);
  expect(stdout).toMatch(/To +would ask: "Pheonix" may be misspelt. Offers Phoenix \(PHX\)/);
  expect(stdout).toMatch(/On +Fri 2026-03-06/);
  expect(stdout).toMatch(/Wish +"aisle" \(seat\)\nWish +"with a cello" \(unknown\)/);
  expect(stdout).toMatch(/Unread +cello/);
});

test("--json gives the scored fields and the whole proposal", async () => {
  const { stdout } = await runCli([
    "parse",
    "--json",
    "--now",
    NOW,
    "hotel in Boston March 5 to 7",
  ]);

  expect(JSON.parse(stdout)).toMatchObject({
    destination: "BOS",
    returnDate: "2026-03-07",
    proposal: { wishes: { flight: false } },
  });
});

test.each([
  [["parse"], 2, "Give either"],
  [["parse", "--locale", "en_US", "Boston"], 2, "locale must be"],
  [["parse", "x".repeat(4001)], 1, "too long"],
])("bad use %# is explained", async (args, expected, reason) => {
  const { status, stderr } = await runCli(args);

  expect(stderr).toContain(reason);
  expect(status).toBe(expected);
});
