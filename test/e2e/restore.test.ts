// From a backup to a settled company, with the commands that an operator would use.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { POSTGRES_MISSING, newPostgresUrl } from "../support/database.js";
import { book, requestException } from "../support/journeys.js";
import { postgresProgram } from "../support/postgres.js";
import { ANA, MAX, ROUND_TRIP, serving } from "./serving.js";

test.skipIf(POSTGRES_MISSING)(
  "a restored server finds a later ticket, and an admin cancels it and a lost trip's order",
  async () => {
    const [before, after] = [await newPostgresUrl(), await newPostgresUrl()];
    const { chat, env, wayleave, kill, start } = await serving({
      database: { url: before },
      slack: [ANA, MAX],
      env: { WAYLEAVE_ADMINS: MAX.email },
    });
    const [ana, max] = [chat.slack.person(ANA.email), chat.slack.person(MAX.email)];
    const statuses = async (...command: string[]) =>
      (await wayleave(...command)).map(({ status }: { status: string }) => status);

    // Given a request that is approved after the backup, and a trip that the backup never saw
    await requestException(ana, ROUND_TRIP);
    const card = await max.waitFor(/asks for your approval/);
    await wayleave("backup", "monday.backup");
    await max.click(/^Approve$/, { on: card });
    const receipt = await ana.waitFor(/Flight confirmation/);
    await book(ana, `new trip: ${ROUND_TRIP}`);
    await ana.waitFor(/Flight confirmation/, { after: receipt });
    await kill();

    // When it is restored, while the supplier keeps its own ledger
    env.DATABASE_URL = after;
    await wayleave("restore", "monday.backup");
    const flags = ["--data-only", "--schema=sandbox"];
    const ledger = execFileSync(postgresProgram("pg_dump"), [...flags, before]);
    execFileSync(postgresProgram("psql"), ["--quiet", after], { input: ledger });
    expect(await wayleave("trips", "list")).toMatchObject([{ unchecked: true }]);
    await start();

    // Then the trip is booked before anything is said, and the other order is a case
    const [trip] = await wayleave("trips", "list");
    expect(trip.status).toBe("booked");
    await max.waitFor(/has an order that belongs to no trip/);
    const [open] = await wayleave("cases", "list");
    const by = ["--by", MAX.email];
    expect(await wayleave("cases", "cancel", open.id, ...by)).toMatchObject({ cancelled: false });
    expect(await statuses("sandbox", "orders")).toEqual(["confirmed", "confirmed"]);

    await wayleave("cases", "cancel", open.id, ...by, "--yes");
    await wayleave("trips", "cancel", trip.id, ...by, "--yes");
    await ana.waitFor(/, a travel admin, has cancelled this trip/);
    expect(await statuses("sandbox", "orders")).toEqual(["cancelled", "cancelled"]);
    expect(await wayleave("cases", "list")).toEqual([]);
  },
);
