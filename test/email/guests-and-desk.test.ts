// A guest has closed the page by the time that the travel desk answers.
import { afterAll, expect, test } from "vitest";
import { ask } from "../support/journeys.js";
import { GUEST_DETAILS, linkIn, startMailServer, visit } from "../support/mail.js";
import { useOffice } from "../support/office.js";

const AGENT = { email: "gil@example.com", name: "Gil Agent", inTeam: true };
const GUEST = "jane@example.org";

const mail = await startMailServer();
const office = useOffice({
  env: (chat) => ({
    ...mail.env,
    ...chat.slack.deskEnv(),
    WAYLEAVE_HOTELS: "none",
    WAYLEAVE_AGENTS: AGENT.email,
  }),
});
afterAll(() => mail.close());

test("a guest is emailed their ticket at once, and again when the desk has a room to choose", async () => {
  await office.applyPolicy(`name: Guests
currency: USD
sponsors: Recruiting
rules:
  cabin: { max_cabin: economy }`);
  const sam = await office.hire("Sam Reyes", { groups: "Recruiting" });
  const words = `Invite Jane Doe (${GUEST}) from Boston to Denver March 10 to 12, with a hotel`;
  await sam.click(/^Confirm the invitation/, {
    on: await ask(sam, words, /Check this invitation/),
  });
  await office.settled();
  const options = await visit(office, linkIn(mail.to(GUEST).at(-1)));
  const review = await (await options.press(/^Book/)).press(/^Confirm details/, GUEST_DETAILS);

  await review.press(/^Confirm/);
  await office.settled();

  expect(mail.to(GUEST).at(-1)!.text).toMatch(/hotel is not booked yet[^]*Flight confirmation/);
  const on = office.chat.slack.desk().findLast(({ text }) => text.includes("Quotes wanted"))!;
  const values = { hotel: "Union Inn", total: "240" };
  await office.chat.slack.enrol(AGENT).click(/Add a quote/, { on, values });
  await office.settled();
  expect(mail.to(GUEST)).toHaveLength(3);
  expect(mail.to(GUEST).at(-1)!.text).toContain("needs an answer from you");
});
