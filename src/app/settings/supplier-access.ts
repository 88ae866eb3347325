// The settings that reach a supplier over HTTP: its credentials and its address.
import { z } from "zod";
import { DUFFEL_URL, type DuffelSettings } from "../../suppliers/duffel/api.js";
import { LITEAPI_URL, PAYMENT_METHODS, type LiteApiSettings } from "../../suppliers/liteapi/api.js";
import { oneWord, readSetting, requireSetting, type Environment } from "./setting.js";

const addressSchema = z
  .url({ protocol: /^https?$/ })
  .transform((address) => new URL(address))
  .refine(({ username, password, search }) => username + password + search === "")
  .transform((url) => url.origin + url.pathname.replace(/\/+$/, ""));

/** `whence` tells the reader where to get it, as a sentence. */
export function requireCredential(env: Environment, name: string, whence: string): string {
  const fix = `${whence} Paste it with no spaces or line breaks.`;
  return requireSetting(env, name, oneWord, fix);
}

/** With no slash at the end. */
export function readApiUrl(env: Environment, name: string, example: string): string | undefined {
  const fix = `Give an address such as ${example}, with no password or query in it, or unset it.`;
  return readSetting(env, name, addressSchema, fix);
}

export function readDuffelSettings(env: Environment): DuffelSettings {
  const whence = "Create a read-write access token in Duffel's dashboard, under Developers.";
  return {
    accessToken: requireCredential(env, "DUFFEL_ACCESS_TOKEN", whence),
    apiUrl: readApiUrl(env, "DUFFEL_API_URL", DUFFEL_URL) ?? DUFFEL_URL,
  };
}

export function readLiteApiSettings(env: Environment): LiteApiSettings {
  const whence = "Copy a private API key from LiteAPI's dashboard, under Developers.";
  const choice = <Value>(name: string, schema: z.ZodType<Value, string>, fix: string) =>
    readSetting(env, `LITEAPI_${name}`, z.string().toUpperCase().pipe(schema), fix);
  const currency = z.enum(Intl.supportedValuesOf("currency"));
  const country = z.string().regex(/^[A-Z]{2}$/);
  return {
    apiKey: requireCredential(env, "LITEAPI_API_KEY", whence),
    apiUrl: readApiUrl(env, "LITEAPI_API_URL", LITEAPI_URL) ?? LITEAPI_URL,
    currency: choice("CURRENCY", currency, "Give a currency's code, such as USD.") ?? "USD",
    guestNationality: choice(
      "GUEST_NATIONALITY",
      country,
      "Give a country's two letters, such as US.",
    ),
    paymentMethod:
      choice("PAYMENT_METHOD", z.enum(PAYMENT_METHODS), `Use ${PAYMENT_METHODS.join(", ")}.`) ??
      "ACC_CREDIT_CARD",
  };
}
