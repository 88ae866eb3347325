// All of `serve`'s settings, except those of storage.
import { z } from "zod";
import type { ModelSettings } from "../../language/model/settings.js";
import { chatPlatformSchema, type Platform } from "../../people/account.js";
import { languageSchema, type Language } from "../../travel/language.js";
import type { Company } from "../../delivery/ports.js";
import type { Endpoint } from "../../delivery/webhooks/request.js";
import type { SsoSettings } from "../../console/sign-in.js";
import { readCompanySettings } from "./company.js";
import { readChatSettings } from "./chat.js";
import { readEmailSettings, type EmailSettings } from "./email.js";
import { readModelSettings } from "./model.js";
import { portSchema, readChoice, readSetting, SettingsError, splitList } from "./setting.js";
import type { Environment } from "./setting.js";
import { readSpendSettings, type SpendSettings } from "./spending.js";
import { readSsoSettings } from "./integrations/sso.js";
import { readSupplierSettings, type SupplierSettings } from "./suppliers.js";
import { readWebhookSettings } from "./integrations/webhooks.js";

export type ServeSettings = {
  port: number;
  /** Undefined listens on every interface. */
  host: string | undefined;
  /** With no slash at the end. */
  publicUrl: string | null;
  company: Company;
  suppliers: SupplierSettings;
  /** Null keeps Duffel's route closed. */
  duffelWebhookSecret: string | null;
  spend: SpendSettings;
  chat: ReturnType<typeof readChatSettings>;
  email: EmailSettings | null;
  webhooks: Endpoint | null;
  model: ModelSettings | null;
  ecbUrl: string | null;
  admins: string[];
  whoMayBook: "directory" | "members";
  agents: string[];
  defaultPlatform: Platform | null;
  deskLanguage: Language;
  helpContact: string | null;
  /** Null keeps everything. */
  retentionDays: number | null;
  /** Null keeps `/metrics` closed. */
  metricsToken: string | null;
  /** From one chat account. Null for no limit. */
  requestsAMinute: number | null;
  console: ConsoleSettings;
  /** Those whose X-Forwarded-For is believed, as Express's `trust proxy` takes them. */
  trustedProxies: string[];
};

export type ConsoleSettings = {
  auditors: string[];
  finance: string[];
  sso: SsoSettings | null;
  /** Null when the console shares the main port. */
  listen: { port: number; host: string } | null;
  /** Where browsers reach it, without `/admin`. */
  url: string;
};

const ECB_URL = "https://www.ecb.europa.eu/stats/eurofxref/eurofxref-daily.xml";
const USUAL_PORT = 3000;

export function readEmails(env: Environment, name: string): string[] {
  const emails = z
    .string()
    .transform(splitList)
    .pipe(z.array(z.string().regex(/^[^@]+@[^@]+$/)));
  return readSetting(env, name, emails, "List email addresses, separated by commas.") ?? [];
}

export function readPublicUrl(env: Environment, name = "WAYLEAVE_PUBLIC_URL"): string | null {
  const fix =
    "Use the address at which people's browsers reach Wayleave, such as https://travel.example.com.";
  return readSetting(env, name, z.url({ protocol: /^https?$/ }), fix)?.replace(/\/+$/, "") ?? null;
}

function readPort(env: Environment, name: string): number | undefined {
  return readSetting(env, name, portSchema, "Use a number from 1 to 65535.");
}

function readHost(env: Environment, name: string): string | undefined {
  const fix = "Use an address such as 127.0.0.1 or 0.0.0.0.";
  return readSetting(env, name, z.string().regex(/^[\w.:%-]+$/), fix);
}

export function readConsoleSettings(env: Environment): ConsoleSettings {
  const port = readPort(env, "WAYLEAVE_ADMIN_PORT");
  const host = readHost(env, "WAYLEAVE_ADMIN_HOST");
  if (host && port === undefined) {
    throw new SettingsError(
      "WAYLEAVE_ADMIN_PORT",
      "is not set, so WAYLEAVE_ADMIN_HOST would not keep the console private",
      "Give the console a port of its own, or unset the host.",
    );
  }
  const listen = port === undefined ? null : { port, host: host ?? "127.0.0.1" };
  const name = host && !["0.0.0.0", "::"].includes(host) ? host : "localhost";
  const usualUrl = listen
    ? `http://${name.includes(":") ? `[${name}]` : name}:${listen.port}`
    : (readPublicUrl(env) ?? `http://localhost:${readPort(env, "PORT") ?? USUAL_PORT}`);
  const url = readPublicUrl(env, "WAYLEAVE_ADMIN_URL")?.replace(/\/admin$/, "") ?? usualUrl;
  return {
    auditors: readEmails(env, "WAYLEAVE_AUDITORS"),
    finance: readEmails(env, "WAYLEAVE_FINANCE"),
    sso: readSsoSettings(env),
    listen,
    url,
  };
}

/** Never a count of hops or "all": whoever reached the port directly could then name any address. */
function readTrustedProxies(env: Environment): string[] {
  const proxy = z.union([
    z.enum(["loopback", "uniquelocal"]),
    z.ipv4(),
    z.ipv6(),
    z.union([z.cidrv4(), z.cidrv6()]).refine((range) => !range.endsWith("/0")),
  ]);
  const schema = z.string().transform(splitList).pipe(z.array(proxy));
  const fix = `List addresses or ranges, such as 10.0.0.0/24, or "loopback", or "uniquelocal" for every private one.`;
  return readSetting(env, "WAYLEAVE_TRUSTED_PROXIES", schema, fix) ?? [];
}

function readRequestLimit(env: Environment): number | null {
  const schema = z.string().regex(/^([1-9]\d{0,4}|none)$/i);
  const fix = 'Give a whole number from 1 to 99999, or "none" for no limit.';
  const limit = readSetting(env, "WAYLEAVE_REQUESTS_A_MINUTE", schema, fix) ?? "60";
  return limit.toLowerCase() === "none" ? null : Number(limit);
}

function readRetentionDays(env: Environment): number | null {
  const fix = "Use a whole number of days, such as 730, or leave it unset to keep everything.";
  const days = readSetting(env, "WAYLEAVE_RETENTION_DAYS", z.string().regex(/^[1-9]\d{0,4}$/), fix);
  return days ? Number(days) : null;
}

/** Null when it is "off", for servers that may not call out. */
export function readEcbUrl(env: Environment): string | null {
  const schema = z.union([z.literal("off"), z.url({ protocol: /^https?$/ })]);
  const fix = `Use the address of the ECB's daily file or of your own copy, or "off".`;
  const url = readSetting(env, "WAYLEAVE_ECB_URL", schema, fix) ?? ECB_URL;
  return url === "off" ? null : url;
}

export function readServeSettings(env: Environment): ServeSettings {
  const suppliers = readSupplierSettings(env);
  const settings: ServeSettings = {
    port: readPort(env, "PORT") ?? USUAL_PORT,
    host: readHost(env, "HOST"),
    console: readConsoleSettings(env),
    trustedProxies: readTrustedProxies(env),
    publicUrl: readPublicUrl(env),
    suppliers,
    duffelWebhookSecret:
      readSetting(
        env,
        "DUFFEL_WEBHOOK_SECRET",
        z.string().regex(/^[!-~]{16,}$/),
        'Paste the secret that "wayleave suppliers webhook" printed, with no spaces.',
      ) ?? null,
    company: readCompanySettings(env),
    spend: readSpendSettings(env, suppliers),
    chat: readChatSettings(env),
    email: readEmailSettings(env, readPublicUrl(env)),
    webhooks: readWebhookSettings(env),
    model: readModelSettings(env),
    ecbUrl: readEcbUrl(env),
    metricsToken:
      readSetting(
        env,
        "WAYLEAVE_METRICS_TOKEN",
        z.string().regex(/^[!-~]{16,}$/),
        "Use at least 16 characters and no spaces. Make one with: openssl rand -hex 24",
      ) ?? null,
    requestsAMinute: readRequestLimit(env),
    admins: readEmails(env, "WAYLEAVE_ADMINS"),
    whoMayBook: readChoice(env, "WAYLEAVE_WHO_MAY_BOOK", ["directory", "members"]) ?? "directory",
    agents: readEmails(env, "WAYLEAVE_AGENTS"),
    defaultPlatform:
      readChoice(env, "WAYLEAVE_DEFAULT_PLATFORM", chatPlatformSchema.options) ?? null,
    deskLanguage: readChoice(env, "WAYLEAVE_DESK_LANGUAGE", languageSchema.options) ?? "en",
    retentionDays: readRetentionDays(env),
    helpContact:
      readSetting(
        env,
        "WAYLEAVE_HELP_CONTACT",
        z.string().max(200),
        "Say whom to call in at most 200 characters.",
      ) ?? null,
  };
  const { admins, agents, chat } = settings;
  const hasChannel = Object.values(chat.deskChannels).some(Boolean);
  if (admins.length === 0 && (hasChannel ? agents.length === 0 : suppliers.agency.length > 0)) {
    throw hasChannel
      ? new SettingsError(
          "WAYLEAVE_AGENTS",
          "is not set, so nobody could answer the travel desk's cards",
          "List the agents' email addresses.",
        )
      : new SettingsError(
          "SLACK_DESK_CHANNEL",
          "is not set, and the agency supplier needs a travel desk",
          "Set it or TEAMS_DESK_CHANNEL, and list the agents in WAYLEAVE_AGENTS.",
        );
  }
  return settings;
}
