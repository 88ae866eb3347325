// The trip that an admin tries a policy on, as an offer that the real judge can take.
import { z } from "zod";
import { addDays, daysBetween, localDateAt, localDateSchema } from "../../travel/dates.js";
import { formatMoney } from "../../travel/money.js";
import { CABINS, CAR_CLASSES, TRAIN_CLASSES, type Offer } from "../../travel/offers.js";
import { codeOrTown, type Place } from "../../travel/places/places.js";
import type { CompiledPolicy } from "../compile/compile.js";
import { meaningOf } from "../form/typed-places.js";
import type { ExampleText } from "../schema/examples.js";
import { Mistake } from "../schema/mistakes.js";
import { readMinutes } from "../schema/values.js";
import type { Situation } from "../situation.js";
import { formatMinutes } from "../wording/en.js";
import { readExampleTrip, readPlace } from "./trips.js";

const typed = z.string().trim().max(200).default("");

export const sampleSchema = z.object({
  kind: z.enum(["flight", "hotel", "train", "car"]),
  from: typed,
  to: typed,
  price: typed,
  cabin: z.enum(CABINS).default("economy"),
  trainClass: z.enum(TRAIN_CLASSES).default("standard"),
  carClass: z.enum(CAR_CLASSES).default("compact"),
  /** Without a date, it starts `notice` days from today. */
  date: z.union([z.literal(""), localDateSchema]).default(""),
  notice: typed,
  returns: z.union([z.literal(""), localDateSchema]).default(""),
  /** Nights in the hotel, or days with the car. */
  length: typed,
  takes: typed,
  airline: typed,
  /** The lowest fare of the search, or its going price. */
  others: typed,
  answers: z.record(z.string(), typed).default({}),
});
export type Sample = z.infer<typeof sampleSchema>;

function readCount(text: string, name: string, least: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= 365) return Number(text);
  throw new Mistake(`Give the ${name} as a whole number from ${least} to 365.`);
}

function partOf(sample: Sample, from: string, to: string, date: string): Partial<ExampleText> {
  const { price } = sample;
  const length = readCount(sample.length || "1", sample.kind === "car" ? "days" : "nights", 1);
  const takes = sample.takes.replace(/^[\d.]+$/, "$&h") || undefined;
  if (takes !== undefined && readMinutes(takes) > 48 * 60)
    throw new Mistake("A journey takes two days at most.");
  const market = sample.others || undefined;
  switch (sample.kind) {
    case "hotel":
      return { hotel: { place: to, per_night: price, nights: length, check_in: date, market } };
    case "car":
      return { car: { place: to, per_day: price, days: length, class: sample.carClass, market } };
    case "train":
      return { train: { from, to, price, class: sample.trainClass, departs: date, takes, market } };
    case "flight": {
      const [airline, returns] = [sample.airline || undefined, sample.returns || undefined];
      return {
        flight: {
          route: `${from}-${to}`,
          price,
          cabin: sample.cabin,
          departs: date,
          returns,
          takes,
          airline,
          lowest: market,
          market,
        },
      };
    }
  }
}

/** `facts` are today's, and the traveller's own if the admin named one. */
export function readSample(
  sample: Sample,
  { policy, scope }: CompiledPolicy,
  facts: Pick<Situation, "nowMs"> & Partial<Situation>,
): { offer: Offer; situation: Situation; description: string } {
  const { kind } = sample;
  const isJourney = kind === "flight" || kind === "train";
  const names = isJourney ? [sample.from, sample.to] : [sample.to];
  if (names.includes(""))
    throw new Mistake(isJourney ? "Say where it starts and ends." : "Say where it is.");
  if (sample.price === "") throw new Mistake("Give a price.");
  const places = names.map((name) => readPlace(name, scope));
  // A flight for a town goes to the town's airport.
  const codeOf = (place?: Place): string =>
    (kind === "flight" && place?.kind === "town" ? place.airports[0] : place?.code) ?? "";
  const today = localDateAt(facts.nowMs, places[0]?.timeZone ?? "UTC");
  const date = sample.date || addDays(today, readCount(sample.notice || "30", "days ahead", 0));
  if (date < today || daysBetween(today, date) > 3650)
    throw new Mistake("Choose a date from today on, within ten years.");
  if (sample.returns && (sample.returns < date || daysBetween(date, sample.returns) > 365))
    throw new Mistake("The return must be after the departure, and within a year of it.");

  const answers = Object.fromEntries(Object.entries(sample.answers).filter(([, it]) => it !== ""));
  const part = partOf(sample, codeOf(places[0]), codeOf(places.at(-1)), date);
  const [made] = readExampleTrip(
    { name: "", expect: "allow", answers, ...part },
    policy,
    scope,
    date,
  );
  if (!made) throw new Error("A sample has one part.");
  const { offer, situation } = made;
  const towns = places.filter((it) => it.kind === "town").map(({ code }) => code);
  const where = places.map(
    ({ code }) => meaningOf([code])?.replace(" only)", ")") ?? codeOrTown(code),
  );
  const minutes = offer.kind === "flight" ? offer.slices[0].durationMinutes : null;
  const description = [
    where.join(" to "),
    minutes !== null &&
      `${sample.takes ? "" : "about "}${formatMinutes(minutes)} non-stop${sample.returns ? " each way" : ", one way"}`,
    `${date}, ${daysBetween(today, date)} days ahead`,
    `${formatMoney(offer.total, "en")} in all`,
  ];
  const { market, answers: given } = situation;
  return {
    offer,
    situation: {
      ...situation,
      ...facts,
      market,
      answers: given,
      ...(towns.length > 0 && { towns }),
    },
    description: description.filter(Boolean).join(" · "),
  };
}
