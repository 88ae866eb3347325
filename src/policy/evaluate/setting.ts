// What is the same for every offer that is judged in one go.
import { addDays, daysBetween, localDateAt, type LocalDate } from "../../travel/dates.js";
import type { Money } from "../../travel/money.js";
import { nightsOf, type HotelOffer } from "../../travel/offers.js";
import { mergeAsks, routeKey } from "../compile/approvers.js";
import { converter, type Convert, type MarginEnd } from "./exchange.js";
import type { Gap } from "./gap.js";
import type { Priced } from "./market.js";
import type { Group, Policy } from "../policy.js";
import { choiceOf } from "./questions.js";
import type { Situation } from "../situation.js";
import { termsFor, type Terms } from "../compile/terms.js";
import type { Ask, Rate } from "../verdict.js";

type Cache<T> = Map<string, [T | Gap, Set<Rate>]>;

function remember<T>(known: Map<string, T>, key: string, work: () => T): T {
  let value = known.get(key);
  if (value === undefined) known.set(key, (value = work()));
  return value;
}

export class Setting {
  readonly terms: Terms;
  readonly convert: Convert;
  /** Only those that were given. A choice is in the policy's own spelling. */
  readonly answers = new Map<string, string>();
  readonly amounts: Cache<Money> = new Map();
  readonly rankings: Cache<Priced[]> = new Map();
  readonly lowest: Cache<Priced | null> = new Map();
  readonly #days = new Map<string, number>();
  readonly #nights = new Map<string, LocalDate[]>();
  readonly #asks = new Map<string, Ask[]>();
  readonly #margins = new Map<string, Setting>();

  constructor(
    readonly policy: Policy,
    readonly situation: Situation,
    /** The policy's groups that the traveller is taken to be in. */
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
  }

  /** The same, with every approximate rate at this end of its margin. */
  atMargin(end: MarginEnd): Setting {
    const { policy, situation, groups } = this;
    return remember(this.#margins, end, () => new Setting(policy, situation, groups, end));
  }

  daysUntil(date: LocalDate, timeZone: string): number {
    return remember(this.#days, date + timeZone, () =>
      daysBetween(localDateAt(this.situation.nowMs, timeZone), date),
    );
  }

  nightsOf(stay: HotelOffer): LocalDate[] {
    return remember(this.#nights, stay.checkIn + stay.checkOut, () =>
      Array.from({ length: Math.max(1, nightsOf(stay)) }, (_, night) =>
        addDays(stay.checkIn, night),
      ),
    );
  }

  /** The routine sign-off and these exceptions as one route. A search repeats few of them. */
  asksFor(exceptions: Ask[][]): Ask[] {
    const key = exceptions.map(routeKey).join("|");
    return remember(this.#asks, key, () => mergeAsks(this.terms.everyTrip, exceptions));
  }
}
