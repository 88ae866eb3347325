// Draws Block Kit. Text only ever becomes text nodes, so it cannot inject markup.
import { useId, type ReactNode } from "react";
import type { SlackBlock, SlackButton, SlackText } from "../../stand-ins/slack/block-kit.js";
import { spansOf } from "../../stand-ins/slack/reading.js";
import { isWebAddress } from "./chat-parts.js";

export type OnPress = (blockId: string, button: SlackButton) => void;

const TAGS = {
  bold: "strong",
  italic: "em",
  strike: "s",
  code: "code",
  block: "pre",
  link: "u",
} as const;

function Styled({ text }: { text: string }): ReactNode {
  return spansOf(text).map(({ text: words, style }, at) => {
    if (style === null) return words;
    const Tag = TAGS[style];
    return <Tag key={at}>{words}</Tag>;
  });
}

export function Text({ type, text }: Pick<SlackText, "type" | "text">): ReactNode {
  if (type === "plain_text") return text;
  // Splitting on a group leaves the quoted runs at the odd places.
  return text.split(/((?:^(?:>|&gt;).*\n?)+)/m).map((run, at) =>
    at % 2 === 0 ? (
      <Styled key={at} text={run} />
    ) : (
      <blockquote key={at}>
        <Styled text={run.replace(/^(?:>|&gt;) ?/gm, "").trimEnd()} />
      </blockquote>
    ),
  );
}

export function Block({ block, onPress }: { block: SlackBlock; onPress?: OnPress }): ReactNode {
  const id = useId();
  const drawButton = (button: SlackButton, describedBy?: string): ReactNode =>
    button.url && isWebAddress(button.url) ? (
      <a
        key={button.action_id}
        className="slack-button"
        href={button.url}
        target="_blank"
        rel="noreferrer"
      >
        {button.text.text}
      </a>
    ) : (
      <button
        key={`${button.action_id} ${button.value}`}
        type="button"
        className="slack-button"
        aria-describedby={describedBy}
        data-style={button.style}
        onClick={() => onPress?.(block.block_id, button)}
      >
        {button.text.text}
      </button>
    );
  const drawTexts = (texts: SlackText[]): ReactNode =>
    texts.map((text, at) => (
      <div key={at}>
        <Text {...text} />
      </div>
    ));
  switch (block.type) {
    case "header":
      return <h3>{block.text.text}</h3>;
    case "divider":
      return <hr />;
    case "context":
      return <div className="context">{drawTexts(block.elements)}</div>;
    case "actions":
      return <div className="actions">{block.elements.map((button) => drawButton(button))}</div>;
    case "section":
      return (
        <div className="section">
          {block.accessory && drawButton(block.accessory, id)}
          <div id={id}>
            {block.text && <Text {...block.text} />}
            {block.fields && <div className="fields">{drawTexts(block.fields)}</div>}
          </div>
        </div>
      );
    case "input":
      return null;
  }
}
