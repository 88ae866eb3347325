// A platform refuses a whole message for one string that is too long, so views are cut to fit.
import type { Block, Button, LinkButton, View } from "./view.js";

const ELLIPSIS = "…";
const MAX_URL_LENGTH = 3000;
const CLIP_LENGTHS = [8000, 4000, 2000, 1000, 500, 250];

/** At most `limit` UTF-16 units, never ending in half a character. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/u, "") + ELLIPSIS;
}

export function inGroupsOf<Item>(size: number, items: Item[]): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

export function isBlank(text: string): boolean {
  return text.trim() === "";
}

export function isLink(button: Button | LinkButton): button is LinkButton {
  return "url" in button;
}

/** Slack would refuse the whole message for one bad link. */
export function isDrawable(button: Button | LinkButton): boolean {
  if (!isLink(button)) return true;
  const { url } = button;
  return /^https?:\/\/\S+$/iu.test(url) && URL.canParse(url) && url.length <= MAX_URL_LENGTH;
}

/** The buttons that send a click, so not links. */
export function buttonsOf(block: Block): Button[] {
  if (block.kind === "buttons")
    return block.buttons.flatMap((button) => (isLink(button) ? [] : button));
  return block.kind === "item" ? [block.button, block.more].flatMap((one) => one ?? []) : [];
}

/** Draws as much of the view as fits. No button is dropped. */
export function drawToFit<Drawing>(
  view: View,
  draw: (blocks: Block[]) => Drawing,
  fits: (drawing: Drawing) => boolean,
): Drawing {
  let blocks = view.blocks;
  let drawing = draw(blocks);
  for (const length of CLIP_LENGTHS) {
    if (fits(drawing)) return drawing;
    blocks = view.blocks.map((block) => shorten(block, length));
    drawing = draw(blocks);
  }
  for (let kept = blocks.length; kept > 0 && !fits(drawing);) {
    kept = Math.floor(kept * 0.9);
    drawing = draw([
      ...blocks.slice(0, kept),
      { kind: "text", text: ELLIPSIS },
      { kind: "buttons", buttons: blocks.slice(kept).flatMap(standAloneButtons) },
    ]);
  }
  return drawing;
}

/** Without its item, a Book button must still say what it books. */
function standAloneButtons(block: Block): (Button | LinkButton)[] {
  if (block.kind !== "item") return block.kind === "buttons" ? block.buttons : [];
  return buttonsOf(block).map((button) => ({
    ...button,
    label: `${button.label}: ${block.title}`,
  }));
}

function shorten(block: Block, length: number): Block {
  const clipLines = (lines: string[]): string[] => clip(lines.join("\n"), length).split("\n");
  switch (block.kind) {
    case "heading":
    case "text":
    case "quote":
      return { ...block, text: clip(block.text, length) };
    case "facts":
      return {
        ...block,
        facts: block.facts.map((fact) => ({
          label: clip(fact.label, length),
          value: clip(fact.value, length),
        })),
      };
    case "item":
      return {
        ...block,
        title: clip(block.title, length),
        lines: clipLines(block.lines),
        smallPrint: clip(block.smallPrint ?? "", length),
        warnings: clipLines(block.warnings ?? []),
      };
    default:
      return block;
  }
}
