// Calls that an adapter makes by itself while it handles a request, such as a note to whoever clicked.
import pTimeout from "p-timeout";
import type { Reply } from "../delivery/channel.js";
import { errorFields, type Log } from "../travel/log.js";

/** Half of the three seconds in which Slack wants an acknowledgement. */
const WAIT_MS = 1500;

export type SideCalls = {
  /** Never rejects. It resolves after a short wait at most, and a slower call carries on. */
  run(name: string, call: () => Promise<Reply<unknown>>): Promise<void>;
  /** Waits for the calls that are still running. */
  finish(): Promise<void>;
};

export function openSideCalls(log: Log): SideCalls {
  const running = new Set<Promise<void>>();
  async function attempt(name: string, call: () => Promise<Reply<unknown>>): Promise<void> {
    try {
      const result = await call();
      if (result.kind !== "ok") log.warn({ call: name, code: result.code }, "A reply was lost");
    } catch (error) {
      log.warn({ call: name, ...errorFields(error) }, "A reply was lost");
    }
  }
  return {
    run(name, call) {
      const attempted = attempt(name, call).finally(() => running.delete(attempted));
      running.add(attempted);
      return pTimeout(attempted, { milliseconds: WAIT_MS, message: false });
    },
    async finish() {
      await Promise.all(running);
    },
  };
}
