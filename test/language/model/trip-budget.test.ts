// Which trip pays for reading a message.
import { expect, onTestFinished, test } from "vitest";
import { ask, book } from "../../support/journeys.js";
import { openOffice } from "../../support/office.js";
import { answer, says, startModelServer } from "./model-server.js";

test("a change to a booked trip is read on that trip's budget, and a new request on its own", async () => {
  const model = await startModelServer(says(answer()));
  const env = {
    OPENAI_MODEL: "small",
    OPENAI_BASE_URL: model.url,
    WAYLEAVE_MODEL_SUMMARY_TIMEOUT_MS: "0",
  };
  const office = await openOffice({ env: () => env });
  onTestFinished(() => office.close());
  const [ana, ben] = [await office.hire("Ana Silva"), await office.hire("Ben Cole")];
  await book(ana);
  await book(ben);
  const booked = await office.tripOf(ana);

  await ask(ana, "come back a day later, bina ruke", /./);
  await office.settled();
  await ask(ben, "Boston to Denver April 6, no hotel, bina ruke", /Denver/);
  await office.settled();

  const calls = await office.engine.db.modelCall.findMany({ orderBy: { at: "asc" } });
  const [newest, earlier] = await office.tripsOf(ben);
  expect(earlier).toBeDefined();
  expect(calls.map(({ tripId }) => tripId)).toEqual([booked.id, newest?.id]);
});
