// Measures the console's API over HTTP, against `wayleave serve` from dist/.
//
//   npm run bench:console -- URL [TRIPS]
//
// URL is a PostgreSQL server on which the benchmark may create and drop a database of its own.
// It exits with 1 if a page's median is over 300 ms.
import { fill } from "./console-data.js";
import { timeAnswers, withConsole, type Get } from "./console-server.js";

const [serverUrl, trips = "100000"] = process.argv.slice(2);
if (!serverUrl || !/^\d{4,8}$/.test(trips)) {
  console.error("Usage: npm run bench:console -- postgresql://user@host/postgres [TRIPS]");
  process.exit(2);
}

async function measurePages(get: Get) {
  // Only the engine's own trips have an audit chain.
  const found = await get("/trips?q=hana.novak&status=booked");
  const { trips: own } = (await found.json()) as { trips: [{ id: string }] };
  const longAgo = new Date(Date.now() - 300 * 86_400_000).toISOString().slice(0, 10);
  const nextWeek = new Date(Date.now() + 6 * 86_400_000).toISOString().slice(0, 10);
  const paths = [
    ["/overview", "/attention", "/approvals", "/trips", `/trips/${own[0].id}`],
    ["/trips?q=jose+chicago", "/trips?q=person.4242@", "/trips?q=matches+nothing"],
    ["/trips?q=016-2345678901", "/trips?q=novak,+hana", "/trips?q=K7Q2ZX"],
    ["/trips?only=exceptions&status=declined", `/trips?to=${longAgo}`],
    ["/whereabouts", "/whereabouts?q=chicago", `/whereabouts?date=${longAgo}`],
    [`/whereabouts?q=UK&to=${nextWeek}`, `/whereabouts?q=jose&to=${nextWeek}`],
    ["/reports", "/policy", "/people", "/people?q=nobody", "/activity"],
  ].flat();
  await timeAnswers(get, paths);
}

await withConsole(
  serverUrl,
  (env) => fill(env, Number(trips)),
  ({ get }) => measurePages(get),
);
