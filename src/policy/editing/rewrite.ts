// Makes a policy's text say something else, by cutting and adding only what differs. Printing the
// library's document again would respace and refold lines that nobody touched.
import { diffArrays } from "diff";
import { isCollection, isMap, isSeq, type Pair, type YAMLMap, type YAMLSeq } from "yaml";
import { Mistake } from "../schema/mistakes.js";
import { readPlain } from "../schema/read-yaml.js";
import { isKeyed, isList, isSame, keyed, valueAt, withChange, without } from "./plain.js";
import type { Change, Keyed } from "./plain.js";
import { isMerge, Source } from "./source.js";
import { block, blockPair, inline, inlinePair } from "./write-yaml.js";

type Splice = { from: number; to: number; text: string };

const MOST_PASSES = 30;

/** Which old item of a list each new one continues: an equal one, else the same case, else any. */
const LIKENESSES: ((a: unknown, b: unknown) => boolean)[] = [
  isSame,
  (a, b) => isKeyed(a) && isKeyed(b) && isSame(without(a, "limit"), without(b, "limit")),
  () => true,
];

/** For each wanted item, the index of the old one that it continues, or null. */
function align(old: unknown[], wanted: unknown[], level = 0, first = 0): (number | null)[] {
  const comparator = LIKENESSES[level];
  if (!comparator || old.length === 0) return wanted.map(() => null);
  const found: (number | null)[] = [];
  let [passed, added, matched] = [0, 0, 0];
  const alignTheRest = (): void => {
    const news = wanted.slice(found.length, found.length + added);
    found.push(...align(old.slice(matched, passed), news, level + 1, first + matched));
    added = 0;
  };
  for (const run of diffArrays(old, wanted, { comparator })) {
    if (run.added) added += run.count;
    else if (run.removed) passed += run.count;
    else {
      alignTheRest();
      for (let item = 0; item < run.count; item++) found.push(first + passed++);
      matched = passed;
    }
  }
  alignTheRest();
  return found;
}

function insertion(at: number, text: string): Splice {
  return { from: at, to: at, text };
}

/** `pair` is the key of a block that the node stands under, if it does. */
function replacement(source: Source, node: unknown, wanted: unknown, pair?: Pair): Splice {
  const [from, to] = [source.start(node), source.end(node)];
  const lines = pair && block(source.keyOf(pair), wanted, source.column(source.start(pair)));
  if (!pair || !(lines || (isCollection(node) && !node.flow)))
    return { from, to, text: inline(wanted) };
  const afterColon = source.text.indexOf(":", source.end(pair.key)) + 1;
  const comment = source.text.slice(to, source.lineEnd(to));
  const text = lines ? comment + lines : ` ${inline(wanted)}${comment}`;
  return { from: afterColon, to: source.lineEnd(to), text };
}

/** `starts` are where the items begin: in a block list, at their dashes. */
function removal(source: Source, node: YAMLMap | YAMLSeq, starts: number[], index: number): Splice {
  const { text } = source;
  const [from = 0, next] = starts.slice(index);
  const to = source.end(node.items[index]);
  const [top, bottom] = [source.lineStart(from), source.lineEnd(to)];
  if (!node.flow && text.slice(top, from).trim() === "" && top > 0) {
    const isGapAbove = text[top - 2] === "\n";
    const isGapBelow = (text[bottom + 1] ?? "\n") === "\n";
    if (isGapAbove && isGapBelow) return { from: top - 2, to: bottom, text: "" };
    const takesGap =
      index === 0 && isGapBelow && !text.slice(source.lineStart(top - 1), top).includes("#");
    return { from: top - 1, to: takesGap ? bottom + 1 : bottom, text: "" };
  }
  if (next !== undefined) {
    // Comments that follow it stay, so then only its comma goes with it.
    const gap = text.slice(to, next);
    return {
      from,
      to: gap.includes("#") ? to + (/^ *,/.exec(gap)?.[0].length ?? 0) : next,
      text: "",
    };
  }
  const previous = source.end(node.items[index - 1]);
  return { from: text.slice(previous, from).includes("#") ? from : previous, to, text: "" };
}

function inMap(source: Source, node: YAMLMap, wanted: Keyed): Splice[] {
  const pairs = node.items;
  const own = new Map(pairs.filter((it) => !isMerge(it)).map((it) => [source.keyOf(it), it]));
  const inherited = source.inherited(pairs);
  // One key cannot be taken out of what `<<` brings, so then all the others are written out.
  const keepsMerge = Object.keys(inherited).every((key) => Object.hasOwn(wanted, key));
  const column = source.column(source.start(pairs[0]));
  const lastTop = source.lineStart(source.start(pairs.at(-1)));
  const isSpaced =
    pairs.length > 1 &&
    /\n\n( *#.*\n)*$/.test(source.text.slice(Math.max(0, lastTop - 2000), lastTop));
  const [inner, added]: [Splice[], Splice[]] = [[], []];
  let previous = pairs.at(-1);
  for (const [key, value] of Object.entries(wanted)) {
    const pair = own.get(key);
    if (pair) {
      inner.push(...splicesFor(source, pair.value, value, node.flow ? undefined : pair));
      previous = pair;
    } else if (!keepsMerge || !isSame(valueAt(inherited, [key]), value)) {
      const end = source.end(previous);
      const lines = (isSpaced ? "\n" : "") + blockPair(key, value, column);
      added.push(
        node.flow
          ? insertion(end, `, ${inlinePair(key, value)}`)
          : insertion(source.lineEnd(end), lines),
      );
    }
  }
  // Removals wait for the next pass, so that a map is never left empty.
  if (added.length > 0) return [...inner, ...added];
  const starts = pairs.map((pair) => source.start(pair));
  const removed = pairs.flatMap((pair, index) => {
    const stays = isMerge(pair) ? keepsMerge : Object.hasOwn(wanted, source.keyOf(pair));
    return stays ? [] : removal(source, node, starts, index);
  });
  return [...inner, ...removed];
}

function inList(source: Source, node: YAMLSeq, wanted: unknown[]): Splice[] {
  const { items, srcToken } = node;
  const old = items.map((item) => source.plain(item));
  const starts =
    srcToken?.type === "block-seq"
      ? srcToken.items.flatMap(
          ({ start }) => start.find(({ type }) => type === "seq-item-ind")?.offset ?? [],
        )
      : items.map((item) => source.start(item));
  const [first = 0] = starts;
  const indent = " ".repeat(source.column(first));
  /** An item that only moves takes its comment along. */
  const lineOf = (value: unknown): string => {
    const twin = old.findIndex((it) => isSame(it, value));
    if (twin === -1) return `${indent}- ${inline(value)}`;
    return indent + source.text.slice(starts[twin], source.lineEnd(source.end(items[twin])));
  };
  const addition = (value: unknown, previous: unknown): Splice => {
    if (previous !== undefined) {
      const end = source.end(previous);
      if (node.flow) return insertion(end, `, ${inline(value)}`);
      return insertion(source.lineEnd(end), `\n${lineOf(value)}`);
    }
    if (node.flow) return insertion(first, `${inline(value)}, `);
    let top = source.lineStart(first);
    while (/^ *#/.test(source.text.slice(source.lineStart(top - 1), top)))
      top = source.lineStart(top - 1);
    return insertion(top, `${lineOf(value)}\n`);
  };
  const continued = align(old, wanted);
  const [inner, added]: [Splice[], Splice[]] = [[], []];
  let previous: unknown;
  for (const [index, value] of wanted.entries()) {
    const item = items[continued[index] ?? -1];
    if (item === undefined) added.push(addition(value, previous));
    else inner.push(...splicesFor(source, (previous = item), value));
  }
  if (added.length > 0) return [...inner, ...added];
  const removed = items.flatMap((_, index) =>
    continued.includes(index) ? [] : removal(source, node, starts, index),
  );
  return [...inner, ...removed];
}

function splicesFor(source: Source, node: unknown, wanted: unknown, pair?: Pair): Splice[] {
  if (isSame(source.plain(node), wanted)) return [];
  // In [limit: 5] there is a map with no braces, to which nothing can be added.
  const isOpen =
    isCollection(node) &&
    node.items.length > 0 &&
    (!node.flow || /[[{]/.test(source.text.charAt(source.start(node))));
  if (isOpen && isMap(node) && Object.keys(keyed(wanted)).length > 0)
    return inMap(source, node, keyed(wanted));
  if (isOpen && isSeq(node) && isList(wanted) && wanted.length > 0)
    return inList(source, node, wanted);
  return [replacement(source, node, wanted, pair)];
}

function spliced(text: string, splices: Splice[]): string {
  let [result, done] = ["", 0];
  for (const splice of splices.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    // The next pass finds it again.
    if (splice.from < done) continue;
    result += text.slice(done, splice.from) + splice.text;
    done = splice.to;
  }
  return result + text.slice(done);
}

/** The policy's values. It throws where the text is not YAML that a policy may be. */
export function plainOf(yaml: string): unknown {
  const read = readPlain(yaml);
  if (!Array.isArray(read)) return read.value;
  throw new Mistake(`Mend line ${read[0]?.line} of the YAML first. ${read[0]?.message}`);
}

/**
 * An edit under an anchor also alters its aliases. The next pass sees that they differ from what
 * is wanted, and writes their old value out.
 */
export function rewrite(yaml: string, wanted: unknown): string {
  if (isSame(plainOf(yaml), wanted)) return yaml;
  let text = yaml.replace(/\r\n?/g, "\n");
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const source = new Source(text);
    const splices = splicesFor(source, source.root, wanted);
    if (splices.length === 0) break;
    text = spliced(text, splices);
  }
  const read = readPlain(text);
  if (Array.isArray(read) || !isSame(read.value, wanted))
    throw new Mistake("This edit cannot be written into the policy's text. Make it in the YAML.");
  return yaml.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
}

export function withChanges(yaml: string, changes: Change[]): string {
  return rewrite(yaml, changes.reduce(withChange, plainOf(yaml)));
}
