// From the text of a policy file to its checked shape, and from a mistake back to its line.
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import type { Document, Node, YAMLError } from "yaml";
import { Mistake, type Path } from "./mistakes.js";
import { policySchema, type PolicyText } from "./schema.js";
import { shapeMistakes } from "./shape-mistakes.js";

export const MAX_POLICY_BYTES = 256 * 1024;
const MAX_VALUES = 100_000;
const MAX_DEPTH = 40;
const MAX_ALIASES = 1000;
const MAX_PROBLEMS = 100;
const STARTS_WITH_TAG = `A value that starts with "!" needs quotes around it.`;

export type Problem = { line: number; message: string; path?: Path };

type PlainFile = {
  /** The same on any system, however the file was saved. */
  yaml: string;
  /** As it is written, whatever its shape. */
  value: unknown;
  locate: (mistake: Mistake) => Problem;
};
export type PolicyFile = PlainFile & { text: PolicyText };

function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step))
      : undefined;
    const marker = isSeq(node) ? node.items[Number(step)] : pair?.key;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = pair ? pair.value : marker;
  }
  return offset;
}

function syntaxMessage({ code, message }: YAMLError): string {
  switch (code) {
    case "TAB_AS_INDENT":
      return "YAML is indented with spaces. Replace the tab.";
    case "MULTIPLE_DOCS":
      return `A policy is one YAML document. Remove this "---".`;
    case "TAG_RESOLVE_FAILED":
      return STARTS_WITH_TAG;
    case "BLOCK_AS_IMPLICIT_KEY":
      return `${message}. Check the indentation, and put quotes around a value that holds ": ".`;
    case "RESOURCE_EXHAUSTION":
      return "The policy is nested too deeply.";
    default:
      return `This is not valid YAML: ${message}.`;
  }
}

/** Counts values as if aliases were written out, and stops at the first one too many. */
function isTooLarge(value: unknown, budget = { values: MAX_VALUES }, depth = 0): boolean {
  if (--budget.values < 0 || depth > MAX_DEPTH) return true;
  if (typeof value !== "object" || value === null) return false;
  return Object.values(value).some((inner) => isTooLarge(inner, budget, depth + 1));
}

/** Finds valid YAML that does not mean what its writer thinks it does. */
function inspect(document: Document): { offset: number; message: string } | null {
  let found: ReturnType<typeof inspect> = null;
  const stop = ({ range }: Node, message: string): symbol => {
    found = { offset: range?.[0] ?? 0, message };
    return visit.BREAK;
  };
  const anchors = new Set<string | undefined>();
  let aliases = 0;
  visit(document, (_, node) => {
    if (isAlias(node)) {
      if (!anchors.has(node.source)) return stop(node, `There is no &${node.source} above this.`);
      return ++aliases > MAX_ALIASES
        ? stop(node, `A policy has ${MAX_ALIASES} aliases at most.`)
        : undefined;
    }
    if (!isNode(node)) return undefined;
    anchors.add(node.anchor);
    // "! hotel.breakfast" would lose its "not".
    if (node.tag === "!") return stop(node, STARTS_WITH_TAG);
    // The amount 1.200 would become 1.2, and the cost centre 0410 would become 410.
    if (isScalar(node) && typeof node.value === "number" && String(node.value) !== node.source) {
      node.value = node.source;
    }
    // The library's own search for repeated keys takes quadratic time.
    const keys = new Set<string | undefined>();
    for (const { key } of isMap(node) ? node.items : []) {
      if (!isScalar(key) || key.source === "__proto__")
        return stop(node, "A key must be a plain name.");
      if (keys.has(key.source))
        return stop(key, "This key is already used above. Remove one, or rename it.");
      keys.add(key.source);
    }
    return undefined;
  });
  return found;
}

function plainValue(document: Document): unknown {
  const tooLarge = new Mistake(
    `The policy is nested too deeply, or its aliases (*name) expand to more than ` +
      `${MAX_VALUES.toLocaleString("en")} values. Write the rules out with fewer aliases.`,
  );
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (error) {
    const message = error instanceof Error ? error.message : "";
    throw /merge/i.test(message) ? new Mistake(`${message}.`) : tooLarge;
  }
  if (isTooLarge(value)) throw tooLarge;
  if (value === null) throw new Mistake("The file is empty. A policy needs a name and a currency.");
  return value;
}

export function readPlain(saved: string): PlainFile | Problem[] {
  // Text that was pasted from a web page or a word processor brings no-break spaces with it.
  const source = saved
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00a0", " ");
  if (Buffer.byteLength(source) > MAX_POLICY_BYTES) {
    const size = `${MAX_POLICY_BYTES / 1024} KB`;
    return [{ line: 1, message: `A policy is at most ${size}. Move long lists to a table.` }];
  }
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  const document = parseDocument(source, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    uniqueKeys: false,
  });
  const locate = ({ path, message }: Mistake): Problem => ({
    line: lineAt(offsetOf(document, path)),
    message,
    path,
  });
  // Later syntax errors are mostly caused by the first.
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) return [{ line: lineAt(fault.pos[0]), message: syntaxMessage(fault) }];

  let value: unknown;
  try {
    const slip = inspect(document);
    if (slip) return [{ line: lineAt(slip.offset), message: slip.message }];
    value = plainValue(document);
  } catch (error) {
    if (error instanceof Mistake) return [locate(error)];
    if (error instanceof RangeError) return [{ line: 1, message: "This is nested too deeply." }];
    throw error;
  }
  return { yaml: source, value, locate };
}

export function readYaml(saved: string): PolicyFile | Problem[] {
  const file = readPlain(saved);
  if (Array.isArray(file)) return file;
  const parsed = policySchema.safeParse(file.value);
  if (parsed.success) return { ...file, text: parsed.data };
  return shapeMistakes(policySchema, file.value).slice(0, MAX_PROBLEMS).map(file.locate);
}
