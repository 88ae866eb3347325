// A message once every rule has run, word by word: what took each, and what is left.
import { isNegator, wordsOf, type Clause } from "../text/clauses.js";
import type { Message, Span } from "../text/message.js";
import { FILLER } from "../text/vocabulary.js";
import { IDIOMS, type Leftover } from "./small-talk.js";
import { ASKING_WORDS } from "./word-lists.js";

const SHORT_QUOTE_WORDS = 8;
const LONGEST_QUOTE_WORDS = 14;
const OF_THE_ROUTE = /^<(?:place|date|stay)>$/;
/** A quotation does not begin or end with one of these. */
const LOOSE_START =
  /^(?:and|but|or|so|also|plus|then|oh|btw|please|pls|that|which|e|mas|ou|ah|tambem|-)$/;
const LOOSE_END =
  /^(?:and|but|or|so|please|pls|thanks|from|to|on|in|at|for|with|of|the|an?|back|e|mas|ou|de|d[oa]|em|n[oa]|pra|para|pro|com|por|favor|dia|-)$/;

export class Remains {
  readonly message: Message;
  /** For each token, the label that took it, or "" if none did. */
  readonly #labels: string[] = [];
  readonly #firstOfRoute: number;
  readonly #firstHotel: number;
  readonly #idioms = new Set<number>();

  constructor(message: Message) {
    this.message = message;
    for (const index of message.tokens.keys()) {
      const shown = message.isFree(index) ? "" : message.at(index) || this.#labels[index - 1];
      this.#labels.push(shown ?? "");
    }
    this.#firstOfRoute = message.tokens.findIndex((_, index) => this.labelAt(index) === "<place>");
    this.#firstHotel = this.#labels.indexOf("<hotel>");
    const all = wordsOf(message, 0, message.tokens.length);
    let [index, offset] = [0, 0];
    for (const found of all.matchAll(IDIOMS)) {
      for (; offset < found.index; index++) offset += this.wordAt(index).length + 1;
      for (const step of found[0].split(" ").keys()) this.#idioms.add(index + step);
    }
  }

  wordAt(index: number): string {
    return this.message.tokens[index]?.word ?? "";
  }

  /** "" for a word that is free, or that a rule took and could make nothing of. */
  labelAt(index: number): string {
    return this.message.isUnread(index) ? "" : (this.#labels[index] ?? "");
  }

  isOfRoute(index: number): boolean {
    return OF_THE_ROUTE.test(this.labelAt(index));
  }

  /** A rule took it for a date, an amount or the like, and then had no use for it. */
  isUnused(index: number): boolean {
    return this.message.isUnread(index) && /^<(?!skip)/.test(this.#labels[index] ?? "");
  }

  /** Whether it is unread and may matter. */
  isLeft(index: number): boolean {
    if (!this.message.isUnread(index) || this.#idioms.has(index)) return false;
    const word = this.wordAt(index);
    return this.isUnused(index) || !(FILLER.has(word) || ASKING_WORDS.has(word));
  }

  /** A negation that no rule accounted for. Some start with an everyday word, such as "no". */
  isLooseNegator(index: number): boolean {
    const isOpen = this.message.isUnread(index) || this.#isOpenFiller(index);
    return isOpen && !this.#idioms.has(index) && isNegator(this.message, index);
  }

  #isOpenFiller(index: number): boolean {
    const next = this.message.at(index + 1);
    const isOpen = /^(?:no|had|de)$/.test(this.message.at(index)) && !this.message.isExcused(index);
    return (
      isOpen &&
      (/^\p{L}/u.test(next) ||
        (/^[.;]?$/.test(next) && /^<(?:wish|hotel)>$/.test(this.labelAt(index - 1))))
    );
  }

  count(span: Span, test: (index: number) => boolean): number {
    let count = 0;
    for (let index = span.from; index < span.to; index++) if (test(index)) count++;
    return count;
  }

  /** The runs of a clause between the words that rules have read. */
  runsOf(clause: Span, isBreak: (index: number) => boolean = () => false): Span[] {
    const runs: Span[] = [];
    let from = clause.from;
    for (let index = clause.from; index <= clause.to; index++) {
      const isRead = /^<(?:place|date|stay|time|wish|fix)>$/.test(this.labelAt(index));
      if (index < clause.to && !isRead && !isBreak(index)) continue;
      if (index > from) runs.push({ from, to: index });
      from = index + 1;
    }
    return runs;
  }

  leftoverOf(run: Span, clause: Clause): Leftover {
    const [words, unread]: [string[], string[]] = [[], []];
    for (let index = run.from; index < run.to; index++) {
      const word = this.wordAt(index);
      if (this.#idioms.has(index)) continue;
      words.push(word === "no" && this.message.isPortuguese ? "em" : word);
      if (this.isLeft(index) || (this.isLooseNegator(index) && word !== "never")) unread.push(word);
    }
    const ahead = { from: run.to, to: Math.min(clause.to, run.to + 3) };
    const leadsIn = this.count(ahead, (index) => this.labelAt(index) === "<place>") > 0;
    const isPreamble = clause.to <= this.#firstOfRoute;
    return {
      words: words.join(" "),
      unread,
      isAfterHotel: this.#firstHotel >= 0 && this.#firstHotel < run.from,
      position: leadsIn ? "lead" : isPreamble ? "preamble" : "other",
    };
  }

  /** A few words, as they were typed. A long run is cut down to those around `core`. */
  quote(run: Span, core: Span = run): string {
    let { from, to } = run;
    while (from < core.from && to - from > LONGEST_QUOTE_WORDS && core.from - from > 5) from++;
    to = Math.min(to, Math.max(from + LONGEST_QUOTE_WORDS, core === run ? 0 : core.to));
    // A long one also loses the words that only ask: "I am looking for a".
    const isSpare = (index: number): boolean =>
      to - from > SHORT_QUOTE_WORDS &&
      !this.isLeft(index) &&
      !isNegator(this.message, index) &&
      this.labelAt(index) !== "<skip>" &&
      (core === run || index < core.from || index >= core.to);
    while (isSpare(from)) from++;
    while (isSpare(to - 1)) to--;
    const isLoose = (index: number, loose: RegExp): boolean =>
      to - from > 1 && loose.test(this.wordAt(index));
    while (isLoose(from, LOOSE_START)) from++;
    while (isLoose(to - 1, LOOSE_END) && (core === run || to > core.to)) to--;
    return this.message.said({ from, to });
  }
}
