import type { ReactNode } from "react";
import type { ShownSlackMessage } from "../../protocol.js";
import { Block, Text, type OnPress } from "./block-kit.js";
import { Avatar, Clock } from "./chat-parts.js";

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
export function SlackMessage({ message, person, onPress }: Props & { person: string }): ReactNode {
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
        </p>
        <SlackBody message={message} onPress={onPress} />
      </div>
    </article>
  );
}
