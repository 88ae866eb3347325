import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { type CliResult, startNode, temporaryFolder } from "../support/cli.js";

function check(sources: Record<string, string>): Promise<CliResult> {
  const project = temporaryFolder();
  const dependencies = { zod: "4", xstate: "5", "@slack/bolt": "5" };
  writeFileSync(path.join(project, "package.json"), JSON.stringify({ dependencies }));
  for (const [name, text] of Object.entries(sources)) {
    const file = path.join(project, "src", name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  const script = fileURLToPath(new URL("../../scripts/check-imports.mjs", import.meta.url));
  return startNode([script, project]).exited;
}

test("a project that follows the layout passes", async () => {
  const result = await check({
    "trip/machine.ts": `import "xstate/graph"; import "../travel/money.js"; // process.env`,
    "chat/slack/bot.ts": `import "@slack/bolt"; import "node:fs"; import "../view.js";`,
    "demo/page/main.tsx": `import "react"; export const page = <p />;`,
    "app/settings.ts": `import "zod"; process.env.PORT;`,
  });

  expect(result).toMatchObject({ status: 0, stderr: "" });
});

test("each way of breaking it is reported, with its file and line", async () => {
  const { status, stderr } = await check({
    "chat/view.ts": `import "@slack/bolt";`,
    "desk/a.ts": `\nimport type { Trip } from "../store/generated/client.js";`,
    "desk/b.ts": `import "vitest";\nimport "../../test/support/cli.js";`,
    "people/c.ts": `process.env.PORT;\nconst { env } = process;\nimport { env as e } from "node:process";`,
    "travel/d.ts": `export * from "../trip/x.js";\nawait import("../app/y.js");\ntype Z = import("xstate").Z;`,
    "utils/e.ts": "",
  });

  expect(status).toBe(1);
  expect(stderr.trim().split("\n")).toEqual(
    [
      "src/messages/view.ts:1: only chat/slack/ may use @slack/bolt",
      "src/desk/a.ts:2: only store/ may use the Prisma client",
      "src/desk/b.ts:1: vitest is not among",
      "src/desk/b.ts:2: imports from outside src/",
      "src/people/c.ts:1: only app/ may read process.env",
      "src/people/c.ts:2: only app/ may read process.env",
      "src/people/c.ts:3: only app/ may read process.env",
      "src/travel/d.ts:1: travel/ may not import from trip/",
      "src/travel/d.ts:2: travel/ may not import from app/",
      "src/travel/d.ts:3: only trip/ may use xstate",
      "src/utils/e.ts: is in no known folder",
    ].map((start) => expect.stringContaining(start)),
  );
});
