// The built server and commands, through a crash.
import { expect, test } from "vitest";
import { ANA, ROUND_TRIP, serving } from "../e2e/serving.js";
import { runCli } from "../support/cli.js";
import { ask, book } from "../support/journeys.js";
import { PATH_SECRET, useReceiver } from "./receiver.js";

const receiver = useReceiver();

test("an event in flight at a crash is sent again, and so is what a command caused meanwhile", async () => {
  const { chat, env, cwd, kill, start, logs, wayleave } = await serving({
    database: "embedded",
    slack: [ANA],
    env: { ...receiver.env(), WAYLEAVE_ADMINS: ANA.email },
  });
  const ana = chat.slack.person(ANA.email);
  receiver.answer = () => new Promise(() => {});
  await book(ana, ROUND_TRIP);
  await ana.waitFor(/Your trip is booked/);
  await ask(ana, `New trip: ${ROUND_TRIP.replace("ORD to SFO", "BOS to DEN")}`);
  await expect.poll(() => receiver.requests.length).toBeGreaterThan(0);
  await kill();

  const { id } = receiver.requests[0]!;
  const [search] = await wayleave("trips", "list", "--status", "choosing");
  await wayleave("trips", "cancel", search.id, "--by", ANA.email, "--yes");
  const { waiting, retrying } = await wayleave("webhooks", "failures");
  expect(waiting + retrying).toBe(3);
  receiver.answer = () => 204;
  await start();

  await expect
    .poll(() => receiver.types().toSorted())
    .toEqual(["transaction.recorded", "trip.booked", "trip.cancelled"]);
  expect(receiver.taken().map((event) => event.id)).toContain(id);
  expect(await wayleave("webhooks", "test")).toEqual({ delivered: true });
  await expect.poll(() => wayleave("webhooks", "resend", "--all")).toEqual({ events: 0 });

  receiver.answer = () => 404;
  const refused = await runCli(["webhooks", "test"], { env, cwd });
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("HTTP 404") });
  expect((await runCli(["webhooks", "discard"], { env, cwd })).status).toBe(2);
  expect(logs() + refused.stderr).not.toContain(PATH_SECRET);
});
