// A run's totals and violations.
import { createHash } from "node:crypto";
import { table } from "../../admin/plain-text.js";
import type { Ending } from "./judges/ending.js";
import { SEARCH_COST_MICRO_USD } from "./judges/judge.js";
import { TRAITS, type Invariant, type Scenario, type World } from "./world/world.js";

type Violation = {
  seed: number;
  /** Which trip of the run, from 1. Null when it concerns no one trip. */
  trip: number | null;
  invariant: Invariant;
  what: string;
  story: string[];
};

export type Report = {
  seed: number;
  trips: number;
  /** Trips that came to be booked, even if their travellers cancelled them later. */
  booked: number;
  faults: number;
  violations: Violation[];
  /** How often each fault fired. */
  fired: Record<string, number>;
  /** How often a trip's messages and transactions were judged, after it had settled. */
  settlings: number;
  /** How many trips had each of these. */
  had: Record<string, number>;
  /** Each trip is counted once: under the first of `FAILINGS` that fits, or else its ending. */
  outcomes: Record<Ending | Failing, number>;
  searches: number;
  searchUsdPerTrip: number;
  /** A digest of every trip's story. Two runs with the same one went the same way at every step. */
  fingerprint: string;
};

type Failing = "stranded" | "fabricated" | "outOfPolicy";

const FAILINGS: [Failing, Invariant[]][] = [
  ["stranded", [1, 2, 8]],
  ["fabricated", [5, 6]],
  ["outOfPolicy", [3, 4]],
];

export class Tally {
  private readonly stories = createHash("sha256");
  private readonly results: { number: number; ending: Ending }[] = [];
  private readonly had = Object.fromEntries(TRAITS.map((trait) => [trait, 0]));
  private booked = 0;
  private searches = 0;

  add({ number, story, wasBooked, searchedAtMs, had }: Scenario, ending: Ending): void {
    for (const trait of had) this.had[trait] = (this.had[trait] ?? 0) + 1;
    this.stories.update(story.join("\n"));
    this.results.push({ number, ending });
    this.booked += Number(wasBooked);
    this.searches += searchedAtMs.length;
  }

  report({ seed, fired, findings, settlings }: World): Report {
    const { results, booked, searches } = this;
    const outcomes: Report["outcomes"] = {
      booked: 0,
      notBooked: 0,
      handedOver: 0,
      stranded: 0,
      fabricated: 0,
      outOfPolicy: 0,
    };
    for (const { number, ending } of results) {
      const broken = findings.filter(({ scenario }) => scenario?.number === number);
      const failing = FAILINGS.find(([, any]) => broken.some((one) => any.includes(one.invariant)));
      outcomes[failing?.[0] ?? ending] += 1;
    }
    return {
      seed,
      trips: results.length,
      booked,
      faults: [...fired.values()].reduce((sum, times) => sum + times, 0),
      violations: findings.map(({ invariant, what, scenario }) => ({
        seed,
        trip: scenario?.number ?? null,
        invariant,
        what,
        story: scenario?.story ?? [],
      })),
      fired: Object.fromEntries([...fired].toSorted(([a], [b]) => (a < b ? -1 : 1))),
      settlings,
      had: this.had,
      outcomes,
      searches,
      searchUsdPerTrip: Math.round((searches * SEARCH_COST_MICRO_USD) / results.length / 1e4) / 100,
      fingerprint: this.stories.digest("hex").slice(0, 16),
    };
  }
}

/** The table of a batch, with a column for each report. */
export function outcomeRows(...reports: Report[]): string[][] {
  const rows: [string, (report: Report) => number | string][] = [
    ["Booked", ({ outcomes }) => outcomes.booked],
    ["Honestly not booked, or cancelled", ({ outcomes }) => outcomes.notBooked],
    ["Handed to a person", ({ outcomes }) => outcomes.handedOver],
    ["Stranded", ({ outcomes }) => outcomes.stranded],
    ["Fabricated", ({ outcomes }) => outcomes.fabricated],
    ["Out of policy", ({ outcomes }) => outcomes.outOfPolicy],
    ["Search cost a trip, at 3.25 USD a search", (one) => `${one.searchUsdPerTrip.toFixed(2)} USD`],
  ];
  return rows.map(([label, valueOf]) => [label, ...reports.map((one) => String(valueOf(one)))]);
}

export function describeReport(
  report: Report,
  { batch, story }: { batch?: boolean; story?: string[] },
): string {
  const { seed, trips, booked, faults, settlings, violations, fingerprint } = report;
  const again = `Run it again: wayleave simulate ${batch ? "--batch" : `--seed ${seed}`} --trip`;
  return [
    story?.join("\n"),
    ...violations.map(({ trip, invariant, what, story: lines }) =>
      [
        `Seed ${seed}, trip ${trip ?? "unknown"}, invariant ${invariant}: ${what}`,
        ...lines,
        ...(trip === null ? [] : [`${again} ${trip}`]),
      ].join("\n  "),
    ),
    table(Object.entries(report.fired)),
    !batch && table(Object.entries(report.had).map(([trait, count]) => [`With ${trait}`, count])),
    table(outcomeRows(report)),
    `Seed ${seed}: ${trips} trips, ${booked} booked at some point, ${faults} faults, ${settlings} settling points, ${violations.length} violations. Fingerprint ${fingerprint}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
