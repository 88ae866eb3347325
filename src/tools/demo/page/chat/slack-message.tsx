import type { ReactNode } from "react";
import { typedText } from "../../../../channels/slack/text.js";
import type { ShownSlackMessage } from "../../protocol.js";
import { Block, Text, type OnPress } from "./block-kit.js";
import { Avatar, Clock, ReplyOrEdit, type Subject } from "./chat-parts.js";

type Props = { message: ShownSlackMessage; onPress?: OnPress };

export function SlackBody({ message, onPress }: Props): ReactNode {
  return (
    <div className="blocks">
      {message.blocks.length === 0 && (
        <div>
          <Text type="mrkdwn" text={message.text} />
        </div>
      )}
      {message.blocks.map((block) => (
        <Block key={block.block_id} block={block} onPress={onPress} />
      ))}
    </div>
  );
}

/** `person` is whose conversation it is in. */
export function SlackMessage(
  props: Props & { person: string; onChoose?: (subject: Subject) => void },
): ReactNode {
  const { message, person, onPress, onChoose } = props;
  // Slack escapes what people type, and wraps addresses.
  const words = typedText(message.text, "");
  const author = message.fromApp ? null : person;
  return (
    <article
      className="slack-message"
      tabIndex={-1}
      data-version={`${message.ts}/${message.version}`}
      data-own={!message.fromApp}
      data-ephemeral={message.onlyFor !== null}
    >
      <Avatar name={author} />
      <div>
        <p className="byline">
          <strong>{author ?? "Wayleave"}</strong>
          {message.fromApp && <span className="app-tag">App</span>}
          <Clock atMs={message.sentAtMs} />
          {message.onlyFor !== null && <span>Only visible to you</span>}
          {onChoose && message.threadTs !== null && <span>In a thread</span>}
          {onChoose && message.onlyFor === null && (
            <ReplyOrEdit message={{ ...message, id: message.ts, words }} onChoose={onChoose} />
          )}
        </p>
        <SlackBody message={message} onPress={onPress} />
      </div>
    </article>
  );
}
