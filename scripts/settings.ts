// Prints docs/settings.md, or with --write writes it. It runs the code that reads the settings,
// to learn their names, how each must be written, and whether the defaults in the notes are true.
import { readFileSync, writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { format, resolveConfig } from "prettier";
import {
  readAmadeusSettings,
  readSabreSettings,
  readTravelportSettings,
} from "../src/app/settings/gds.js";
import { readServeSettings } from "../src/app/settings/serve.js";
import { SettingsError, type Environment } from "../src/app/settings/setting.js";
import { readStorageSettings } from "../src/app/settings/storage.js";
import { readDuffelSettings, readLiteApiSettings } from "../src/app/settings/supplier-access.js";
import { fail, filesUnder } from "./build-steps.js";
import { SECTIONS } from "./settings-notes.js";
import { readOsdmSettings } from "../src/app/settings/osdm.js";

/** Turns every part on, so that every setting is read. Nothing is connected to. */
const EVERYTHING: Environment = {
  WAYLEAVE_FLIGHTS: "sandbox,duffel,amadeus,sabre,travelport",
  WAYLEAVE_HOTELS: "liteapi",
  OSDM_API_URL: "https://api.rail.example",
  OSDM_TOKEN_URL: "https://login.rail.example/token",
  DUFFEL_ACCESS_TOKEN: "duffel_test_sample",
  LITEAPI_API_KEY: "sand_sample",
  WAYLEAVE_ADMIN_PORT: "3001",
  WAYLEAVE_OIDC_ISSUER: "https://login.example.com",
  WAYLEAVE_PUBLIC_URL: "https://travel.example.com",
  WAYLEAVE_SMTP_URL: "smtp://127.0.0.1",
  WAYLEAVE_MAIL_FROM: "travel@example.com",
  WAYLEAVE_WEBHOOK_URL: "http://127.0.0.1",
  WAYLEAVE_WEBHOOK_SECRET: `whsec_${"A".repeat(32)}`,
  ...Object.fromEntries(
    `SLACK_BOT_TOKEN SLACK_SIGNING_SECRET MicrosoftAppId MicrosoftAppTenantId MicrosoftAppPassword
     AMADEUS_CLIENT_ID AMADEUS_CLIENT_SECRET SABRE_CLIENT_ID
     SABRE_CLIENT_SECRET TRAVELPORT_CLIENT_ID TRAVELPORT_CLIENT_SECRET TRAVELPORT_USERNAME
     TRAVELPORT_PASSWORD TRAVELPORT_ACCESS_GROUP OSDM_CLIENT_ID OSDM_CLIENT_SECRET
     OPENAI_MODEL OPENAI_API_KEY WAYLEAVE_OIDC_CLIENT_ID WAYLEAVE_OIDC_CLIENT_SECRET`
      .split(/\s+/)
      .map((name) => [name, "sample"]),
  ),
};
const MANAGED: Environment = {
  ...EVERYTHING,
  MicrosoftAppType: "UserAssignedMsi",
  MicrosoftAppPassword: "",
};
const NONSENSE = "? ".repeat(120).trim();
const INTERNAL = ["WAYLEAVE_DEMO_CLOCK"];

function readAll(env: Environment): unknown[] {
  const { suppliers: _openers, ...settings } = readServeSettings(env);
  const others = [
    readDuffelSettings,
    readLiteApiSettings,
    readOsdmSettings,
    readAmadeusSettings,
    readSabreSettings,
    readTravelportSettings,
  ];
  return [settings, readStorageSettings(env), ...others.map((read) => read(env))];
}

/** The settings that the server reads, and the WAYLEAVE_ ones that only a command reads. */
function namesInUse(): Set<string> {
  const names = new Set<string>();
  for (const env of [EVERYTHING, MANAGED])
    readAll(new Proxy(env, { get: (values, name: string) => (names.add(name), values[name]) }));
  for (const file of filesUnder("src/app")) {
    const source = readFileSync(file, "utf8");
    for (const [, name = ""] of source.matchAll(/"(WAYLEAVE_[A-Z_]*[A-Z])"/g)) names.add(name);
  }
  const general = (name: string): string =>
    name.replace(
      /^WAYLEAVE_(SANDBOX|DUFFEL|LITEAPI|AMADEUS|SABRE|TRAVELPORT)_(?!CURRENCY)/,
      "WAYLEAVE_<SUPPLIER>_",
    );
  return new Set([...names].filter((name) => !INTERNAL.includes(name)).map(general));
}

const concrete = (name: string): string => name.replace("<SUPPLIER>", "DUFFEL");

/** What someone who gets it wrong is told. */
function howToWrite(name: string): string {
  try {
    readAll({ ...EVERYTHING, [name]: NONSENSE });
  } catch (error) {
    if (!(error instanceof SettingsError) || error.setting !== name) throw error;
    if (!error.fix.includes(NONSENSE.slice(0, 6))) return error.fix;
  }
  return "";
}

function hasDefault(name: string, usual: string): boolean {
  const value = /^`(.*)`$/.exec(usual)?.[1];
  return (
    !value || isDeepStrictEqual(readAll({ ...EVERYTHING, [name]: value }), readAll(EVERYTHING))
  );
}

const notes = SECTIONS.flatMap(({ settings }) => settings);
const inUse = namesInUse();
const problems = [
  ...[...inUse]
    .filter((name) => !notes.some(([noted]) => noted === name))
    .map((name) => `${name} is read, but not described.`),
  ...notes.filter(([name]) => !inUse.has(name)).map(([name]) => `${name} is never read.`),
  ...notes
    .filter(([name, usual]) => !hasDefault(concrete(name), usual))
    .map(([name, usual]) => `The default of ${name} is not ${usual}.`),
];
if (problems.length > 0)
  fail(`${problems.join("\n")}\nCorrect scripts/settings-notes.ts, then: npm run settings`);

const sections = SECTIONS.map(({ title, see, intro = "", settings }) => {
  const rows = settings.map(
    ([name, usual, meaning]) =>
      `| \`${name}\` | ${usual} | ${meaning} ${howToWrite(concrete(name))} |`,
  );
  const lead = `${see ? `See [${see}](${see}). ` : ""}${intro}`;
  return `## ${title}\n\n${lead}\n\n| Setting | Default | Meaning |\n|-|-|-|\n${rows.join("\n")}`;
});
const page = `# Settings

<!-- Made by \`npm run settings\`. Edit scripts/settings-notes.ts, not this page. -->

Settings come from the environment, then from \`.env\` in the current folder. A blank one is unset. A wrong
one stops the start, with its name and the fix, and \`wayleave doctor\` checks them all.

\`serve\` needs one chat platform and one supplier. "Required" means once that platform or supplier is in use.

${sections.join("\n\n")}
`;
const file = "docs/settings.md";
const formatted = await format(page, { ...(await resolveConfig(file)), parser: "markdown" });
if (process.argv.includes("--write")) writeFileSync(file, formatted);
else process.stdout.write(formatted);
