// Makes one call serve everyone who asks the same question, on any replica.
import { setTimeout as sleep } from "node:timers/promises";
import pTimeout from "p-timeout";
import type { z } from "zod";
import { MINUTE_MS } from "../../travel/dates.js";
import { errorFields, type Log } from "../../travel/log.js";
import type { Read } from "../ports.js";
import { NO_ANSWER } from "./calls.js";
import type { Answer, SharedSearches } from "./storage.js";

/** A replica that dies in mid-call holds others up for this long at most. */
export const CLAIM_MS = 6000;
const RENEW_EVERY_MS = 2000;
const LOOK_AGAIN_MS = 150;
/** Longer than any adapter waits. After it, a call that has hung no longer holds its claim. */
const LONGEST_CALL_MS = 3 * MINUTE_MS;

type Question<Item> = {
  key: string;
  supplier: string;
  item: z.ZodType<Item>;
  ask(): Promise<Read<Item[]>>;
  /** For how long the answer is given to others, and for how long its marks are needed. */
  describe(items: Item[]): Omit<Answer, "answer">;
  onShared?(): Promise<void>;
  /** Once the asker has stopped waiting, no new call is made for them. */
  givenUp: AbortSignal;
};

export type Share = <Item>(question: Question<Item>) => Promise<Read<Item[]>>;

type Needs = { searches: SharedSearches; nowMs: () => number; newId: () => string; log: Log };

function mayBePersonal({ why, retryAfterMs }: Extract<Read<unknown>, { kind: "failed" }>): boolean {
  return why === "person_limit" || why === "trip_limit" || retryAfterMs !== null;
}

export function openSharing({ searches, nowMs, newId, log }: Needs): Share {
  const calling = new Map<string, Promise<Read<unknown>>>();
  const complain = (error: unknown): void =>
    log.error(errorFields(error), "Could not update a shared search");

  async function answer<Item>(id: string, question: Question<Item>): Promise<Read<Item[]>> {
    const renewal = setInterval(
      () => void searches.renew(id, nowMs() + CLAIM_MS).catch(complain),
      RENEW_EVERY_MS,
    ).unref();
    let published = false;
    try {
      const read = await pTimeout(question.ask(), {
        milliseconds: LONGEST_CALL_MS,
        fallback: () => NO_ANSWER,
      });
      if (read.kind === "failed") return read;
      const items = usable(question, read.value);
      const described = { ...question.describe(items), answer: JSON.stringify(items) };
      await searches.publish(id, described, nowMs());
      published = true;
      return { kind: "answered", value: items };
    } finally {
      clearInterval(renewal);
      if (!published) await searches.abandon(id).catch(complain);
    }
  }

  function usable<Item>({ item, supplier }: Question<Item>, found: unknown): Item[] {
    const all: unknown[] = Array.isArray(found) ? found : [];
    const items = all.flatMap((one) => item.safeParse(one).data ?? []);
    const skipped = all.length - items.length;
    if (skipped > 0) log.warn({ supplier, skipped }, "Skipped malformed results of a search");
    return items;
  }

  return async (question) => {
    const { key, supplier, givenUp } = question;
    while (!givenUp.aborted) {
      const id = newId();
      const claim = await searches.claim(
        { id, key, supplier, untilMs: nowMs() + CLAIM_MS },
        nowMs(),
      );
      if (claim.kind === "yours") {
        const call = answer(id, question).finally(() => calling.delete(id));
        calling.set(id, call);
        return call;
      }
      if (claim.kind === "answered") {
        await question.onShared?.();
        return { kind: "answered", value: usable(question, JSON.parse(claim.answer)) };
      }
      // A failure is shared too, or everyone waiting would call a struggling supplier in turn.
      const nearby = await (calling.get(claim.id) ?? sleep(LOOK_AGAIN_MS, null));
      // But a limit may apply only to the other asker, and checking it again costs nothing.
      if (nearby?.kind === "failed" && !mayBePersonal(nearby)) return nearby;
    }
    return NO_ANSWER;
  };
}
