// What one trip costs, through the real `serve` on PostgreSQL, with the sandbox and an audit channel.
//
//   npm run bench -- cost                   both parts
//   npm run bench -- cost -t statements     LIST=kinds counts them by kind; LIST=all prints each in turn
//   npm run bench -- cost -t bytes          TRIPS=50 is how many trips the sizes are averaged over
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { ROUND_TRIP } from "../test/e2e/serving.js";
import { type Cluster, managerOf, startCluster, travellerOf } from "../test/replicas/cluster.js";
import { openCrowd } from "../test/replicas/crowd.js";
import { ChatPerson } from "../test/support/stand-ins/person.js";
import { slackSurface } from "../test/support/stand-ins/slack-surface.js";
import { tableSizes } from "./cost/bytes.js";
import { isSandbox, kindOf, logStatements, tally } from "./cost/statements.js";

const { LIST } = process.env;
const TRIPS = Number(process.env.TRIPS ?? 50);
const AT_A_TIME = 10;
/** Longer than any delay that Wayleave puts before a message. */
const QUIET_MS = 2500;
/** The hourly checks first run ten seconds after the start. */
const STARTED_UP_MS = 11_000;
/** Long enough to see the queue's upkeep, which first runs 30 seconds after the start. */
const WATCH_IDLE_MS = 23_000;

/** Resolves once no job is running or about to, and Slack has had no call for a while. */
async function settled({ sql, slack }: Cluster): Promise<void> {
  for (let calls = -1, busy = true; busy || calls !== slack.faults.calls.length;) {
    calls = slack.faults.calls.length;
    await sleep(QUIET_MS);
    const jobs = await sql(
      "SELECT FROM pgboss.job WHERE state < 'completed' AND start_after < now() + interval '20 seconds'",
    );
    busy = jobs.length > 0;
  }
}

type Steps = Record<string, () => Promise<{ status: number }>>;

const JOURNEYS: Record<string, (ana: ChatPerson, max: ChatPerson) => Steps> = {
  "an approved flight": (ana, max) => ({
    "the request": () => ana.say(ROUND_TRIP),
    "Request an exception": () => ana.click(/^Request an exception/),
    "Request approval": () => ana.click(/^Request approval/, { leaveOpen: true }),
    "the reason": () => ana.submit({ reason: "A customer meeting" }),
    Approve: () => max.click(/^Approve$/),
  }),
  "a flight and a hotel": (ana) => ({
    "the request": () => ana.say(ROUND_TRIP.replace("no hotel", "with a hotel")),
    "Book both": () => ana.click(/^Book both/),
    Confirm: () => ana.click(/^Confirm/),
  }),
};

test.each(Object.keys(JOURNEYS))(
  "statements and Slack calls: %s",
  { timeout: 600_000 },
  async (journey) => {
    const cluster = await startCluster({ replicas: 1, teams: 2 });
    const { slack } = cluster;
    const startedUp = sleep(STARTED_UP_MS);
    // Other people's trip comes first, so that what a process does only once is not counted.
    const crowd = openCrowd(cluster);
    const warmUp = await crowd.request(0, { exception: true });
    await (
      await crowd.cardOf(warmUp)
    )();
    await crowd.booked(warmUp);
    const newStatements = await logStatements(cluster);
    await Promise.all([settled(cluster), startedUp]);

    // What the server sends while nobody is using it is not the trip's doing.
    newStatements();
    await sleep(WATCH_IDLE_MS);
    const polls = new Set(newStatements());

    const [ana, max] = [travellerOf(1), managerOf(1)].map((email) => {
      slack.workspace.enrol({ email, name: "Sam Lee", timeZone: "America/Chicago" });
      return new ChatPerson(slackSurface(slack), email);
    }) as [ChatPerson, ChatPerson];
    const steps = JOURNEYS[journey]!(ana, max);

    const table: Record<string, Record<string, number>> = {};
    const total: Record<string, number> = {};
    const all: string[] = [];
    for (const [name, step] of Object.entries(steps)) {
      slack.faults.calls.length = 0;
      expect((await step()).status).toBe(200);
      await settled(cluster);
      const received = newStatements();
      const caused = received.filter((statement) => !polls.has(statement));
      const own = caused.filter((statement) => !isSandbox(statement));
      const calls = tally(slack.faults.calls.map((call) => call.name));
      const [edits = 0, answers = 0, posts = 0] = [
        "chat.update",
        "response_url",
        "chat.postMessage",
      ].map((method) => calls.get(method));
      table[name] = {
        statements: own.length,
        "sandbox's": caused.length - own.length,
        "idle polls": received.length - caused.length,
        edits,
        response_url: answers,
        posts,
        "other calls": slack.faults.calls.length - edits - answers - posts,
      };
      for (const [column, count] of Object.entries(table[name]))
        total[column] = (total[column] ?? 0) + count;
      all.push(...own);
      if (LIST === "all")
        console.log(
          [`== ${name}`, ...own, ...[...calls].map((call) => call.join(" × "))].join("\n"),
        );
    }
    await ana.waitFor(/Flight confirmation/);

    if (LIST === "kinds")
      console.log(
        [...tally(all.map(kindOf))]
          .map(([kind, count]) => `${String(count).padStart(4)}  ${kind}`)
          .join("\n"),
      );
    console.table({ ...table, total });
  },
);

test("bytes stored", { timeout: 1_800_000 }, async () => {
  const cluster = await startCluster({ replicas: 1, teams: 3 * TRIPS + 1 });
  const crowd = openCrowd(cluster);
  let team = 0;

  async function book(exception: boolean): Promise<void> {
    const journey = await crowd.request(team++, { exception });
    if (exception) await (await crowd.cardOf(journey))();
    await crowd.booked(journey);
  }

  async function measure(name: string, trip: () => Promise<unknown>): Promise<void> {
    const before = await tableSizes(cluster);
    const last = team + TRIPS;
    const person = async () => {
      while (team < last) await trip();
    };
    await Promise.all(Array.from({ length: AT_A_TIME }, person));
    await settled(cluster);
    const grown = [...(await tableSizes(cluster))]
      .map(([table, size]) => {
        const each = (field: keyof typeof size) =>
          (size[field] - before.get(table)![field]) / TRIPS;
        return {
          table,
          rows: each("rows"),
          values: Math.round(each("values")),
          disk: Math.round(each("disk")),
        };
      })
      .filter(({ values }) => values !== 0)
      .toSorted((a, b) => b.disk - a.disk);
    const own = grown.filter(({ table }) => !isSandbox(table));
    const total = (tables: typeof own) => ({
      values: tables.reduce((bytes, { values }) => bytes + values, 0),
      disk: tables.reduce((bytes, { disk }) => bytes + disk, 0),
    });
    console.log(`Bytes for ${name}, averaged over ${TRIPS}`);
    console.table({
      ...Object.fromEntries(grown.map(({ table, ...size }) => [table, size])),
      "total, without the sandbox": total(own),
      "once its search is no longer shared": total(
        own.filter(({ table }) => table !== "shared_search"),
      ),
    });
  }

  await book(true);
  await settled(cluster);
  await measure("a booked flight", () => book(false));
  await measure("a flight booked after an approval", () => book(true));
  await measure("an abandoned search", () => crowd.search(team++));
  expect(await cluster.sql("SELECT status, count(*)::int FROM trip GROUP BY 1 ORDER BY 1")).toEqual(
    [
      { status: "booked", count: 2 * TRIPS + 1 },
      { status: "choosing", count: TRIPS },
    ],
  );
});
