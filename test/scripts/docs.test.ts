import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { slackScopes } from "../../src/app/init/manifests.js";
import { startScript } from "../support/cli.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (file: string) => readFileSync(path.resolve(root, file), "utf8");
const docs = readdirSync(path.join(root, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

test("the settings reference has every setting with its true default (npm run settings)", async () => {
  const { stdout, stderr } = await startScript("scripts/settings.ts", []).exited;

  expect(stderr).toBe("");
  expect(read("docs/settings.md")).toBe(stdout);
});

test("the security page explains every Slack scope", () => {
  const page = read("docs/security.md");

  expect(slackScopes().filter((scope) => !page.includes(`\`${scope}\``))).toEqual([]);
});

test("the README lists every page", () => {
  expect(docs.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});
