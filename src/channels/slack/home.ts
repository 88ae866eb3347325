// The app's Home tab.
import { ok } from "../replies.js";
import type { SideCalls } from "../side-calls.js";
import type { Reply, Inbox } from "../../delivery/channel.js";
import { anyReply, type SlackApi } from "./api.js";
import { drawSlackMessage } from "./blocks.js";
import { slackSender } from "./outbound.js";

/** Draws someone's Home tab afresh, in the background. */
export type RefreshHome = (userId: string) => void;

export function homeRefresher(api: SlackApi, inbox: Inbox, sideCalls: SideCalls): RefreshHome {
  const latest = new Map<string, Promise<unknown>>();

  async function publish(userId: string): Promise<Reply<unknown>> {
    const home = await inbox.home(slackSender(userId));
    if (!home) return ok(null);
    const view = { type: "home", blocks: drawSlackMessage(home).blocks } as const;
    return api.call((client) => client.views.publish({ user_id: userId, view }), anyReply);
  }

  return (userId) => {
    // One at a time for each person, so that an older drawing cannot land after a newer one.
    const published = (latest.get(userId) ?? Promise.resolve()).then(() => publish(userId));
    const ended = published
      .catch(() => null)
      .finally(() => {
        if (latest.get(userId) === ended) latest.delete(userId);
      });
    latest.set(userId, ended);
    void sideCalls.run("home", () => published);
  };
}
