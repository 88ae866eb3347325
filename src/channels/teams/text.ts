// Teams' markup: keeping it out of what we send, and taking it out of what we receive.
import { clip, isBlank } from "../../messages/fitting.js";

export type Element = { type: string } & Record<string, unknown>;

export type TextStyle = {
  weight?: "Bolder";
  size?: "Small" | "Medium" | "Large";
  color?: "Accent" | "Attention";
  isSubtle?: true;
  italic?: true;
};

const LOOK_ALIKES: Record<string, string> = { "*": "∗", "`": "ˋ", "~": "∼", "<": "‹", ">": "›" };
const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  nbsp: " ",
};
const BREAKING_TAG = /<(?:br|\/p|\/div|\/li)\s*\/?>/giu;
// Only the tags that Teams writes: "fares <500" and "<LHR>" are someone's words.
const TAG =
  /<\/?(?:a|at|attachment|b|blockquote|code|div|em|emoji|h[1-6]|i|img|li|ol|p|pre|s|span|strong|u|ul)(?:\s[^<>]*)?\/?>/giu;

/** A TextRun ignores Markdown but still expands `{{DATE(…)}}`, so text is split between two braces. */
export function runs(text: string, style: TextStyle = {}): Element[] {
  return text.split(/(?<=\{)(?=\{)/u).map((piece) => ({ type: "TextRun", text: piece, ...style }));
}

/** One block a line, because clients disagree about line breaks inside a run. */
export function paragraph(text: string, style: TextStyle = {}, spacing = "Default"): Element[] {
  const lines = text.split(/\r?\n/u);
  return lines
    .flatMap((line, index) => {
      const afterGap = isBlank(lines[index - 1] ?? "");
      return isBlank(line) ? [] : [{ line, gap: afterGap ? "Small" : "None" }];
    })
    .map(({ line, gap }, index) => ({
      ...drawLine(line, style),
      spacing: index === 0 ? spacing : gap,
    }));
}

/**
 * A run is cut off at the card's edge in the middle of a long word, such as an audit chain's hash.
 * A TextBlock wraps it but reads Markdown, so it gets only a line that cannot hold any.
 */
function drawLine(line: string, style: TextStyle): Element {
  // It has no italics either.
  return /\S{40}/u.test(line) && /^[a-z\d :·]+$/iu.test(line) && !style.italic
    ? { type: "TextBlock", text: line, wrap: true, ...style }
    : { type: "RichTextBlock", inlines: runs(line, style) };
}

/** For labels, titles and notifications, which cannot hold runs and may be read as markup. */
export function defused(text: string, limit: number): string {
  const inert = text
    .replace(/[*`~<>]/gu, (mark) => LOOK_ALIKES[mark] ?? mark)
    .replace(/(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "ˍ")
    .replace(/\](?=\()|\{(?=\{)/gu, "$&\u2060");
  return clip(inert, limit);
}

/**
 * The Reply button leaves a `<quoted/>` tag, or a blockquote that holds the earlier message's words.
 * Any other blockquote is the person's own formatting.
 */
export function withoutQuotes(text: string): { markup: string; quotedIds: string[] } {
  const quotedIds: string[] = [];
  let markup = "";
  let depth = 0;
  for (const piece of text.split(/(<\/?(?:blockquote|quoted)\b[^<>]*>)/iu)) {
    const opens = /^<blockquote\b/iu.test(piece);
    if (depth > 0) depth += opens ? 1 : /^<\/blockquote/iu.test(piece) ? -1 : 0;
    else if (/^<\/?quoted\b/iu.test(piece) || (opens && /skype\.com\/Reply/iu.test(piece))) {
      const id = /\b(?:messageId|itemid)=["']([^"']*)/iu.exec(piece)?.[1];
      if (id !== undefined) quotedIds.push(id);
      depth = opens ? 1 : 0;
      markup += " ";
    } else markup += piece;
  }
  return { markup, quotedIds };
}

/** Writes each mention as "@Name". Teams can send one name as a mention for each of its words. */
export function markMentions(
  markup: string,
  mentions: { tag: string; userId: string }[],
): { marked: string; names: { words: string; userId: string }[] } {
  const left = [...mentions];
  const names: { words: string; userId: string }[] = [];
  let lastEnd = 0;
  const marked = markup.replace(/<at\b[^<>]*>[^<]*<\/at>/giu, (tag, start: number) => {
    const index = left.findIndex((mention) => mention.tag === tag);
    const [mention] = index < 0 ? [] : left.splice(index, 1);
    if (!mention) return tag;
    const last = names.at(-1);
    const goesOn = last?.userId === mention.userId && !typedText(markup.slice(lastEnd, start), []);
    lastEnd = start + tag.length;
    if (goesOn) last.words += ` ${typedText(tag, [])}`;
    else names.push({ words: `@${typedText(tag, [])}`, userId: mention.userId });
    return goesOn ? tag : `@${tag}`;
  });
  return { marked, names };
}

/** What the person typed, without the mention or the `/trip` that addressed it to us. */
export function typedText(text: string, ourMentions: string[]): string {
  return ourMentions
    .reduce((rest, mention) => rest.replaceAll(mention, ""), text)
    .replace(BREAKING_TAG, "\n")
    .replace(TAG, "")
    .replace(/&(?:#(\d{1,7})|#x([\da-f]{1,6})|(\w+));/giu, decodeEntity)
    .replaceAll("\u00A0", " ")
    .trim()
    .replace(/^\/trip(?:\s+|$)/iu, "");
}

function decodeEntity(whole: string, decimal?: string, hex?: string, name?: string): string {
  if (name !== undefined) return Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] ?? whole) : whole;
  const codePoint = decimal === undefined ? Number.parseInt(hex ?? "", 16) : Number(decimal);
  return codePoint > 0 && codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : whole;
}
