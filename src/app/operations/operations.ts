// Everything that the command line can ask of the database, by the name that crosses the socket.
// Each is loaded when it is first used, so that a command starts quickly.
import type { LongAnswer, StorageContext } from "../../admin/operation.js";
import type { TestResult, WebhookContext } from "../../admin/webhooks/operations.js";
import type { Engine } from "../../engine/engine.js";
import type { OperationTable } from "./socket.js";

const backup = () => import("../../admin/backup.js");
const budgets = () => import("../../admin/budgets.js");
const buying = () => import("../../admin/buying.js");
const cases = () => import("../../admin/cases/operations.js");
const evaluation = () => import("../../tools/eval/operations.js");
const policy = () => import("../../admin/policy.js");
const privacy = () => import("../../admin/privacy/operations.js");
const sandbox = () => import("../../admin/sandbox.js");
const tokens = () => import("../../admin/tokens.js");
const trips = () => import("../../admin/trips/operations.js");
const webhooks = () => import("../../admin/webhooks/operations.js");

export const OPERATIONS = {
  "admin link": async () => (await import("./sign-in-link.js")).signInLink,
  "admin unlink": async () => (await import("./sign-in-link.js")).unlink,
  "audit export": async () => (await trips()).exportAudit,
  "away set": async () => (await import("../../admin/away.js")).setAway,
  backup: async () => (await backup()).makeBackup,
  "budgets list": async () => (await budgets()).listBudgets,
  "budgets remove": async () => (await budgets()).removeBudget,
  "budgets set": async () => (await budgets()).setBudget,
  "buying set": async () => (await buying()).setBuying,
  "buying status": async () => (await buying()).buyingStatus,
  "cases cancel": async () => withEngine((await cases()).cancel),
  "cases list": async () => (await cases()).list,
  "cases settle": async () => withEngine((await cases()).settle),
  "doctor facts": async () => (await import("../doctor/facts.js")).gatherFacts,
  "eval export": async () => (await evaluation()).exportTraces,
  "eval usage": async () => (await evaluation()).modelUsage,
  "people export": async () => (await import("../../admin/people.js")).exportPeople,
  "people import": async () => (await import("./people-import.js")).importCompressed,
  "people list": async () => (await import("../../admin/directory/listed.js")).listPeople,
  "people release": async () => (await import("../../admin/scim/release.js")).releasePeople,
  "policy apply": async () => (await policy()).applyPolicy,
  "policy directory": async () => (await policy()).directoryOfPolicy,
  "policy load-rates": async () => (await policy()).loadRates,
  "policy replay": async () => (await policy()).replayDraft,
  "policy rollback": async () => (await policy()).rollBackPolicy,
  "policy show": async () => (await policy()).showPolicy,
  "policy versions": async () => (await policy()).listPolicyVersions,
  "privacy erase": async () => (await privacy()).erasePersonalData,
  "privacy export": async () => (await privacy()).exportPersonalData,
  "report statement": async () => (await import("./statement.js")).reportStatement,
  "report savings": async () => (await import("../../admin/finance/savings.js")).reportSavings,
  "report transactions": async () => (await import("./transactions.js")).reportTransactions,
  "restore mark": async () => (await backup()).markRestored,
  "restore paused": async () => (await backup()).listPaused,
  "restore release": async () => (await backup()).releasePaused,
  "sandbox lower": async () => (await sandbox()).lower,
  "sandbox clear": async () => (await sandbox()).clear,
  "sandbox disrupt": async () => (await sandbox()).disruptOrder,
  "sandbox fail": async () => (await sandbox()).fail,
  "sandbox faults": async () => (await sandbox()).faults,
  "sandbox orders": async () => (await sandbox()).orders,
  "token create": async () => (await tokens()).createToken,
  "token list": async () => (await tokens()).listTokens,
  "token revoke": async () => (await tokens()).revokeToken,
  "trips cancel": async () => withEngine((await trips()).cancel),
  "trips list": async () => (await trips()).list,
  "trips settle": async () => withEngine((await trips()).settle),
  "trips show": async () => (await trips()).show,
  "webhooks discard": async () => withReceiver((await webhooks()).discard),
  "webhooks failures": async () => withReceiver((await webhooks()).listFailures),
  "webhooks resend": async () => withReceiver((await webhooks()).resend),
  "webhooks test": async () => withReceiver<unknown, TestResult>((await webhooks()).sendTestEvent),
} satisfies OperationTable;

type Named<Name extends keyof typeof OPERATIONS> = Awaited<ReturnType<(typeof OPERATIONS)[Name]>>;
type InputOf<Run> = Run extends (context: never, input: infer Input) => unknown
  ? unknown extends Input
    ? []
    : [input: Input]
  : never;

type OutputOf<Answer> = Answer extends LongAnswer<infer Summary> ? Summary : Answer;

export async function runOperation<Name extends keyof typeof OPERATIONS>(
  name: Name,
  ...[input]: InputOf<Named<Name>>
): Promise<OutputOf<Awaited<ReturnType<Named<Name>>>>> {
  const { runHereOrInServer } = await import("./run.js");
  // Whichever process answered, it ran the operation of this name.
  return (await runHereOrInServer(OPERATIONS, name, input)) as OutputOf<
    Awaited<ReturnType<Named<Name>>>
  >;
}

function withReceiver<Input, Output>(
  run: (context: WebhookContext, input: Input) => Promise<Output>,
) {
  return async (context: StorageContext, input: Input): Promise<Output> => {
    const { readWebhookSettings } = await import("../settings/integrations/webhooks.js");
    return run({ ...context, webhooks: readWebhookSettings(process.env) }, input);
  };
}

/** For an operation that calls suppliers or moves a trip. It needs the same settings as `serve`. */
function withEngine<Input, Output>(run: (engine: Engine, input: Input) => Promise<Output>) {
  return async (context: StorageContext, input: Input): Promise<Output> => {
    const { openEngine } = await import("../wiring.js");
    const { readServeSettings } = await import("../settings/serve.js");
    return run((await openEngine(context, readServeSettings(process.env))).engine, input);
  };
}
