import { unescape } from "node:querystring";
import { z } from "zod";
import type { Endpoint } from "../../../delivery/webhooks/request.js";
import { LOOPBACK, requireSetting, SettingsError, type Environment } from "../setting.js";

/** The specification advises 15 to 30 seconds. */
const TIMEOUT_MS = 15_000;

const secretSchema = z
  .string()
  .startsWith("whsec_")
  .refine((secret) => {
    const key = secret.slice("whsec_".length);
    const { length } = Buffer.from(key, "base64");
    return z.base64().safeParse(key).success && length >= 24 && length <= 64;
  });

const secretsSchema = z
  .string()
  .transform((text) => text.split(/[\s,]+/).filter(Boolean))
  .pipe(z.array(secretSchema).min(1).max(2));

/** Either setting turns webhooks on, so that an incomplete set-up fails loudly. */
export function readWebhookSettings(env: Environment): Endpoint | null {
  if (![env.WAYLEAVE_WEBHOOK_URL, env.WAYLEAVE_WEBHOOK_SECRET].some((value) => value?.trim()))
    return null;
  const url = new URL(
    requireSetting(
      env,
      "WAYLEAVE_WEBHOOK_URL",
      z.url({ protocol: /^https?$/ }),
      "Use the receiver's address, such as https://erp.example.com/wayleave. To turn webhooks off, unset WAYLEAVE_WEBHOOK_SECRET too.",
    ),
  );
  if (url.protocol === "http:" && !LOOPBACK.test(url.hostname)) {
    throw new SettingsError(
      "WAYLEAVE_WEBHOOK_URL",
      "is plain http, so others could read who travels where",
      "Use https. Plain http is allowed only to localhost, 127.0.0.1 or [::1].",
    );
  }
  const secrets = requireSetting(
    env,
    "WAYLEAVE_WEBHOOK_SECRET",
    secretsSchema,
    'Use whsec_ and then 24 to 64 random bytes in base64, or two such secrets with a comma between. Make one with: echo "whsec_$(openssl rand -base64 32)"',
  );
  // `fetch` refuses an address that has a user in it.
  const login = Buffer.from(unescape(`${url.username}:${url.password}`));
  const authorization = url.username || url.password ? `Basic ${login.toString("base64")}` : null;
  [url.username, url.password] = ["", ""];
  return { url: url.href, authorization, secrets, timeoutMs: TIMEOUT_MS };
}
