// The settings that the company's books follow.
import { z } from "zod";
import type { Company } from "../../delivery/ports.js";
import { isTimeZone } from "../../travel/dates.js";
import { partKindSchema } from "../../travel/offers.js";
import type { LedgerAccounts } from "../../trip/booking/ledger-accounts.js";
import { TRANSACTION_TYPES } from "../../trip/booking/transactions.js";
import { readSetting, SettingsError, type Environment } from "./setting.js";

const KINDS = partKindSchema.options;
const LEDGER_KEYS = new Set<string>([
  "default",
  ...KINDS,
  ...TRANSACTION_TYPES,
  ...KINDS.flatMap((kind) => TRANSACTION_TYPES.map((type) => `${kind}.${type}`)),
]);
/** It starts with a letter or a digit, so that it needs no escaping in a spreadsheet. */
const LEDGER_ACCOUNT = /^[\p{L}\p{N}][^=\p{Cc}]{0,99}$/u;

export function readCompanySettings(env: Environment): Company {
  const fix = "Use a zone's IANA name, such as America/Sao_Paulo or Europe/Berlin.";
  // Abbreviations such as EST and BST are taken by `Intl`, but not for the zones that people mean.
  const zone = z
    .string()
    .regex(/^utc$|\//i)
    .refine(isTimeZone);
  const given = readSetting(env, "WAYLEAVE_TIME_ZONE", zone, fix) ?? "UTC";
  return {
    timeZone: new Intl.DateTimeFormat("en", { timeZone: given }).resolvedOptions().timeZone,
    ledgerAccounts: readLedgerAccounts(env),
  };
}

function readLedgerAccounts(env: Environment): LedgerAccounts {
  const name = "WAYLEAVE_LEDGER_ACCOUNTS";
  const fix =
    'Write pairs with commas between them, such as "default=6100, hotel=6120, flight.fee=6190". ' +
    `Before each "=" goes default, a kind (${KINDS.join(", ")}), ` +
    `a type (${TRANSACTION_TYPES.join(", ")}), or a kind and a type with a dot.`;
  const refusal = (problem: string): Error => new SettingsError(name, problem, fix);

  const pairs = (env[name] ?? "").split(/[,;\n]/).filter((pair) => pair.trim() !== "");
  const accounts = new Map<string, string>();
  for (const [index, pair] of pairs.entries()) {
    const [before = "", ...after] = pair.split("=");
    const [key, account] = [before.trim().toLowerCase(), after.join("=").trim()];
    if (!LEDGER_KEYS.has(key)) throw refusal(`has no known kind or type in pair ${index + 1}`);
    if (accounts.has(key)) throw refusal(`gives ${key} twice`);
    if (!LEDGER_ACCOUNT.test(account))
      throw refusal(
        `needs one account for ${key}, of up to 100 characters that start with a letter or digit`,
      );
    accounts.set(key, account);
  }
  if (accounts.size > 0 && !accounts.has("default")) throw refusal("has no default account");
  return Object.fromEntries(accounts);
}
