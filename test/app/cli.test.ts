import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { expect, test } from "vitest";
import { loadCommandFiles } from "../../src/app/commands/registry.js";
import { runCli, temporaryFolder } from "../support/cli.js";

test("--help shows an example, and --version the package's version", async () => {
  const manifest = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));

  expect(await runCli(["--help"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Examples:\n  wayleave demo"),
  });
  expect(await runCli(["--version"])).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
});

test("the help of every command and subcommand has an example of that very command", async () => {
  const program = new Command("wayleave");
  for (const file of await loadCommandFiles()) file.register(program);

  const lacking = (command: Command, words: string): string[] => {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    return [
      ...(new RegExp(`Examples?:[^]*${words}(\\s|$)`).test(help) ? [] : [words]),
      ...command.commands.flatMap((child) => lacking(child, `${words} ${child.name()}`)),
    ];
  };

  expect(program.commands.flatMap((each) => lacking(each, `wayleave ${each.name()}`))).toEqual([]);
});

test.each([[[]], [["sandbux"]], [["sandbox"]], [["sandbox", "orders", "--loudly"]]])(
  "wrong usage exits with 2 and leaves standard output empty: %j",
  async (args) => {
    expect(await runCli(args)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/Usage:|--help/),
    });
  },
);

test("with --json, wrong usage is one JSON value too", async () => {
  const { status, stdout } = await runCli(["sandbux", "--json"]);

  expect(status).toBe(2);
  expect(JSON.parse(stdout).error).toEqual({
    code: "wrong_usage",
    message: expect.stringContaining("Did you mean sandbox?"),
  });
});

test("a bad setting in .env exits with 1, naming the setting and not its value", async () => {
  const cwd = temporaryFolder();
  writeFileSync(path.join(cwd, ".env"), "WAYLEAVE_SECRET_KEY=hunter2\n");

  const { status, stdout, stderr } = await runCli(["sandbox", "orders", "--json"], {
    cwd,
    env: { WAYLEAVE_SECRET_KEY: "" },
  });

  expect(status).toBe(1);
  expect(stderr).toMatch(/^WAYLEAVE_SECRET_KEY is not valid\. It must be 64 hex digits/);
  expect(JSON.parse(stdout)).toEqual({ error: { code: "bad_setting", message: stderr.trim() } });
  expect(stderr).not.toContain("hunter2");
});

test("the environment wins over .env, and --json may come first", async () => {
  const cwd = temporaryFolder();
  writeFileSync(path.join(cwd, ".env"), "WAYLEAVE_DATA=from-file\n");

  const result = await runCli(["--json", "sandbox", "orders"], {
    cwd,
    env: { WAYLEAVE_DATA: "from-environment" },
  });

  expect(result).toEqual({ status: 0, stdout: "[]\n", stderr: "" });
  expect(existsSync(path.join(cwd, "from-environment"))).toBe(true);
  expect(existsSync(path.join(cwd, "from-file"))).toBe(false);
});
