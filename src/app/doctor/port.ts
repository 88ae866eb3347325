// The doctor, for the console of a running server. Its code is loaded when it is first asked for.
import type { Doctor } from "../../admin/first-run/checkups.js";
import type { StorageContext } from "../../admin/operation.js";
import type { ChatSettings } from "../settings/chat.js";
import type { Environment } from "../settings/setting.js";

export function doctorFor(context: StorageContext, chat: ChatSettings, env: Environment): Doctor {
  return {
    async checks() {
      const { runChecks } = await import("./doctor.js");
      const { gatherFacts } = await import("./facts.js");
      const checks = await runChecks({ env, loadFacts: () => gatherFacts(context) });
      return checks.map(({ name, ok, detail, fix }) => ({ name, ok, detail, fix }));
    },
    async surveys() {
      const { checkChat, surveysIn } = await import("./doctor.js");
      const { teamsMemoryIn } = await import("./facts.js");
      return surveysIn(await checkChat(chat, await teamsMemoryIn(context.database.prisma)));
    },
  };
}
