// A message being read. Each rule takes the words that it accounts for; later rules see only a
// label such as "<date>" in their place, and whatever nobody takes is reported as unread.
import { languageOf, type Language } from "../../../travel/language.js";
import { ending, starting } from "./patterns.js";
import { meantAt, respelt } from "./spelling.js";
import { tokensOf, withoutMarkup, type Token } from "./tokens.js";
import { FILLER, languageOfWords } from "./vocabulary.js";

/** Token positions; `to` is exclusive. */
export type Span = { from: number; to: number };
export type Match = Span & { groups: Record<string, string | undefined> };
export type Label =
  "date" | "time" | "place" | "stay" | "hotel" | "person" | "fix" | "wish" | "skip";

const LOOK_AROUND = 9;
const NEGATION = ending`(?:not|dont|doesnt|cant|cannot|wont|never|avoid|avoiding|except|without|
  hate|
  (?:anything|anyone|anywhere|any day) but|instead of|rather than|other than|no need (?:for|to)|
  nao|n(?= eh| quero| posso| vou)|nunca|sem|menos|exceto|evitar|evite|nada de|em vez|ao inves|
  no lugar)
  (?: (?:want|need|like|do|be|fly|flying|go|going|leave|leaving|travel|book|put|use|make|it|me|to|
  from|out|of|a|an|any|the|in|on|with|quero|precisa|preciso|posso|pode|vou|ser|eh|voar|ir|sair|de|
  da|
  do|na|no|em|o|um|uma|pela|pra|para|pro|mais)){0,4}`;

const SECOND_THOUGHT = starting`instead(?! of)|
  (?:is|would be|works|eh|seria|fica) (?:better|<fix>|melhor)|, <fix>(?= \.|$)`;

export class Message {
  readonly tokens: Token[];
  /** The language that it is clearly in. */
  readonly language: Language | null;
  /** Settles words that both languages have, such as "no" and "out". */
  readonly isPortuguese: boolean;
  /** False when it is all in capitals, which then say nothing about a word. */
  readonly hasLowerCase: boolean;
  readonly #text: string;
  readonly #shown: string[];
  readonly #doubted = new Set<number>();
  readonly #excused = new Set<number>();
  #joined: { text: string; tokenAt: Map<number, number> } | null = null;

  constructor(text: string, locale: string) {
    this.#text = withoutMarkup(text);
    this.tokens = tokensOf(this.#text);
    const typed = this.tokens.map((token) => token.word);
    for (const [index, token] of this.tokens.entries())
      token.word = meantAt(typed, index) ?? respelt(token.word);
    this.#shown = this.tokens.map((token) => token.word);
    const { clear, likely } = languageOfWords(this.#shown);
    this.language = clear;
    this.isPortuguese = (likely ?? languageOf(locale)) === "pt-BR";
    this.hasLowerCase = /\p{Ll}/u.test(this.#text);
  }

  /** The word or label at a position; "" past either end and inside a taken span. */
  at(index: number): string {
    return this.#shown[index] ?? "";
  }

  isFree(index: number): boolean {
    return this.at(index) === this.tokens[index]?.word;
  }

  isCapitalised(index: number): boolean {
    return this.hasLowerCase && /^\p{Lu}/u.test(this.tokens[index]?.raw ?? "");
  }

  isInCapitals(index: number): boolean {
    return /^[A-Z.]+$/.test(this.tokens[index]?.raw ?? "");
  }

  between(from: number, to: number): string {
    let text = "";
    for (let index = Math.max(0, from); index < Math.min(to, this.#shown.length); index++) {
      const word = this.at(index);
      if (word !== "") text += text === "" ? word : ` ${word}`;
    }
    return text;
  }

  before(index: number): string {
    return this.between(index - LOOK_AROUND, index);
  }

  after(index: number): string {
    return this.between(index, index + LOOK_AROUND);
  }

  get words(): string {
    return this.#join().text;
  }

  /** The traveller's own words. */
  said({ from, to }: Span): string {
    const last = this.tokens[to - 1];
    return last ? this.#text.slice(this.tokens[from]?.start, last.start + last.raw.length) : "";
  }

  mark({ from, to }: Span, label: Label): void {
    this.#shown.fill("", from, to)[from] = `<${label}>`;
    this.#joined = null;
  }

  /** Where the words that a label stands for end. */
  endOfLabel(from: number): number {
    let to = from + 1;
    while (to < this.#shown.length && this.#shown[to] === "") to++;
    return to;
  }

  /** Takes each match of a `phrase`, unless `read` returns false. Says whether it took any. */
  take(pattern: RegExp, label: Label, read?: (match: Match) => boolean | void): boolean {
    const { text, tokenAt } = this.#join();
    // Most rules match nothing, and `matchAll` would first copy the pattern.
    if (text.search(pattern) < 0) return false;
    let tookAny = false;
    for (const found of text.matchAll(pattern)) {
      const from = tokenAt.get(found.index) ?? 0;
      const to = tokenAt.get(found.index + found[0].length + 1) ?? this.tokens.length;
      if (read?.({ from, to, groups: found.groups ?? {} }) === false) continue;
      this.mark({ from, to }, label);
      tookAny = true;
    }
    return tookAny;
  }

  /** Returns a function that undoes whatever the rules do from now on. */
  checkpoint(): () => void {
    const shown = [...this.#shown];
    const marks = [this.#doubted, this.#excused].map((set) => [set, [...set]] as const);
    return () => {
      this.#shown.splice(0, shown.length, ...shown);
      this.#joined = null;
      for (const [set, indexes] of marks) {
        set.clear();
        for (const index of indexes) set.add(index);
      }
    };
  }

  isCorrectedBetween(from: number, to: number): boolean {
    return this.#shown.slice(from, to).includes("<fix>");
  }

  /** Whether what ends here is offered in place of something earlier: "Austin instead". */
  isSecondThought(end: number): boolean {
    return SECOND_THOUGHT.test(this.after(end));
  }

  /** Whether a negation precedes this position. If so, its words are counted as read. */
  isNegated(index: number): boolean {
    if (!this.isPortuguese && this.at(index - 1) === "no") return true;
    const negation = NEGATION.exec(this.before(index))?.[0];
    if (negation) this.excuse({ from: index - negation.trim().split(" ").length, to: index });
    return negation !== undefined;
  }

  /** Reports words as unread although a rule took them, because nothing could be made of them. */
  doubt({ from, to }: Span): void {
    for (let index = from; index < to; index++) this.#doubted.add(index);
  }

  /** Counts words as read, and leaves them for other rules to see. */
  excuse({ from, to }: Span): void {
    for (let index = from; index < to; index++) this.#excused.add(index);
  }

  isExcused(index: number): boolean {
    return this.#excused.has(index);
  }

  isUnread(index: number): boolean {
    const word = this.tokens[index]?.word ?? "";
    return (
      /[\p{L}\d@]/u.test(word) &&
      (this.#doubted.has(index) ||
        (this.isFree(index) && !FILLER.has(word) && !this.#excused.has(index)))
    );
  }

  unread(): string[] {
    const words = this.tokens.filter((_, index) => this.isUnread(index));
    return [...new Set(words.map((token) => token.raw))];
  }

  #join(): { text: string; tokenAt: Map<number, number> } {
    if (this.#joined) return this.#joined;
    const tokenAt = new Map<number, number>();
    let offset = 0;
    for (const [index, word] of this.#shown.entries()) {
      if (word === "") continue;
      tokenAt.set(offset, index);
      offset += word.length + 1;
    }
    return (this.#joined = { text: this.between(0, this.#shown.length), tokenAt });
  }
}
