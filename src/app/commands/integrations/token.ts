import { Option, type Command } from "commander";
import { table } from "../../../admin/plain-text.js";
import type { Scope, Token } from "../../../store/access/tokens.js";
import { runOperation } from "../../operations/operations.js";
import { note, print, type JsonFlag } from "../../terminal.js";

const OPENS: Record<Scope, string> = {
  read: "reads /api/v1",
  write: "reads /api/v1, edits people and reassigns approvals",
  scim: "opens /scim/v2, and nothing else",
};

const HELP = `
Scopes:
${table(Object.entries(OPENS).map(([scope, opens]) => ["", scope, opens]))}

Examples:
  wayleave token create warehouse --scope read
  wayleave token list
  wayleave token revoke warehouse`;

export function register(program: Command): void {
  const token = program
    .command("token")
    .description("let another system use the API or SCIM")
    .addHelpText("afterAll", HELP);

  token
    .command("create")
    .description("print a new token, once")
    .argument("<name>", "the system that will use it")
    .addOption(
      new Option("--scope <scope>", "what it may do")
        .choices(Object.keys(OPENS))
        .makeOptionMandatory(),
    )
    .action(async (name: string, options: JsonFlag & { scope: Scope }) => {
      const made = await runOperation("token create", { name, scope: options.scope });
      print(options, made, () => made.token);
      note(`Copy it now: it cannot be shown again. It ${OPENS[made.scope]}.`);
      note(`Send it in the header "Authorization: Bearer TOKEN".`);
    });

  token
    .command("list")
    .description("show each token's name, scope and last use")
    .action(async (options: JsonFlag) => {
      print(options, await runOperation("token list"), describe);
    });

  token
    .command("revoke")
    .description("refuse a token from its next request on")
    .argument("<name>")
    .action(async (name: string, options: JsonFlag) => {
      print(options, await runOperation("token revoke", { name }), (it) => `Revoked ${it.name}.`);
    });
}

function describe(tokens: Token[]): string {
  if (tokens.length === 0)
    return "There are no tokens. Make one with: wayleave token create NAME --scope read";
  const minute = (at: string | null): string => at?.slice(0, 16).replace("T", " ") ?? "never";
  return table([
    ["Name", "Scope", "Created (UTC)", "Last used (UTC)"],
    ...tokens.map((it) => [it.name, it.scope, minute(it.createdAt), minute(it.lastUsedAt)]),
  ]);
}
