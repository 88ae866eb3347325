// Conditions in CEL, type-checked against the facts when the policy is read.
import { Environment, EvaluationError, ParseError, type ASTNode } from "@marcbachmann/cel-js";
import { minorUnitDigits } from "../../travel/money.js";
import { PART_KINDS } from "../../travel/offers.js";
import { FACTS, type Fact } from "./cel-facts.js";
import { answerOf, type Clause, type Shown } from "./clause.js";
import type { Facts } from "../evaluate/facts.js";
import { Gap } from "../evaluate/gap.js";
import { closest, Mistake, suggestion } from "../schema/mistakes.js";
import type { Question } from "../evaluate/questions.js";
import type { Check, Measure } from "../verdict.js";

export type CelReader = (expression: string, currency: string) => Clause;

/** The facts being judged. CEL runs synchronously, so its variables can all read them from here. */
type Evaluation = { facts: Facts | null; currency: string; gap: Gap | null; lacksPart: boolean };

const LOOPS = new Set(["all", "exists", "exists_one", "map", "filter"]);
const MAX_NESTED_LOOPS = 2;
/** For each operator, what a value must be in order not to break the rule. */
const MUST_BE = new Map<string, Check["mustBe"]>([
  [">", undefined],
  [">=", "under"],
  ["<", "at_least"],
  ["<=", "over"],
]);

/** CEL treats 2 and 2.0 as different types. A policy may write either. */
function withMixedNumbers(environment: Environment): Environment {
  const arithmetic: Record<string, (a: number, b: number) => number> = {
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "/": (a, b) => a / b,
  };
  for (const [sign, apply] of Object.entries(arithmetic)) {
    for (const signature of [`double ${sign} int: double`, `int ${sign} double: double`]) {
      environment.registerOperator(signature, (a, b) => apply(Number(a), Number(b)));
    }
  }
  return environment
    .registerOperator("double == int", (a, b) => Number(a) === Number(b))
    .registerOperator("double in list<int>", (a: number, list: bigint[]) =>
      list.some((b) => Number(b) === a),
    );
}

function isNode(value: unknown): value is ASTNode {
  return typeof value === "object" && value !== null && "op" in value;
}

function childrenOf(node: ASTNode): ASTNode[] {
  const args: unknown[] = [node.args];
  return args.flat(3).filter(isNode);
}

function nodesOf(node: ASTNode): ASTNode[] {
  return [node, ...childrenOf(node).flatMap(nodesOf)];
}

function loopDepth(node: ASTNode): number {
  const own = node.op === "rcall" && LOOPS.has(node.args[0]) ? 1 : 0;
  return own + Math.max(0, ...childrenOf(node).map(loopDepth));
}

/** "hotel.stars", for a node that reads a field of a variable. */
function nameOf(node: ASTNode): string {
  if (node.op !== "." || node.args[0].op !== "id") return "";
  return `${node.args[0].args}.${node.args[1]}`;
}

function checkPattern(node: ASTNode): void {
  const pattern = node.op === "rcall" && node.args[0] === "matches" ? node.args[2][0]?.args : null;
  try {
    if (typeof pattern === "string") RegExp(pattern);
  } catch {
    throw new Mistake("The text in matches() is not a regular expression.");
  }
}

function checkNames(nodes: ASTNode[], known: ReadonlyMap<string, Fact>): void {
  for (const node of nodes) {
    const name = nameOf(node);
    const [root = ""] = name.split(".");
    if ((root === "answers" || Object.hasOwn(FACTS, root)) && !known.has(name)) {
      const siblings = [...known.keys()].filter((other) => other.startsWith(`${root}.`));
      const elsewhere = [...known.keys()].find((other) => other.endsWith(name.slice(root.length)));
      const advice = elsewhere ? ` Did you mean "${elsewhere}"?` : suggestion(name, siblings);
      throw new Mistake(`"${name}" is not a fact.${advice || ` Add it under "questions".`}`);
    }
    if (node.op !== "==" && node.op !== "!=" && node.op !== "in") continue;
    const subject = node.args.map(nameOf).find((side) => known.has(side)) ?? "";
    const values = known.get(subject)?.values;
    const literals = node.args.flatMap((side) => (side.op === "list" ? side.args : [side]));
    for (const { op, args: word } of values ? literals : []) {
      if (op === "value" && typeof word === "string" && !values?.includes(word)) {
        const advice = suggestion(word, values?.filter(Boolean) ?? []);
        throw new Mistake(`${subject} is never "${word}".${advice}`);
      }
    }
  }
}

function measureIn(value: number, unit: Fact["unit"], currency: string): Measure {
  if (unit === "hours") return { kind: "minutes", minutes: Math.round(value * 60) };
  if (unit === "days") return { kind: "days", days: value };
  if (unit !== "money") return { kind: "number", number: Math.round(value * 100) / 100 };
  const amountMinorUnits = Math.round(value * 10 ** minorUnitDigits(currency));
  return { kind: "money", amount: { amountMinorUnits, currency } };
}

/** For "… && hotel.stars > 4": the stars as the actual value, and 4 as the limit. */
function comparisonIn(
  node: ASTNode,
  currency: string,
  known: ReadonlyMap<string, Fact>,
): Clause["shown"] {
  if (node.op === "&&") {
    return (
      comparisonIn(node.args[1], currency, known) ?? comparisonIn(node.args[0], currency, known)
    );
  }
  const [left, right] = childrenOf(node);
  const fact = left && known.get(nameOf(left));
  if (!MUST_BE.has(node.op) || !fact?.subject || right?.op !== "value") return undefined;
  const { subject, unit } = fact;
  const limit = measureIn(Number(right.args), unit, currency);
  return (facts): Shown | null => {
    const value = fact.read(facts, currency);
    if (typeof value !== "number" || !Number.isFinite(value)) return null;
    const actual = measureIn(value, unit, currency);
    return { measures: subject, actual, limit, mustBe: MUST_BE.get(node.op) };
  };
}

function variableFor(root: string, facts: Record<string, Fact>, now: Evaluation) {
  // oxlint-disable-next-line no-extraneous-class -- CEL tells types apart by their constructors.
  class Variable {}
  for (const [name, fact] of Object.entries(facts)) {
    const unknown = new Gap("fact", `${root}.${name}`);
    Object.defineProperty(Variable.prototype, name, {
      get() {
        const value = now.facts && fact.read(now.facts, now.currency);
        if (value === undefined) now.lacksPart = true;
        if (value !== null && !(value instanceof Gap)) return value;
        now.gap = value ?? unknown;
        return undefined;
      },
    });
  }
  const fields = Object.fromEntries(Object.entries(facts).map(([name, { type }]) => [name, type]));
  return { ctor: Variable, fields };
}

function answerFact(question: Question): Fact {
  return {
    type: "string",
    read: (facts) => answerOf(facts, question),
    values: question.choices ? ["", ...question.choices.map(({ value }) => value)] : undefined,
  };
}

function parse(environment: Environment, expression: string, known: ReadonlyMap<string, Fact>) {
  let program;
  try {
    program = environment.parse(expression);
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const isWordy = / (and|or) |^not |[^=!<>]=[^=]/i.test(expression);
    const advice = isWordy
      ? ` CEL writes "and", "or", "not" and "equals" as &&, ||, ! and ==.`
      : "";
    throw new Mistake(`The condition cannot be read: ${error.summary}.${advice}`);
  }
  const nodes = nodesOf(program.ast);
  checkNames(nodes, known);
  nodes.forEach(checkPattern);
  if (loopDepth(program.ast) > MAX_NESTED_LOOPS) {
    throw new Mistake(`A condition can nest ${MAX_NESTED_LOOPS} loops, such as exists(), at most.`);
  }
  const { error, type } = program.check();
  if (error?.code === "unknown_variable") {
    const word = String(error.node?.args);
    const roots = [...Object.keys(FACTS), "answers"];
    const likely =
      [...known.keys()].find((name) => name.endsWith(`.${word}`)) ?? closest(word, roots);
    const advice = likely ? `Did you mean "${likely}"?` : "If it is text, put quotes around it.";
    throw new Mistake(`"${word}" is not a fact. ${advice}`);
  }
  if (error)
    throw new Mistake(`The condition mixes types that do not go together: ${error.summary}.`);
  if (type !== "bool")
    throw new Mistake("A condition must be true or false, like hotel.stars > 4.");
  return { program, names: nodes.map(nameOf).filter((name) => known.has(name)) };
}

export function celReader(questions: Question[]): CelReader {
  const now: Evaluation = { facts: null, currency: "", gap: null, lacksPart: false };
  const answers = Object.fromEntries(questions.map((it) => [it.name, answerFact(it)]));
  const environment = withMixedNumbers(new Environment({ limits: { maxDepth: 50 } }));
  const variables: Record<string, object> = {};
  const known = new Map<string, Fact>();
  for (const [root, facts] of Object.entries({ ...FACTS, answers })) {
    const type = variableFor(root, facts, now);
    environment.registerType(`${root}_facts`, type).registerVariable(root, `${root}_facts`);
    variables[root] = new type.ctor();
    for (const [name, fact] of Object.entries(facts)) known.set(`${root}.${name}`, fact);
  }

  return (expression, currency) => {
    const { program, names } = parse(environment, expression, known);
    const reads = (root: string): boolean => names.some((name) => name.startsWith(`${root}.`));
    const failed = new Gap("condition");
    return {
      key: "when",
      values: [],
      about: names.every((name) => name.startsWith("traveller.")) ? "traveller" : "offer",
      parts: PART_KINDS.filter(reads),
      usesMarket: names.some((name) => known.get(name)?.usesMarket),
      usesNotice: names.includes("offer.notice_days"),
      shown: comparisonIn(program.ast, currency, known),
      holds(facts) {
        // Finding the lowest fare evaluates other conditions in the middle of this one.
        const { facts: outer, currency: outerCurrency, gap, lacksPart } = now;
        now.facts = facts;
        now.currency = currency;
        now.gap = null;
        now.lacksPart = false;
        try {
          return program(variables) === true;
        } catch (error) {
          if (!(error instanceof EvaluationError)) throw error;
          return now.gap ?? (now.lacksPart ? false : failed);
        } finally {
          now.facts = outer;
          now.currency = outerCurrency;
          now.gap = gap;
          now.lacksPart = lacksPart;
        }
      },
    };
  };
}
