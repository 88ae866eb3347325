import { useEffect, useRef, useState, type ReactNode } from "react";
import type { SlackUserView } from "../../protocol.js";
import { Composer, Empty, type Subject } from "./chat-parts.js";
import { suggestions } from "../guidance.js";
import { useActs } from "../server.js";
import { SlackMessage } from "./slack-message.js";
import { Modal } from "./slack-modal.js";
import { Transcript } from "./transcript.js";

type Props = { user: SlackUserView; suggest: boolean };

export function SlackConversation({ user, suggest }: Props): ReactNode {
  const { email, name, messages, modal } = user;
  const { perform, result } = useActs();
  const [subject, setSubject] = useState<Subject | null>(null);
  const body = useRef<HTMLDivElement>(null);
  const covered = modal !== null;
  useEffect(() => {
    const transcript = body.current?.querySelector<HTMLElement>(".transcript");
    return () => {
      if (covered) transcript?.focus({ preventScroll: true });
    };
  }, [covered]);
  return (
    <>
      <div ref={body} className="conversation" inert={covered}>
        <Transcript label={`${name}’s messages in Slack`}>
          {messages.length === 0 && (
            <Empty icon="plane" title="Where to?">
              Write to Wayleave as you would to a colleague. A route and a date are enough.
            </Empty>
          )}
          {messages.map((message) => (
            <SlackMessage
              key={message.ts}
              message={message}
              person={name}
              onChoose={setSubject}
              onPress={(blockId, button) =>
                void perform({ kind: "slack.click", email, ts: message.ts, blockId, button })
              }
            />
          ))}
        </Transcript>
        <Composer
          label="Message Wayleave"
          suggestions={suggest ? suggestions(new Date(), messages.length === 0) : []}
          result={covered ? null : result}
          subject={subject}
          onDropSubject={() => setSubject(null)}
          onSend={(text) =>
            perform({ kind: "slack.say", email, text, about: subject ?? undefined })
          }
        />
      </div>
      {modal && (
        <Modal
          key={modal.hash}
          modal={modal}
          result={result}
          onSubmit={(values) => perform({ kind: "slack.submit", email, values })}
          onClose={() => void perform({ kind: "slack.close", email })}
        />
      )}
    </>
  );
}
