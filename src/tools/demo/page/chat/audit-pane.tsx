import type { ReactNode } from "react";
import type { ShownSlackMessage } from "../../protocol.js";
import { admin } from "../../sample-people.js";
import { useActs } from "../server.js";
import { Empty } from "./chat-parts.js";
import { SlackBody } from "./slack-message.js";
import { Transcript } from "./transcript.js";

export function AuditPane({ messages }: { messages: ShownSlackMessage[] }): ReactNode {
  const roots = messages.filter(({ threadTs }) => threadTs === null);
  const { perform, result } = useActs();
  return (
    <section className="panel pane audit" aria-label="Audit channel">
      <header>
        <h2>Audit</h2>
        <p>
          <strong>#travel-audit</strong> A thread per trip
        </p>
      </header>
      <Transcript label="Audit threads" shows="end">
        {roots.length === 0 && (
          <Empty icon="list" title="Each trip’s story">
            Who asked for what, who decided, what was bought and what it cost.
          </Empty>
        )}
        {roots.map((root) => (
          <article key={root.ts} className="thread">
            <div className="root">
              <SlackBody
                message={root}
                onPress={(blockId, button) =>
                  void perform({
                    kind: "slack.click",
                    email: admin.email,
                    ts: root.ts,
                    blockId,
                    button,
                  })
                }
              />
            </div>
            <div className="replies">
              {messages
                .filter(({ threadTs }) => threadTs === root.ts)
                .map((reply) => (
                  <div key={reply.ts} data-version={`${reply.ts}/${reply.version}`}>
                    <SlackBody message={reply} />
                  </div>
                ))}
            </div>
          </article>
        ))}
      </Transcript>
      <p className="note" role="status" data-failed={result?.ok === false}>
        {result?.ok
          ? `Pressed as ${admin.name}. The answer is private: choose Noor in the Slack pane.`
          : result?.note}
      </p>
    </section>
  );
}
