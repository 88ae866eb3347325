import { expect, test } from "vitest";
import { readConsoleSettings } from "../../src/app/settings/serve.js";
import { ANA, MAX, serving } from "../e2e/serving.js";
import { runCli } from "../support/cli.js";
import { freePort } from "../support/postgres.js";
import { useLink } from "./visitor.js";

test("on a port of its own the console is not on the public one, and the command line signs in", async () => {
  const port = await freePort();
  const own = `http://127.0.0.1:${port}`;
  const { url, env, cwd, wayleave } = await serving({
    database: "embedded",
    env: { WAYLEAVE_ADMINS: MAX.email, WAYLEAVE_ADMIN_PORT: String(port), WAYLEAVE_ECB_URL: "off" },
  });

  const link = await wayleave("admin", "link", MAX.email.toUpperCase());

  expect(link).toMatchObject({ role: "admin", url: expect.stringContaining(`:${port}/admin/`) });
  expect((await useLink(url, link.url)).status).toBe(404);
  const headers = { Cookie: (await useLink(own, link.url)).headers.get("Set-Cookie")! };
  expect((await fetch(`${own}/admin/api/trips`, { headers })).status).toBe(200);
  expect((await fetch(`${url}/admin/api/trips`, { headers })).status).toBe(404);
  expect((await fetch(`${own}/slack/events`, { method: "POST" })).status).toBe(404);
  expect(await runCli(["admin", "link", ANA.email], { env, cwd })).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("is not in WAYLEAVE_ADMINS, WAYLEAVE_AUDITORS or"),
  });
});

test("the private port listens on loopback unless told otherwise, and a host alone is refused", () => {
  expect(readConsoleSettings({ WAYLEAVE_ADMIN_PORT: "3001" }).listen?.host).toBe("127.0.0.1");
  expect(() => readConsoleSettings({ WAYLEAVE_ADMIN_HOST: "127.0.0.1" })).toThrow(
    /would not keep the console private/,
  );
});
