import type { ReactNode } from "react";
import type { ShownSlackMessage } from "../../protocol.js";
import { Empty } from "./chat-parts.js";
import { SlackBody } from "./slack-message.js";
import { Transcript } from "./transcript.js";

export function AuditPane({ messages }: { messages: ShownSlackMessage[] }): ReactNode {
  const roots = messages.filter(({ threadTs }) => threadTs === null);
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
          <Empty icon="list" title="Every decision, on record">
            Each gets a line here: the step, its input, the rule and the verdict.
          </Empty>
        )}
        {roots.map((root) => (
          <article key={root.ts} className="thread">
            <div className="root">
              <SlackBody message={root} />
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
    </section>
  );
}
