import { listenOnLoopback } from "../../loopback.js";
import { plainResponder, RequestSender } from "../delivery.js";
import type { StandInOptions } from "../roster.js";
import { SlackClient } from "./client.js";
import { slackWebApi } from "./web-api.js";
import { slackIds, Workspace } from "./workspace.js";

export type SlackStandIn = {
  workspace: Workspace;
  client: SlackClient;
  sender: RequestSender;
  /** The settings that point the product at this stand-in. */
  env(): Record<string, string>;
  close(): Promise<void>;
};

/** `triggerLifeMs` is how long a click may take to open a modal. Slack allows three seconds. */
export async function startSlack(
  options: StandInOptions & { triggerLifeMs?: number },
  responder = plainResponder,
): Promise<SlackStandIn> {
  const workspace = new Workspace(options);
  const sender = new RequestSender();
  const server = await listenOnLoopback(slackWebApi(workspace, responder));
  const { triggerLifeMs = 3000, newSecret } = options;
  return {
    workspace,
    client: new SlackClient(workspace, sender, { url: server.url, triggerLifeMs, newSecret }),
    sender,
    env: () => ({
      SLACK_API_URL: `${server.url}/api/`,
      SLACK_BOT_TOKEN: workspace.botToken,
      SLACK_SIGNING_SECRET: workspace.signingSecret,
      SLACK_AUDIT_CHANNEL: slackIds.auditChannel,
    }),
    close: () => server.close(),
  };
}
