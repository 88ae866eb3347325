// The settings that the company's books follow.
import { z } from "zod";
import type { Company } from "../../delivery/ports.js";
import { isTimeZone } from "../../travel/dates.js";
import { readSetting, type Environment } from "./setting.js";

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
  };
}
