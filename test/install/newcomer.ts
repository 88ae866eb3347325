// Does what the guides leave to a person: answering `init`, pasting credentials, adding the app,
// and booking. The directory is the `people.csv` that `init` wrote, so it holds only the admin.
import { appendFileSync, mkdirSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished } from "vitest";
import type { DemoState } from "../../src/tools/demo/protocol.js";
import { buttonsOf } from "../../src/tools/demo/stand-ins/slack/reading.js";
import { ROUND_TRIP } from "../e2e/serving.js";
import { ask } from "../support/journeys.js";
import { freePort } from "../support/postgres.js";
import { startStandIns } from "../support/stand-ins.js";
import { keepRunning, run, type Place, type Started } from "./terminal.js";

/** What both guides tell their reader to type. */
const GUIDES_REQUEST = "Chicago to San Francisco next Tuesday, one way, no hotel";

/** The admin in the guides' sample commands. */
export const ADA = { email: "ada@example.com", name: "Ada Okafor" };
const ADAS_DETAILS = { birthDate: "1990-07-23", gender: "female", phone: "+1 312 555 0177" };

/** She gives her address, and takes every other suggestion. */
const answerInit = (question: string) => (question.includes("admins") ? ADA.email : "");

/** A company on one stand-in platform, in a new folder. */
export async function newCompany(cwd: string, platform: "slack" | "teams") {
  const chat = await startStandIns({ [platform]: [ADA] });
  onTestFinished(() => chat.close());
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  chat.pointAt(url);
  mkdirSync(cwd, { recursive: true });
  const ada = chat[platform].person(ADA.email);
  let server: Started | undefined;
  let hasGivenDetails = false;

  /** A later line wins, so these also replace the guides' sample address and ids. */
  function fillIn(settings: Record<string, string>): void {
    const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
    appendFileSync(path.join(cwd, ".env"), lines.join(""));
  }
  const settings = {
    ...chat[platform].env(),
    HOST: "127.0.0.1",
    PORT: String(port),
    WAYLEAVE_PUBLIC_URL: url,
    WAYLEAVE_ECB_URL: "off",
  };

  async function bookTrip(request = ROUND_TRIP): Promise<void> {
    const after = ada.messages().at(-1);
    await ada.click(/^Book/, {
      on: await ask(ada, request, /Flights within policy/),
      leaveOpen: true,
    });
    if (!hasGivenDetails) await ada.click(/details/, { values: ADAS_DETAILS });
    hasGivenDetails = true;
    await ada.click(/^Confirm/, { on: await ada.waitFor(/Check this, then confirm/, { after }) });
    await ada.waitFor(/Your trip is booked/, { after });
  }

  async function serve(command: string, place: Place = { cwd }): Promise<Started> {
    server = await keepRunning(command, place);
    await ada.install();
    if (platform === "teams") await chat.teams.installInTeam();
    return server;
  }

  return {
    url,
    settings,
    fillIn,
    bookTrip,
    serve,
    stop: () => server?.stop(),
    /** Runs a page's commands in order, and returns what the last one printed. */
    async follow(commands: string[]): Promise<string> {
      let printed = "";
      for (const command of commands) {
        if (command.endsWith("wayleave trips list")) await bookTrip(GUIDES_REQUEST);
        if (command.endsWith("wayleave serve")) await serve(command);
        else if (command.includes("wayleave init")) {
          await run(command, { cwd }, answerInit);
          fillIn(settings);
        } else printed = await run(command, { cwd });
      }
      return printed;
    },
  };
}

/** The page at this address, and each script and stylesheet that it names, are served. */
export async function expectPageAt(url: string): Promise<void> {
  const page = await fetch(url);
  const assets = Array.from(
    (await page.text()).matchAll(/"([^"]+\.(?:js|css))"/g),
    ([, at]) => at!,
  );
  expect(assets.length).toBeGreaterThan(0);
  for (const asset of assets) {
    const { status, headers } = await fetch(new URL(asset, page.url));
    expect([status, headers.get("content-type")]).toEqual([
      200,
      expect.stringMatching(/javascript|css/),
    ]);
  }
}

/** Starts the demo, and books a trip through the calls that its page makes. */
export async function expectDemoToBook(command: string, cwd: string): Promise<void> {
  const port = String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  await keepRunning(command, { cwd, env: { PORT: port, WAYLEAVE_ECB_URL: "off" } });
  await expectPageAt(url);

  async function state(): Promise<DemoState> {
    let text = "";
    for await (const chunk of (await fetch(`${url}/demo/state`)).body!.pipeThrough(
      new TextDecoderStream(),
    )) {
      const json = /^data: (.*)\n/m.exec((text += chunk))?.[1];
      if (json) return JSON.parse(json);
    }
    throw new Error("The demo sent no state.");
  }
  const { email } = (await state()).slack[0]!;
  const act = (what: object) =>
    fetch(`${url}/demo/act`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ email, ...what }),
    });
  const buttonFor = async (label: string) =>
    (await state()).slack[0]!.messages.flatMap(({ ts, blocks }) =>
      blocks.flatMap((block) =>
        buttonsOf(block).map((button) => ({ ts, blockId: block.block_id, button })),
      ),
    ).find(({ button }) => button.text.text.startsWith(label));

  await act({ kind: "slack.say", text: ROUND_TRIP });
  for (const label of ["Book", "Confirm"]) {
    await expect.poll(() => buttonFor(label)).toBeDefined();
    await act({ kind: "slack.click", ...(await buttonFor(label)) });
  }
  await expect.poll(() => buttonFor("Cancel booking")).toBeDefined();
}
