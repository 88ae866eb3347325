// Keeps the ECB's rates fresh while the current policy uses them.
import { MAX_RATES_BYTES, readEcbRates } from "../../policy/evaluate/ecb-file.js";
import { Mistake } from "../../policy/schema/mistakes.js";
import { policyWarnings } from "../../policy/compile/warnings.js";
import type { PolicyStore } from "../../store/policies.js";
import { errorFields, type Log } from "../../travel/log.js";

const TIMEOUT_MS = 20_000;

async function download(url: string): Promise<Uint8Array> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    throw new Mistake(`The server answered ${response.status}.`);
  }
  const chunks: Uint8Array[] = [];
  let sizeBytes = 0;
  for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    sizeBytes += chunk.length;
    if (sizeBytes > MAX_RATES_BYTES) break;
  }
  return Buffer.concat(chunks);
}

/**
 * Call it at start and every few hours. A failed download keeps the last rates. It returns, and
 * logs, what admins should know about rates and per-diem tables that are running out.
 */
export async function refreshRates(options: {
  policies: PolicyStore;
  url: string | null;
  nowMs: number;
  log: Log;
}): Promise<string[]> {
  const { policies, url, nowMs, log } = options;
  const policy = await policies.current();
  if (policy.exchange.ecb && url !== null) {
    try {
      await policies.saveRates(readEcbRates(await download(url), nowMs));
    } catch (error) {
      const fields = error instanceof Mistake ? { cause: error.message } : errorFields(error);
      log.warn(fields, "The ECB's exchange rates could not be refreshed");
    }
  }
  const warnings = policyWarnings(policy, await policies.rates(), nowMs);
  for (const warning of warnings) log.warn({}, warning);
  return warnings;
}
