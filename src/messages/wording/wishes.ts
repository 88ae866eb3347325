// Wishes, and what became of each.
import type { Amenity } from "../../travel/offers.js";
import type { WishField } from "../../trip/wishes/filter.js";
import { plural, type Catalogue } from "./catalogue.js";

const en = {
  avoid: (name: string) => `not ${name}`,
  airport: (name: string) => `using ${name}`,
  avoidAirport: (name: string) => `avoiding ${name}`,
  redEye: "red-eye",
  noRedEye: "no red-eye",
  notAt: {
    departure: (from: string, to: string) => `not leaving ${from}–${to}`,
    arrival: (from: string, to: string) => `not landing ${from}–${to}`,
  },
  ways: { out: "on the way out", back: "on the way back" },
  landingBy: (time: string) => `landing by ${time}`,
  backBy: (time: string) => `back by ${time}`,
  onDay: (time: string, day: string) => `${time} on ${day}`,
  first: { price: "cheapest first", speed: "fastest first" },
  mostStops: (count: number) => `at most ${plural(count, "stop", "stops")}`,
  connections: (range: string) => `connections of ${range}`,
  atLeast: (amount: string) => `at least ${amount}`,
  atMost: (amount: string) => `at most ${amount}`,
  refundable: { any: "refundable", flight: "refundable flight", hotel: "refundable hotel" },
  noBasicFare: "no basic fare",
  bags: (count: number) =>
    count > 0 ? plural(count, "checked bag", "checked bags") : "no checked bag",
  seats: { aisle: "aisle seat", window: "window seat" },
  seat: (number: string) => `seat ${number}`,
  aNight: (amount: string) => `up to ${amount} a night`,
  about: (amount: string) => `about ${amount}`,
  amenities: {
    breakfast: "breakfast",
    wifi: "Wi-Fi",
    parking: "parking",
    gym: "gym",
    pool: "pool",
    spa: "spa",
    restaurant: "restaurant",
    kitchen: "kitchen",
    laundry: "laundry",
    air_conditioning: "air conditioning",
    airport_shuttle: "airport shuttle",
    pets: "pets allowed",
    step_free: "step-free access",
  } satisfies Record<Amenity, string>,

  fields: {
    hotel: "at that hotel",
    area: "in that area",
    cabin: "in that cabin",
    time: "at that time of day",
  } satisfies Record<WishField, string>,
  matching: (wish: string) => `that matches “${wish}”`,
  gaveWay: (wish: string) => `I have nothing ${wish} for this list, so here are the others.`,
  gaveWayToPolicy: (wish: string) =>
    `Nothing ${wish} is within policy. You can request an exception, or take one of these.`,
  unknownHotel: (name: string) =>
    `I can't find that hotel (“${name}”). These are the ones that I can offer.`,
  unknownArea: (name: string) =>
    `I can't tell which hotels are near “${name}”, so these are from the whole city.`,
  nothingFits: (wishes: string) => `Nothing fits all that you asked for. Ruled out by: ${wishes}.`,
  exceptionFits: "An option outside policy does fit, so you can request an exception.",
  drop: (wish: string) => `Drop “${wish}”`,
};

export const wishWords: Catalogue<typeof en> = {
  en,
  "pt-BR": {
    avoid: (name) => `sem ${name}`,
    airport: (name) => `por ${name}`,
    avoidAirport: (name) => `evitando ${name}`,
    redEye: "voo noturno",
    noRedEye: "sem voo noturno",
    notAt: {
      departure: (from, to) => `sem sair ${from}–${to}`,
      arrival: (from, to) => `sem chegar ${from}–${to}`,
    },
    ways: { out: "na ida", back: "na volta" },
    landingBy: (time) => `chegando até ${time}`,
    backBy: (time) => `de volta até ${time}`,
    onDay: (time, day) => `${time} de ${day}`,
    first: { price: "mais barato primeiro", speed: "mais rápido primeiro" },
    mostStops: (count) => `no máximo ${plural(count, "conexão", "conexões")}`,
    connections: (range) => `conexões de ${range}`,
    atLeast: (amount) => `pelo menos ${amount}`,
    atMost: (amount) => `no máximo ${amount}`,
    refundable: { any: "reembolsável", flight: "voo reembolsável", hotel: "hotel reembolsável" },
    noBasicFare: "sem tarifa básica",
    bags: (count) =>
      count > 0 ? plural(count, "mala despachada", "malas despachadas") : "sem mala despachada",
    seats: { aisle: "assento no corredor", window: "assento na janela" },
    seat: (number) => `assento ${number}`,
    aNight: (amount) => `até ${amount} por noite`,
    about: (amount) => `cerca de ${amount}`,
    amenities: {
      breakfast: "café da manhã",
      wifi: "Wi-Fi",
      parking: "estacionamento",
      gym: "academia",
      pool: "piscina",
      spa: "spa",
      restaurant: "restaurante",
      kitchen: "cozinha",
      laundry: "lavanderia",
      air_conditioning: "ar-condicionado",
      airport_shuttle: "traslado do aeroporto",
      pets: "aceita animais",
      step_free: "acesso sem degraus",
    },

    fields: {
      hotel: "nesse hotel",
      area: "nessa região",
      cabin: "nessa cabine",
      time: "nesse horário",
    },
    matching: (wish) => `que atenda a “${wish}”`,
    gaveWay: (wish) => `Não tenho nada ${wish} para esta lista, então seguem as outras opções.`,
    gaveWayToPolicy: (wish) =>
      `Nada ${wish} está dentro da política. Você pode pedir uma exceção ou escolher uma destas.`,
    unknownHotel: (name) =>
      `Não encontrei esse hotel (“${name}”). Estes são os que posso oferecer.`,
    unknownArea: (name) =>
      `Não sei quais hotéis ficam perto de “${name}”, então estes são da cidade toda.`,
    nothingFits: (wishes) =>
      `Nada atende a tudo o que você pediu. O que descartou as opções: ${wishes}.`,
    exceptionFits: "Há opção fora da política que atende, então você pode pedir uma exceção.",
    drop: (wish) => `Dispensar “${wish}”`,
  },
};
