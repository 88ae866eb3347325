import type { Token } from "../../../store/access/tokens.js";
import { DAY_MS } from "../../../travel/dates.js";
import { failed, passed, someOf, type Check } from "../check.js";

/** Longer than a quarter, so that a quarterly report's token passes. */
const IDLE_DAYS = 120;

/** Tokens never expire, so one that is forgotten is an open door. */
export function checkTokens(tokens: Token[], nowMs: number): Check {
  const idle = tokens
    .filter((it) => nowMs - Date.parse(it.lastUsedAt ?? it.createdAt) > IDLE_DAYS * DAY_MS)
    .map(({ name }) => name);
  return idle.length === 0
    ? passed("tokens", `None has lain unused for ${IDLE_DAYS} days.`)
    : failed(
        "tokens",
        `Unused for ${IDLE_DAYS} days: ${someOf(idle)}.`,
        "Revoke each on the console's Integrations page, or with: wayleave token revoke NAME",
      );
}
