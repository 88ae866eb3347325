// A policy as it applies to one traveller: what is the same for every offer that is judged in one go.
import { daysBetween, localDateAt, type LocalDate } from "../../travel/dates.js";
import type { Money } from "../../travel/money.js";
import { mergeAsks, routeKey } from "../compile/approvers.js";
import { termsFor, type Group, type Terms } from "../compile/terms.js";
import { partFactsOf } from "../kinds/kinds.js";
import type { Policy } from "../policy.js";
import type { Situation } from "../situation.js";
import type { Ask } from "../verdict.js";
import { converter, type Convert, type MarginEnd } from "./exchange.js";
import type { Facts, FactsContext, Priced, SharedResults } from "./facts.js";
import { choiceOf } from "./questions.js";
import { remember } from "../../travel/memoize.js";

export class PolicyContext implements FactsContext {
  readonly terms: Terms;
  readonly convert: Convert;
  readonly chosen: FactsContext["chosen"];
  readonly answers = new Map<string, string>();
  readonly amounts: SharedResults<Money> = new Map();
  readonly rankings: SharedResults<Priced[]> = new Map();
  readonly lowest: SharedResults<Priced | null> = new Map();
  readonly #days = new Map<string, number>();
  readonly #asks = new Map<string, Ask[]>();
  readonly #margins = new Map<string, PolicyContext>();

  constructor(
    readonly policy: Policy,
    readonly situation: Situation,
    readonly groups: Group[],
    end?: MarginEnd,
  ) {
    this.terms = termsFor(policy.company, groups);
    const { rates, nowMs, approximateRates: tables } = situation;
    this.convert = converter(policy.exchange, rates, nowMs, { tables, end });
    for (const [name, given] of Object.entries(situation.answers)) {
      const question = policy.questions.find((each) => each.name === name);
      const answer = question?.choices ? choiceOf(question, given) : given.trim();
      if (answer) this.answers.set(name, answer);
    }
    this.chosen = situation.chosen.map((offer) => partFactsOf(offer, this));
  }

  /** The same, with every approximate rate at this end of its margin. */
  atMargin(end: MarginEnd): PolicyContext {
    const { policy, situation, groups } = this;
    return remember(this.#margins, end, () => new PolicyContext(policy, situation, groups, end));
  }

  daysUntil(date: LocalDate, timeZone: string): number {
    return remember(this.#days, date + timeZone, () =>
      daysBetween(localDateAt(this.situation.nowMs, timeZone), date),
    );
  }

  /** A fare that nobody may book is no reason to refuse one that they may. */
  isLogical(facts: Facts): boolean {
    if (this.policy.lowestFare.ignore?.holds(facts) === true) return false;
    return !this.terms.rules.some(
      (rule) => rule.outcome === "forbid" && !rule.usesMarket && rule.isBrokenBy(facts),
    );
  }

  /** The approvers of every trip, then those of these exceptions. Few combinations occur in a search. */
  asksFor(exceptions: Ask[][]): Ask[] {
    const key = exceptions.map(routeKey).join("|");
    return remember(this.#asks, key, () => mergeAsks(this.terms.everyTrip, exceptions));
  }
}
