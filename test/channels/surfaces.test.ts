// Links, cards in a channel and Slack's Home tab.
import { describe, expect, test } from "vitest";
import type { View } from "../../src/messages/view.js";
import { openHome } from "../support/stand-ins/slack-surface.js";
import { openBench, reasonForm, saying, valueOf } from "./adapter-bench.js";

const offering = (text: string): View => ({
  summary: text,
  blocks: [
    { kind: "text", text },
    { kind: "buttons", buttons: [{ label: "Quote", action: "quote" }] },
  ],
});

describe.each(["slack", "teams"] as const)("%s", (name) => {
  test("a link opens without troubling the desk, and one that is no web address is left out", async () => {
    const { ana, heard, show } = await openBench(name);
    const buttons = [
      { label: "Calendar", url: "https://example.com/trip.ics?a=1&b=2" },
      { label: "Script", url: "javascript:alert(1)" },
      { label: "Long", url: `https://example.com/${"x".repeat(3000)}` },
    ];
    await show(ana, { summary: "Booked", blocks: [{ kind: "buttons", buttons }] });

    expect(ana.messages()[0]?.buttons).toMatchObject([buttons[0]]);
    expect((await ana.click("Calendar")).status).toBe(200);
    expect([...heard.clicks, ...heard.logged]).toEqual([]);
  });

  async function withCardAtTheDesk() {
    const bench = await openBench(name);
    if (name === "teams") await bench.all.teams.installInTeam();
    valueOf(await bench.platform.post(bench.deskChannel, offering("Ana needs a quote")));
    return { ...bench, on: await bench.chat.waitForDesk("needs a quote") };
  }

  test("a refusal of a click in a channel is for the person who clicked alone", async () => {
    const { max, chat, engine, on } = await withCardAtTheDesk();
    engine.answer = () => ({ kind: "refused", note: "Only agents can quote" });

    const { note } = await max.click("Quote", { on });

    expect(note ?? (await max.waitFor("Only agents")).text).toBe("Only agents can quote");
    expect(chat.desk()).toMatchObject([{ text: "Ana needs a quote", history: [] }]);
  });

  test("a form asked for in a channel is filled in privately, by someone who can then be reached", async () => {
    const { max, chat, engine, heard, platform, on } = await withCardAtTheDesk();
    const send = { label: "Send", action: "send", form: reasonForm };
    const view: View = { summary: "", blocks: [{ kind: "buttons", buttons: [send] }] };
    engine.answer = ({ values }) =>
      values
        ? { kind: "accepted", note: "Saved", view: null }
        : { kind: "form", form: reasonForm, action: "send", note: "Fill this in", view };

    await max.click("Quote", { on, leaveOpen: true });
    await max.submit({ reason: "Cheapest" });
    const { address } = heard.clicks[0]!.sender;
    await platform.post({ kind: "person", address }, saying("Thank you"));

    expect(heard.clicks[1]).toMatchObject({ action: "send", values: { reason: "Cheapest" } });
    expect(await max.waitFor("Thank you")).toMatchObject({ ephemeral: false });
    expect(chat.desk()).toMatchObject([{ text: "Ana needs a quote", history: [] }]);
  });
});

describe("Slack's Home tab", () => {
  test("opening it is acknowledged without waiting for the desk", async () => {
    const { ana, all, engine } = await openBench("slack");
    let draw!: (view: View) => void;
    const drawn = new Promise<View>((resolve) => (draw = resolve));
    engine.home = () => drawn;
    const { standIn } = all.slack;

    expect((await openHome(standIn, standIn.workspace.users[0]!)()).status).toBe(200);
    draw(saying("Your trips"));

    await expect.poll(() => ana.home()?.text).toBe("Your trips");
  });

  test("a refused click is explained in a direct message, and the tab is drawn again", async () => {
    const { ana, engine } = await openBench("slack");
    engine.home = async () => offering("One request waits");
    const on = await ana.openHome();
    engine.home = async () => saying("Nothing waits");
    engine.answer = () => ({ kind: "refused", note: "That was withdrawn" });

    await ana.click("Quote", { on });

    expect(await ana.waitFor("That was withdrawn")).toMatchObject({ ephemeral: false });
    await expect.poll(() => ana.home()?.text).toBe("Nothing waits");
  });

  test("it is drawn again once a form opened from it is sent", async () => {
    const { ana, engine, heard } = await openBench("slack");
    engine.home = async () =>
      offering(heard.clicks.some(({ values }) => values) ? "Sent" : "Waiting");
    engine.answer = ({ values }) =>
      values
        ? { kind: "accepted", note: "Saved", view: null }
        : { kind: "form", form: reasonForm, action: "send", note: "Fill this in", view: null };

    await ana.click("Quote", { on: await ana.openHome(), values: { reason: "Audit" } });

    await expect.poll(() => ana.home()?.text).toBe("Sent");
  });

  test("a failure to draw it is logged, and does not stop the next attempt", async () => {
    const { ana, all, engine, heard } = await openBench("slack");
    const { standIn } = all.slack;
    engine.home = () => Promise.reject(new Error("no database"));
    await openHome(standIn, standIn.workspace.users[0]!)();
    await expect.poll(() => heard.logged.join()).toContain("A reply was lost");

    engine.home = async () => saying("Your trips");

    expect((await ana.openHome()).text).toBe("Your trips");
  });
});
