// Runs every check that the settings allow. One that depends on a failed check is left out.
import type { Survey } from "../../delivery/survey.js";
import type { Platform } from "../../people/account.js";
import { describeProblem } from "../../messages/wording/channels/delivery.js";
import { RESERVE_MB } from "../../store/db/embedded/disk-space.js";
import { errorFields } from "../../travel/log.js";
import { readChatSettings, type ChatSettings } from "../settings/chat.js";
import { readModelSettings } from "../settings/model.js";
import { isExplained } from "../../admin/refusal.js";
import { readEmails, readServeSettings } from "../settings/serve.js";
import { SettingsError, type Environment } from "../settings/setting.js";
import { readStorageSettings } from "../settings/storage.js";
import { readSupplierSettings } from "../settings/suppliers.js";
import { readWebhookSettings } from "../settings/integrations/webhooks.js";
import type { WebhookStatus } from "../../admin/webhooks/operations.js";
import { checkApprovers } from "./approvers.js";
import { failed, passed, type Check } from "./check.js";
import { checkDuffelWebhook } from "./duffel-webhook.js";
import type { Facts } from "./facts.js";
import { checkScim } from "./integrations/scim.js";
import { checkModel, checkPublicUrl, checkSuppliers } from "./services.js";
import type { PlatformChecks } from "./slack.js";
import { checkWebhooks } from "./integrations/webhooks.js";

export type DoctorOptions = {
  env: Environment;
  loadFacts: () => Promise<Facts>;
  loadWebhooks?: () => Promise<WebhookStatus>;
  /** Called as each is done, for progress. */
  onCheck?: (check: Check) => void;
};

export async function runChecks({
  env,
  loadFacts,
  loadWebhooks,
  onCheck,
}: DoctorOptions): Promise<Check[]> {
  const checks: Check[] = [];
  const report = (...done: Check[]): void => {
    checks.push(...done);
    for (const check of done) onCheck?.(check);
  };

  // Each part is read alone, so that one run shows a mistake in each.
  const mistakes = new Map<string, string>();
  function read<Part>(reader: (from: Environment) => Part): Part | undefined {
    try {
      return reader(env);
    } catch (error) {
      if (!(error instanceof SettingsError)) throw error;
      mistakes.set(error.setting, error.message);
      return undefined;
    }
  }
  const storage = read(readStorageSettings);
  const chat = read(readChatSettings);
  const suppliers = read(readSupplierSettings);
  const model = read(readModelSettings);
  const admins = read((from) => readEmails(from, "WAYLEAVE_ADMINS"));
  const webhooks = read(readWebhookSettings);
  const all = read(readServeSettings);
  report(
    mistakes.size === 0
      ? passed("settings", "Each is well formed.")
      : failed("settings", "Wayleave would not start.", [...mistakes.values()].join("\n")),
  );

  const { facts, found } = storage ? await checkStorage(loadFacts) : { facts: null, found: [] };
  report(...found);
  const platformChecks = chat ? await checkChat(chat, facts?.teamsMemory ?? {}) : [];
  report(...platformChecks.flatMap((checkup) => checkup.checks));
  if (all?.email) report(await (await import("./email.js")).checkEmail(all.email));
  if (facts) report(...checkScim(facts.scim), checkDelivery(facts));
  if (facts?.tokens) report(facts.tokens);
  if (facts && webhooks && loadWebhooks) report(checkWebhooks(await loadWebhooks()));
  if (all) report(await checkPublicUrl(all));
  if (all?.console.sso)
    report(await (await import("./integrations/sso.js")).checkSso(all.console.sso, all));
  if (suppliers) report(...(await checkSuppliers(suppliers, env)));
  if (all && checks.some(({ name, ok }) => ok && name.startsWith("supplier duffel")))
    report(await checkDuffelWebhook(all, env));
  if (model !== undefined) report(await checkModel(model));
  const surveys = surveysIn(platformChecks);
  const hasEmail = checks.some(({ name, ok }) => ok && name === "email");
  if (facts && admins && chat && surveys)
    report(...(await checkApprovers(facts.roll, admins, surveys, hasEmail)));
  return checks;
}

const DATABASES = {
  embedded: "The embedded database",
  postgres: "PostgreSQL",
  pooler: "PostgreSQL, behind a connection pooler,",
};

async function checkStorage(
  loadFacts: () => Promise<Facts>,
): Promise<{ facts: Facts | null; found: Check[] }> {
  try {
    const facts = await loadFacts();
    return { facts, found: [checkDatabase(facts), checkPolicy(facts)] };
  } catch (error) {
    const { error: name, code } = errorFields(error);
    const fix = isExplained(error)
      ? error.message
      : `Check DATABASE_URL or WAYLEAVE_DATA, and the database's own log (${code ?? name}).`;
    return { facts: null, found: [failed("database", "It cannot be used.", fix)] };
  }
}

function checkDatabase({ database, disk }: Facts): Check {
  const name = "database";
  if (!disk || disk.level === "ample")
    return passed(name, `${DATABASES[database]} takes writes, and the secret key fits.`);
  return failed(
    name,
    `Its disk has only ${disk.freeMb} MB free. Below ${RESERVE_MB} MB, nothing is stored or booked.`,
    "Free some space, or enlarge the disk that holds WAYLEAVE_DATA.",
  );
}

function checkPolicy({ policy }: Facts): Check {
  const name = "policy";
  const apply = "wayleave policy apply policy.yaml";
  if (!policy)
    return failed(
      name,
      "The applied policy cannot be loaded.",
      `Upgrade Wayleave, or run: ${apply}`,
    );
  if (policy.warnings.length > 0)
    return failed(name, `"${policy.name}" lacks current figures.`, policy.warnings.join("\n"));
  const inForce = policy.applied
    ? `"${policy.name}" is in force.`
    : `The starter policy holds until: ${apply}`;
  const rates = "Until the server has reached the ECB, other currencies have approximate rates.";
  return passed(name, policy.lacksEcbRates ? `${rates} ${inForce}` : inForce);
}

/** Problems that the server recorded while sending. The doctor posts nothing, so could miss them. */
function checkDelivery({ deliveryProblems }: Facts): Check {
  const name = "delivery";
  const problems = deliveryProblems.map((problem) => describeProblem(problem, "en"));
  if (problems.length === 0) return passed(name, "No chat platform is holding messages up.");
  return failed(
    name,
    problems.map(({ found }) => found).join(" "),
    problems.map(({ fix }) => fix).join("\n"),
  );
}

/** Null if any of the platforms cannot be asked about people. */
export function surveysIn(platformChecks: PlatformChecks[]): Map<Platform, Survey> | null {
  const surveys = new Map(
    platformChecks.flatMap(({ platform, survey }) => (survey ? [[platform, survey] as const] : [])),
  );
  return surveys.size === platformChecks.length ? surveys : null;
}

export async function checkChat(
  chat: ChatSettings,
  teamsMemory: Facts["teamsMemory"],
): Promise<PlatformChecks[]> {
  const platformChecks: PlatformChecks[] = [];
  // Each SDK takes a moment to load, so only the ones in use are.
  if (chat.slack)
    platformChecks.push(await (await import("./slack.js")).checkSlack(chat.slack, chat));
  if (chat.teams) {
    const { checkTeams } = await import("./teams.js");
    platformChecks.push(await checkTeams(chat.teams, chat, teamsMemory));
  }
  return platformChecks;
}
