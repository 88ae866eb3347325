// Draws a view that was designed for chat. Every string in it stays text.
import type { ReactElement } from "react";
import type { Block, Button as ViewButton, Tone } from "../../../../messages/view.js";
import { Badge, Button } from "../../parts.js";

type Pressing = { onPress(action: string): void };

const TONES: Record<Tone, string> = {
  strong: "strong",
  subtle: "soft",
  good: "notice good",
  warning: "notice warn",
  danger: "notice bad",
};

export function Blocks({ blocks, onPress }: { blocks: Block[] } & Pressing): ReactElement[] {
  return blocks.map((block, index) => <One key={index} block={block} onPress={onPress} />);
}

function One({ block, onPress }: { block: Block } & Pressing): ReactElement {
  // Keyed by its action, so that the focus never stays on a button that has come to mean something else.
  const draw = ({ label, action, style }: ViewButton, about?: string): ReactElement => (
    <Button
      key={action}
      tone={style && "primary"}
      aria-label={about && `${label}: ${about}`}
      // The second click of a double click may land on the next step's button.
      onClick={({ detail }) => detail < 2 && onPress(action)}
    >
      {label}
    </Button>
  );
  switch (block.kind) {
    case "heading":
      return <h2>{block.text}</h2>;
    case "text":
      return <p className={`lines ${block.tone ? TONES[block.tone] : ""}`}>{block.text}</p>;
    case "quote":
      return (
        <blockquote className="notice" dir="auto">
          {block.text}
        </blockquote>
      );
    case "divider":
      return <hr />;
    case "facts":
      return (
        <dl className="facts across">
          {block.facts.map(({ label, value }, index) => (
            <div key={index}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      );
    case "buttons":
      return <div className="row">{block.buttons.map((one) => "action" in one && draw(one))}</div>;
    case "item":
      return (
        <div className="offer">
          <div>
            <p className="row">
              <strong>{block.title}</strong>
              {block.badges?.map((badge) => (
                <Badge key={badge} tone="good">
                  {badge}
                </Badge>
              ))}
            </p>
            <p className="lines">{block.lines.join("\n")}</p>
            {block.smallPrint && <small>{block.smallPrint}</small>}
            {block.warnings?.map((warning) => (
              <p key={warning} className="notice warn">
                {warning}
              </p>
            ))}
          </div>
          <div className="row">
            {[block.button, block.more].map((one) => one && draw(one, block.title))}
          </div>
        </div>
      );
  }
}
