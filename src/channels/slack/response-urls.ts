// Each click comes with a `response_url`, which can edit the clicked message. Such an edit does not
// count towards `chat.update`'s limit, which the whole workspace shares.
import { LRUCache } from "lru-cache";
import type { Address } from "../../people/account.js";
import { MINUTE_MS } from "../../travel/dates.js";

/** Slack accepts five responses, within thirty minutes of the click. */
const MAX_USES = 5;
const LIFETIME_MS = 29 * MINUTE_MS;

/** The latest click's URL for each message. Whoever has one can edit it, so they stay in memory. */
export class ResponseUrls {
  readonly #byMessage = new LRUCache<string, { url: string; usesLeft: number }>({
    max: 10_000,
    ttl: LIFETIME_MS,
  });

  remember(message: Address, url: string): void {
    this.#byMessage.set(keyOf(message), { url, usesLeft: MAX_USES });
  }

  /** Counts as one use. Null when there is no URL that Slack would still accept. */
  take(message: Address): string | null {
    const click = this.#byMessage.get(keyOf(message));
    return click && click.usesLeft-- > 0 ? click.url : null;
  }

  forget(message: Address): void {
    this.#byMessage.delete(keyOf(message));
  }
}

function keyOf({ channel, ts }: Address): string {
  return `${channel} ${ts}`;
}
