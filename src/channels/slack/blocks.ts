// Draws a view as a Block Kit message.
import type { types } from "@slack/bolt";
import { drawToFit, inGroupsOf, isBlank, isDrawable, isLink } from "../../messages/fitting.js";
import type { Block, Button, LinkButton, Tone, View } from "../../messages/view.js";
import { notificationText, plain, styled, type Text } from "./text.js";

export type SlackMessage = { text: string; blocks: types.KnownBlock[] };

type DrawButton = (button: Button | LinkButton) => types.Button;

const MAX_BLOCKS = 50;
const MAX_SECTION_LENGTH = 3000;
const MAX_HEADER_LENGTH = 150;
/** Undocumented: `msg_blocks_too_long` is reported from about 13,200 characters in all. */
const MAX_TOTAL_LENGTH = 12_000;
/** Leaves room for the marks around a piece. */
const PIECE_LENGTH = 2900;

/** Slack has no coloured text. */
const SIGNS: Partial<Record<Tone, string>> = { good: "✅ ", warning: "⚠️ ", danger: "⛔ " };

export function drawSlackMessage(view: View): SlackMessage {
  const blocks = drawToFit(
    view,
    drawBlocks,
    (drawn) => drawn.length <= MAX_BLOCKS && textLength(drawn) <= MAX_TOTAL_LENGTH,
  );
  return { text: notificationText(view.summary), blocks };
}

function drawBlocks(blocks: Block[]): types.KnownBlock[] {
  let buttonCount = 0;
  const drawButton: DrawButton = (button) => ({
    type: "button",
    action_id: `button-${++buttonCount}`,
    text: plain(button.label, 75),
    ...(isLink(button)
      ? { url: button.url }
      : { value: button.action, ...(button.style && { style: button.style }) }),
  });
  const drawn = blocks.flatMap((block, index): types.KnownBlock[] => {
    const betweenItems = block.kind === "item" && blocks[index - 1]?.kind === "item";
    return [...(betweenItems ? [{ type: "divider" } as const] : []), ...draw(block, drawButton)];
  });
  return drawn.length > MAX_BLOCKS ? drawn.filter((block) => block.type !== "divider") : drawn;
}

function draw(block: Block, drawButton: DrawButton): types.KnownBlock[] {
  switch (block.kind) {
    case "heading":
      if (isBlank(block.text) || block.text.length > MAX_HEADER_LENGTH) {
        return drawText(block.text, "strong");
      }
      return [{ type: "header", text: plain(block.text, MAX_HEADER_LENGTH) }];
    case "text":
      return drawText(block.text, block.tone);
    case "quote":
      return pieces(block.text).map((piece) =>
        section(styled((marks) => marks.quote(piece), MAX_SECTION_LENGTH)),
      );
    case "facts":
      return inGroupsOf(10, block.facts).map((facts) => ({
        type: "section",
        fields: facts.map(({ label, value }) =>
          styled((marks) => `${marks.bold(label)}\n${value}`, 2000),
        ),
      }));
    case "item":
      return [
        {
          ...section(itemText(block)),
          ...(block.button && { accessory: drawButton(block.button) }),
        },
        ...drawText(block.smallPrint ?? "", "subtle"),
        ...draw({ kind: "buttons", buttons: block.more ? [block.more] : [] }, drawButton),
      ];
    case "buttons":
      return inGroupsOf(25, block.buttons.filter(isDrawable)).map((buttons) => ({
        type: "actions",
        elements: buttons.map(drawButton),
      }));
    case "divider":
      return [{ type: "divider" }];
  }
}

/** Warnings share the button's block, so that a phone shows them above it. */
function itemText(item: Extract<Block, { kind: "item" }>): Text {
  const warnings = (item.warnings ?? []).filter((warning) => !isBlank(warning));
  return styled(
    (marks) =>
      [
        [marks.bold(item.title), ...(item.badges ?? []).map(marks.tag)].join("  "),
        ...item.lines,
        ...warnings.map((warning) => `${SIGNS.warning}${warning}`),
      ].join("\n"),
    MAX_SECTION_LENGTH,
  );
}

export function drawText(text: string, tone?: Tone): types.KnownBlock[] {
  if (isBlank(text)) return [];
  return pieces(`${(tone && SIGNS[tone]) ?? ""}${text}`).map((piece) => {
    if (tone === "strong") return section(styled((marks) => marks.bold(piece), MAX_SECTION_LENGTH));
    const words = styled(() => piece, MAX_SECTION_LENGTH);
    return tone === "subtle" ? { type: "context", elements: [words] } : section(words);
  });
}

function section(text: Text): types.SectionBlock {
  return { type: "section", text };
}

/** Splits at a line break where there is one, else at a space, else between characters. */
function pieces(text: string): string[] {
  const found: string[] = [];
  let rest = text;
  while (rest.length > PIECE_LENGTH) {
    const head = rest.slice(0, PIECE_LENGTH).replace(/[\uD800-\uDBFF]$/u, "");
    const gap = [head.lastIndexOf("\n"), head.lastIndexOf(" ")].find((index) => index > 0);
    found.push(head.slice(0, gap));
    rest = rest.slice(gap === undefined ? head.length : gap + 1);
  }
  return [...found, rest].filter((piece) => !isBlank(piece));
}

function textLength(blocks: types.KnownBlock[]): number {
  const texts = blocks.flatMap((block) => {
    if (block.type === "section") return [block.text, ...(block.fields ?? [])];
    if (block.type === "context") return block.elements.filter((element) => "text" in element);
    return block.type === "header" ? [block.text] : [];
  });
  return texts.reduce((sum, text) => sum + (text?.text.length ?? 0), 0);
}
