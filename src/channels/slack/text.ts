// Slack's markup: keeping it out of what we send, and taking it out of what we receive.
import type { types } from "@slack/bolt";
import { clip, isBlank } from "../../messages/fitting.js";

export type Text = types.PlainTextElement | types.MrkdwnElement;

const MARKUP = /[*_~`<>]|:[\w+'-]+:|@(?:here|channel|everyone)|:\/\/|www\./iu;
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

/** Slack refuses an empty string. */
export function plain(text: string, limit: number): types.PlainTextElement {
  return { type: "plain_text", text: isBlank(text) ? "–" : clip(text, limit), emoji: false };
}

/** Marks up words for mrkdwn, or leaves them as they are for plain text. */
export type Marks = Record<"bold" | "tag" | "quote", (words: string) => string>;

const MRKDWN: Marks = {
  bold: (words) => eachLine(words, (line) => `*${line}*`),
  tag: (words) => eachLine(words, (line) => `\`${line}\``),
  quote: (words) => words.replace(/^/gmu, "> "),
};

const NO_MARKS: Marks = {
  bold: (words) => words,
  tag: (words) => `(${words})`,
  quote: (words) => `“${words}”`,
};

/**
 * mrkdwn has no escape for `*`, `_` or `:smile:`. So words are styled only when nothing in them
 * could be read as markup, and otherwise go out untouched as plain text.
 */
export function styled(compose: (marks: Marks) => string, limit: number): Text {
  const words = compose(NO_MARKS);
  const marked = escaped(compose(MRKDWN));
  const safe = !MARKUP.test(words) && !isBlank(words) && marked.length <= limit;
  return safe ? { type: "mrkdwn", text: marked, verbatim: true } : plain(words, limit);
}

/** A message's top-level `text`, which has no plain form. A word joiner breaks an emoji code. */
export function notificationText(text: string): string {
  return escaped(clip(text, 600)).replace(/:(?=[\w+'-]+:)/gu, ":\u2060");
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** What the person typed, without the mention that addressed it to us. */
export function typedText(text: string, botUserId: string): string {
  return text
    .replace(/<([^<>|]+)(?:\|([^<>]*))?>/gu, (whole, target: string, label?: string) => {
      if (target === `@${botUserId}`) return "";
      if (/^[@#]/u.test(target)) return label ? `${target.charAt(0)}${label}` : target;
      if (target.startsWith("!")) return label ?? `@${target.slice(1)}`;
      if (/^(?:mailto|tel):/u.test(target)) return label ?? target.replace(/^\w+:/u, "");
      if (!target.includes("://")) return whole;
      if (!label) return target;
      return target.endsWith(label) ? label : `${label} (${target})`;
    })
    .replace(/&(?:amp|lt|gt);/gu, (entity) => ENTITIES[entity] ?? entity)
    .trim();
}

/** The people who are mentioned, each with the words that `typedText` leaves for them. */
export function mentionsIn(text: string, botUserId: string): { words: string; userId: string }[] {
  return [...new Set(text.match(/<@\w+(?:\|[^<>]*)?>/gu))]
    .map((mention) => ({
      words: typedText(mention, botUserId),
      userId: mention.slice(2, mention.search(/[|>]/u)),
    }))
    .filter(({ userId }) => userId !== botUserId);
}

/** mrkdwn formatting does not span a line break, and fails with a space at either end. */
function eachLine(words: string, mark: (line: string) => string): string {
  return words
    .split("\n")
    .map((line) => (isBlank(line) ? "" : mark(line.trim())))
    .join("\n");
}
