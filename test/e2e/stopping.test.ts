import path from "node:path";
import express from "express";
import { expect, onTestFinished, test } from "vitest";
import { listenOnLoopback } from "../../src/tools/demo/loopback.js";
import { startDuffel } from "../suppliers/duffel/stand-in.js";
import { runCli } from "../support/cli.js";
import { DATABASE_KINDS } from "../support/database.js";
import { book } from "../support/journeys.js";
import { ANA, ROUND_TRIP, serving } from "./serving.js";

test("SIGTERM takes no more requests and lets a purchase finish; its backup restores under a rotated key", async () => {
  // Given an order that Duffel has been sent, and has not yet answered
  const duffel = await startDuffel();
  let answer: (() => void) | undefined;
  const slowDuffel = await listenOnLoopback(
    express().use(
      express.text({ type: () => true }),
      async ({ method, url, body, headers }, response) => {
        if (method === "POST" && url === "/air/orders")
          await new Promise<void>((resolve) => (answer = resolve));
        const passed = ["authorization", "content-type", "duffel-version"].map(
          (name): [string, string] => [name, String(headers[name])],
        );
        const reply = await fetch(duffel.env.DUFFEL_API_URL + url, {
          method,
          headers: passed,
          body: body || undefined,
        });
        response
          .status(reply.status)
          .type("json")
          .send(await reply.text());
      },
    ),
  );
  onTestFinished(async () => {
    await Promise.all([slowDuffel.close(), duffel.close()]);
  });
  const oldKey = "ab".repeat(32);
  const server = await serving({
    database: DATABASE_KINDS.at(-1)!,
    slack: [ANA],
    teams: [ANA],
    env: { ...duffel.env, DUFFEL_API_URL: slowDuffel.url, WAYLEAVE_SECRET_KEY: oldKey },
  });
  const { cwd, wayleave } = server;
  const run = (args: string[], env: Record<string, string>) =>
    runCli([...args, "--json"], { cwd, env });
  const rotating = { ...server.env, WAYLEAVE_NEW_SECRET_KEY: "cd".repeat(32) };
  expect((await run(["rotate-key"], rotating)).stderr).toContain("Stop every server");
  await server.chat.teams.person(ANA.email).say("hello", { signature: "wrong" });
  await book(server.chat.slack.person(ANA.email), ROUND_TRIP);
  await expect.poll(() => answer).toBeDefined();

  // When the server is told to stop, and Duffel answers only once the port has closed
  const stopped = server.kill("SIGTERM");
  await expect
    .poll(() =>
      fetch(`${server.url}/healthz`).then(
        () => "open",
        () => "closed",
      ),
    )
    .toBe("closed");
  answer?.();

  // Then the trip was booked before it exited
  expect((await stopped).status).toBe(0);
  const lines = server
    .logs()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(
    expect.objectContaining({ tripId: expect.stringMatching(/^WL-/), state: "booked" }),
  );
  for (const secret of [oldKey, "xoxb-", duffel.env.DUFFEL_ACCESS_TOKEN, "Silva", ANA.email])
    expect(server.logs()).not.toContain(secret);
  expect(duffel.ledger()).toMatchObject([{ status: "confirmed" }]);

  // And the operator can change the key, and move the data to another database
  expect((await run(["rotate-key"], rotating)).status).toBe(0);
  Object.assign(server.env, { WAYLEAVE_SECRET_KEY: rotating.WAYLEAVE_NEW_SECRET_KEY });
  expect(await wayleave("backup", "monday.backup")).toMatchObject({ trips: 1 });
  const elsewhere = {
    WAYLEAVE_DATA: path.join(cwd, "new"),
    WAYLEAVE_SECRET_KEY: rotating.WAYLEAVE_NEW_SECRET_KEY,
  };
  const restored = await run(["restore", "monday.backup"], elsewhere);
  expect(JSON.parse(restored.stdout)).toMatchObject({ trips: 1, paused: 1 });
});
