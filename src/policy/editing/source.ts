// Where each value stands in a policy's text.
import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  parseDocument,
  stringify,
  type Pair,
} from "yaml";
import type { Path } from "../schema/mistakes.js";
import { keyed, valueAt } from "./plain.js";

/** The value of an alias whose anchor an edit has removed. It equals nothing. */
const LOST = Symbol("lost");

export function isMerge({ key }: Pair): boolean {
  return isScalar(key) && typeof key.value === "symbol";
}

export class Source {
  readonly root: unknown;
  readonly #values = new Map<unknown, unknown>();
  readonly #anchors = new Map<string, unknown>();

  constructor(readonly text: string) {
    const options = { merge: true, uniqueKeys: false, keepSourceTokens: true };
    // A no-break space is read as a space, and is as long as one.
    this.root = parseDocument(text.replaceAll("\u00a0", " "), options).contents;
    this.#read(this.root);
  }

  #read(node: unknown): unknown {
    let value: unknown = null;
    if (isAlias(node)) value = this.#anchors.get(node.source) ?? LOST;
    else if (isSeq(node)) value = node.items.map((item) => this.#read(item));
    else if (isScalar(node)) {
      const isRespelt = typeof node.value === "number" && String(node.value) !== node.source;
      value = isRespelt ? node.source : node.value;
    } else if (isMap(node)) {
      const own = node.items.flatMap((pair) => {
        const entry = [String(this.#read(pair.key)), this.#read(pair.value)] as const;
        return isMerge(pair) ? [] : [entry];
      });
      value = { ...this.inherited(node.items), ...Object.fromEntries(own) };
    }
    if (isNode(node) && node.anchor) this.#anchors.set(node.anchor, value);
    this.#values.set(node, value);
    return value;
  }

  plain(node: unknown): unknown {
    return this.#values.get(node);
  }

  keyOf({ key }: Pair): string {
    return String(this.plain(key));
  }

  /** What `<<` brings into a map. A lost anchor brings a key that no policy wants. */
  inherited(pairs: Pair[]): Record<string, unknown> {
    const merged = pairs.filter(isMerge).flatMap(({ value }) => this.plain(value));
    const maps = merged.map((map) => (map === LOST ? { "<<": LOST } : keyed(map)));
    return Object.fromEntries(maps.toReversed().flatMap((map) => Object.entries(map)));
  }

  start(item: unknown): number {
    const node = isPair(item) ? item.key : item;
    return (isNode(node) && node.range?.[0]) || 0;
  }

  /** The library's own range takes in the comments and blank lines after a block. */
  end(item: unknown): number {
    if (isPair(item)) return this.end(item.value ?? item.key);
    if (isCollection(item) && !item.flow) return this.end(item.items.at(-1));
    let end = (isNode(item) && item.range?.[1]) || 0;
    while (/\s/.test(this.text.charAt(end - 1))) end--;
    return end;
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf("\n", offset - 1) + 1;
  }

  lineEnd(offset: number): number {
    const end = this.text.indexOf("\n", offset);
    return end === -1 ? this.text.length : end;
  }

  column(offset: number): number {
    return this.text.slice(this.lineStart(offset), offset).replace("\uFEFF", "").length;
  }

  /** A key and its value as the policy writes them, and the line that they start on. */
  excerpt(path: Path): { text: string; line: number } {
    let [node, line] = [this.root, 1];
    let text: string | null = null;
    for (const step of path) {
      const pair = isMap(node) ? node.items.find((it) => this.keyOf(it) === step) : undefined;
      text = null;
      if (!pair) break;
      const [start, end] = [this.start(pair), this.end(pair)];
      line = this.text.slice(0, start).split("\n").length;
      text = this.text
        .slice(start, isMap(node) && node.flow ? end : this.lineEnd(end))
        .replaceAll(`\n${" ".repeat(this.column(start))}`, "\n");
      node = pair.value;
    }
    // It comes through an alias, so it is written out.
    text ??= stringify({ [String(path.at(-1))]: valueAt(this.plain(this.root), path) }).trim();
    return { text, line };
  }
}
