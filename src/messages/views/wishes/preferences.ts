// Someone's lasting preferences, each with a button to forget it.
import { digestOf } from "../../../audit/digest.js";
import type { Wish } from "../../../travel/wishes.js";
import { MAX_LASTING_WISHES } from "../../../trip/wishes/lasting.js";
import type { Formatter } from "../../formatter.js";
import type { Block, View } from "../../view.js";
import { button, foot, present, text } from "../blocks.js";
import { phraseOf } from "./phrase.js";

/** Names a wish in a button, which may be pressed after the list has changed. */
export function idOf(wish: Wish): string {
  return digestOf(wish).slice(0, 8);
}

export function preferencesView(
  wishes: Wish[],
  news: "saved" | "full" | undefined,
  format: Formatter,
): View {
  const words = format.wishes.profile;
  const summary = present(
    news === "saved" && words.saved,
    news === "full" && words.full(MAX_LASTING_WISHES),
    wishes.length > 0 ? words.intro : words.none,
  ).join(" ");
  const items = wishes.map((wish): Block => ({
    kind: "item",
    title: phraseOf(wish, { words: (typed) => typed ?? "" }, format),
    lines: [],
    button: button(words.forget, { do: "forget", wish: idOf(wish) }),
  }));
  return { summary, blocks: [text(summary), ...items, foot(format)] };
}
