// What simulated people ask for: typed in their own language, or filled into the trip form.
import type { Identity } from "../../../people/account.js";
import { addDays, localDateAt } from "../../../travel/dates.js";
import { TIME_ZONE } from "./company.js";
import type { Random } from "./random.js";

export type Words = { en: string; pt: string };
export type FormValues = Record<string, string>;
export type Route = { from: string; to: string; out: string; back: string };

/** With no `onForm`, it has a button of its own. */
type Wish = Words & { onForm?: (now: FormValues) => FormValues };

const AIRPORTS = ["ORD", "SFO", "JFK", "LAX", "BOS", "SEA", "DEN", "ATL", "MIA", "AUS"];

export function wordsFor({ locale }: Identity, words: Words): string {
  return locale === "pt-BR" ? words.pt : words.en;
}

export function routeFor(random: Random, nowMs: number, leadDays: number): Route {
  const from = random.pick(AIRPORTS) ?? "";
  const to = random.pick(AIRPORTS.filter((code) => code !== from)) ?? "";
  const out = addDays(localDateAt(nowMs, TIME_ZONE), leadDays);
  return { from, to, out, back: addDays(out, random.between(2, 6)) };
}

export function requestsFor({ from, to, out, back }: Route) {
  const [en, pt] = [`${from} to ${to} on ${out}`, `${from} para ${to} em ${out}`];
  const form = { need: "flight", from, to, depart: out };
  return {
    oneWay: { en: `${en} one way`, pt: `${pt} só ida`, form },
    andBack: { en: `${en}, back ${back}`, pt: `${pt}, volta ${back}`, form: { ...form, back } },
    withHotel: {
      en: `${en}, back ${back}, with a hotel`,
      pt: `${pt}, volta ${back}, com hotel`,
      form: { ...form, back, need: "both" },
    },
    hotel: {
      en: `hotel in ${to} from ${out} to ${back}`,
      pt: `hotel em ${to} de ${out} a ${back}`,
      form: { need: "hotel", to, depart: out, back },
    },
  } satisfies Record<string, Request>;
}

export type Request = Words & { form: FormValues };

export function requestFor(random: Random, nowMs: number): Request {
  const leadDays = random.chance(0.2) ? random.between(1, 3) : random.between(5, 40);
  const { oneWay, andBack, withHotel, hotel } = requestsFor(routeFor(random, nowMs, leadDays));
  return random.pick<Request>([oneWay, andBack, withHotel, withHotel, hotel]) ?? withHotel;
}

function later(now: FormValues, days: number, ...fields: string[]): FormValues {
  return Object.fromEntries(
    fields.flatMap((field) => (now[field] ? [[field, addDays(now[field], days)]] : [])),
  );
}

/** For a trip that has been asked for already. */
export const WISHES = {
  dayLater: {
    en: "make it a day later",
    pt: "um dia depois",
    onForm: (now) => later(now, 1, "depart", "back"),
  },
  laterInBusiness: {
    en: "make it 2 days later, business class",
    pt: "2 dias depois, classe executiva",
    onForm: (now) => ({ ...later(now, 2, "depart", "back"), cabin: "business" }),
  },
  backLater: {
    en: "come back a day later",
    pt: "voltar um dia depois",
    onForm: (now) => later(now, 1, "back"),
  },
  addHotel: { en: "add a hotel", pt: "adicionar hotel", onForm: () => ({ need: "both" }) },
  noHotel: { en: "no hotel", pt: "sem hotel", onForm: () => ({ need: "flight" }) },
  business: {
    en: "make it business class",
    pt: "classe executiva",
    onForm: () => ({ cabin: "business" }),
  },
  seat: { en: "aisle seat please", pt: "assento no corredor, por favor", onForm: undefined },
  bags: { en: "make it 2 checked bags", pt: "2 malas despachadas", onForm: undefined },
  // The form has no field for these, so someone who uses it sends the trip unchanged.
  notUnited: { en: "not United", pt: "sem United", onForm: () => ({}) },
  meal: { en: "a vegetarian meal please", pt: "refeição vegetariana", onForm: () => ({}) },
  cancel: { en: "cancel my trip", pt: "cancelar minha viagem", onForm: undefined },
} satisfies Record<string, Wish>;
export type WishName = keyof typeof WISHES;

export const WISH_NAMES = Object.keys(WISHES).filter((name): name is WishName => name in WISHES);

export const MY_TRIPS: Words = { en: "my trips", pt: "minhas viagens" };
export const I_AM_BACK: Words = { en: "I'm back", pt: "voltei" };
