// Slack over Socket Mode, for a server with no public address.
import { setTimeout as sleep } from "node:timers/promises";
import { SocketModeReceiver, type webApi } from "@slack/bolt";
import pTimeout from "p-timeout";
import { z } from "zod";
import { errorFields, type Log } from "../../travel/log.js";
import { ok, orTimeout } from "../replies.js";
import { TokenRejected, type Reply } from "../../delivery/channel.js";
import { jsonOrNull } from "../request-body.js";
import { silentLogger, slackFailure } from "./api.js";
import type { Dispatch } from "./receiver.js";
import { SHORT_WAIT_MS, rejectsToken } from "./workspace.js";

type Envelope = { body?: Record<string, unknown>; ack: (response?: unknown) => Promise<void> };

const CONNECT_TIMEOUT_MS = 30_000;
const LONGEST_PAUSE_MS = 30_000;

/** Slack replaces each socket every few hours, and says so first. */
const refreshNoticeSchema = z.object({
  type: z.literal("disconnect"),
  reason: z.enum(["warning", "refresh_requested"]),
});

/** Resolves to the function that closes the socket. */
export async function openSocket(
  appToken: string,
  clientOptions: webApi.WebClientOptions,
  dispatch: Dispatch,
  log: Log,
): Promise<() => Promise<void>> {
  // The receiver is never given the app, because it would acknowledge events before they are
  // stored. Its own reconnecting is off, because a network error there is an unhandled rejection.
  const { client } = new SocketModeReceiver({
    appToken,
    logger: silentLogger,
    autoReconnectEnabled: false,
    installerOptions: { clientOptions },
  });
  const stopping = new AbortController();

  async function receive({ body, ack }: Envelope): Promise<void> {
    const outcome = await dispatch(body ?? {});
    if (outcome.kind === "acknowledged") await ack(outcome.response);
  }
  client.on("slack_event", (envelope: Envelope) => {
    receive(envelope).catch((error: unknown) => {
      log.warn(errorFields(error), "Could not acknowledge on Slack's socket");
    });
  });

  // Slack never sends a click twice, so some socket must always be open. With its reconnecting
  // off, the client would close the socket on a refresh notice. So the first notice is hidden from
  // it, and the old socket goes on working while a new one opens.
  let isRefreshDue = false;
  let wake = (): void => {};
  const readers = client.listeners("ws_message");
  client.removeAllListeners("ws_message");
  client.on("ws_message", (frame: unknown, isBinary: boolean, socket: unknown) => {
    if (
      socket === client.websocket &&
      refreshNoticeSchema.safeParse(jsonOrNull(String(frame))).success
    ) {
      isRefreshDue = true;
      wake();
    } else for (const read of readers) read(frame, isBinary, socket);
  });
  client.on("disconnected", () => wake());
  client.on("connecting", () => (isRefreshDue = false));

  const connect = (): Promise<Reply<unknown>> =>
    orTimeout(client.start().then(ok, slackFailure), CONNECT_TIMEOUT_MS);

  async function stayConnected(first: Promise<Reply<unknown>>): Promise<void> {
    let failures = 0;
    for (let attempt = first; ; attempt = connect()) {
      const result = await attempt;
      if (stopping.signal.aborted) return;
      if (result.kind === "ok") {
        failures = 0;
        if (client.websocket?.isActive() && !isRefreshDue) {
          await new Promise<void>((resolve) => (wake = resolve));
        }
        if (isRefreshDue && !stopping.signal.aborted) continue;
      } else {
        failures += 1;
        log.warn({ code: result.code }, "Slack's socket did not open; Wayleave will keep trying");
      }
      const askedMs = result.kind === "retry" ? (result.retryAfterMs ?? 0) : 0;
      const pauseMs = Math.max(askedMs, Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS));
      await sleep(pauseMs, undefined, { signal: stopping.signal }).catch(() => {});
      if (stopping.signal.aborted) return;
    }
  }

  const first = connect();
  const early = await orTimeout(first, SHORT_WAIT_MS);
  if (rejectsToken(early)) {
    throw new TokenRejected(
      "SLACK_APP_TOKEN",
      early.code,
      "Make an app-level token with the connections:write scope under Basic Information.",
    );
  }
  void stayConnected(first);
  return async () => {
    stopping.abort();
    const open = client.websocket?.isActive();
    const closing = client.disconnect();
    if (open) await pTimeout(closing, { milliseconds: SHORT_WAIT_MS, message: false });
  };
}
