// Opens and closes the server's ports.
import { once } from "node:events";
import type { Server } from "node:http";
import type express from "express";
import { errorFields } from "../../travel/log.js";
import type { ServeSettings } from "../settings/serve.js";
import { SettingsError } from "../settings/setting.js";

/** Slack and Teams both stop waiting for a response within this time. */
const LAST_ANSWER_MS = 15_000;
const SWEEP_MS = 100;

/** `prefix` is that of the settings which gave the port and the host. */
export async function listen(
  app: express.Express,
  { port, host }: Pick<ServeSettings, "port" | "host">,
  prefix = "",
): Promise<Server> {
  const server = host ? app.listen(port, host) : app.listen(port);
  try {
    await once(server, "listening");
    return server;
  } catch (error) {
    const { code } = errorFields(error);
    const badPort = (problem: string, fix: string): SettingsError =>
      new SettingsError(`${prefix}PORT`, `(${port}) ${problem}`, fix);
    if (code === "EADDRINUSE")
      throw badPort("is in use", "Stop the other program, or choose another port.");
    if (code === "EACCES") throw badPort("is closed to this user", "Choose a port above 1023.");
    throw new SettingsError(
      `${prefix}HOST`,
      "is not an address of this machine",
      "Use 127.0.0.1 or 0.0.0.0, or leave it unset.",
    );
  }
}

/** Finishes open requests, then closes keep-alive connections, which a proxy could hold for ever. */
export async function stopListening(server: Server): Promise<void> {
  server.prependListener("request", (_, response) => response.setHeader("connection", "close"));
  const timers = [
    setInterval(() => server.closeIdleConnections(), SWEEP_MS),
    setTimeout(() => server.closeAllConnections(), LAST_ANSWER_MS),
  ];
  await new Promise((resolve) => server.close(resolve));
  timers.forEach(clearTimeout);
}
