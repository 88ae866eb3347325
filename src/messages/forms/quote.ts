// A flight or a room, typed in by an agent or a traveller.
import type { TripViewData } from "../view-data.js";
import { fold } from "../../people/import/spreadsheet/text.js";
import { DAY_MS, type LocalDate } from "../../travel/dates.js";
import type { Money } from "../../travel/money.js";
import { CABINS, cabinSchema, type Offer, type Slice } from "../../travel/offers.js";
import { placeByCode } from "../../travel/places/places.js";
import { currenciesNamed } from "../../travel/typed-amounts.js";
import { readSlice, type TypedLeg } from "../../travel/typed-offers.js";
import { changedSlices, keptPart } from "../../trip/request/changes.js";
import { codeOf, dayOf } from "../../trip/request/draft.js";
import { journeyOf } from "../../trip/request/queries.js";
import { queryFor } from "../../trip/request/shopping-list.js";
import type { Field, Form } from "../view.js";
import type { Formatter } from "../formatter.js";
import { amountWords } from "../wording/amounts.js";
import { amountField, readAmountField } from "./amount.js";
import type { Errors, Values } from "./values.js";

/** A slice that is given is one that a change leaves as it is. */
export type Wanted =
  | { kind: "flight"; legs: (Omit<TypedLeg, "cabin"> | Slice)[] }
  | { kind: "hotel"; place: string; checkIn: LocalDate; checkOut: LocalDate };

export function wantedBy(data: TripViewData): Wanted {
  const { trip } = data;
  const query = queryFor(trip);
  if (query.kind === "hotel") return query;
  const ticket = keptPart(trip, "flight");
  const booked = ticket && data.entry(ticket.entry).offer;
  const changed = changedSlices(trip);
  const legs = journeyOf(trip.draft).map(({ origin, destination, date }, position) => {
    const standing =
      booked?.kind === "flight" && changed !== "all" && !changed.includes(position)
        ? booked.slices[position]
        : undefined;
    return (
      standing ?? {
        origin: codeOf(origin) ?? "",
        destination: codeOf(destination) ?? "",
        date: dayOf(date) ?? "",
      }
    );
  });
  return { kind: "flight", legs };
}

export function sliceField(
  position: number,
  label: string,
  format: Formatter,
  optional = false,
): Field {
  return {
    kind: "text",
    name: `flights${position}`,
    label,
    hint: format.agency.flightsHint,
    maxLength: 200,
    optional,
  };
}

export function termsFields(kind: Offer["kind"], currency: string, format: Formatter): Field[] {
  const words = format.agency;
  const cabins = CABINS.map((value) => ({ value, label: format.offers.cabins[value] }));
  const what: Field[] =
    kind === "flight"
      ? [
          {
            kind: "choice",
            name: "cabin",
            label: format.forms.cabin,
            options: cabins,
            optional: true,
          },
        ]
      : [
          { kind: "text", name: "hotel", label: words.hotelName, maxLength: 100 },
          { kind: "text", name: "room", label: words.room, maxLength: 60, optional: true },
        ];
  const yesOrNo = [
    { value: "yes", label: words.yes },
    { value: "no", label: words.no },
  ];
  return [
    ...what,
    amountField("total", words.total),
    { kind: "text", name: "currency", label: words.currency, maxLength: 3, initial: currency },
    {
      kind: "choice",
      name: "refundable",
      label: words.refundable,
      options: yesOrNo,
      optional: true,
    },
  ];
}

export function quoteForm(wanted: Wanted, currency: string, format: Formatter): Form {
  const legs = wanted.kind === "flight" ? wanted.legs : [];
  const flights = legs.flatMap((leg, position) =>
    "segments" in leg
      ? []
      : [
          sliceField(
            position,
            format.agency.flights(`${leg.origin} → ${leg.destination}, ${format.day(leg.date)}`),
            format,
          ),
        ],
  );
  return {
    title: format.agency.ownQuote,
    fields: [...flights, ...termsFields(wanted.kind, currency, format)],
    submitLabel: format.agency.save,
    closeLabel: format.forms.close,
  };
}

/** Null, with the reasons added to `errors`, when it cannot be read. What is not stated stays unknown. */
export function readOffer(
  wanted: Wanted,
  { form, values, errors }: { form: Form; values: Values; errors: Errors },
  { supplier, nowMs }: { supplier: string; nowMs: number },
  format: Formatter,
): Offer | null {
  const words = format.agency;
  const total = readTotal(form, values, errors, format);
  const cabin = cabinSchema.safeParse(values.cabin).data ?? null;
  const slices = (wanted.kind === "flight" ? wanted.legs : []).flatMap((leg, position) => {
    const name = `flights${position}`;
    const slice = "segments" in leg ? leg : readSlice(values[name] ?? "", { ...leg, cabin });
    if (!slice)
      errors[name] ??= words.badFlights(
        form.fields.find((field) => field.name === name)?.label ?? "",
      );
    return slice ?? [];
  });
  if (!total || Object.keys(errors).length > 0) return null;

  const refund =
    values.refundable === "yes"
      ? ({ kind: "free", untilMs: null } as const)
      : ({ kind: values.refundable ? "none" : "unknown" } as const);
  const common = { supplier, token: "", total, refund, expiresAtMs: nowMs + 2 * DAY_MS };
  if (wanted.kind === "hotel") {
    const { place, checkIn, checkOut } = wanted;
    const name = (values.hotel ?? "").toWellFormed().replace(/\p{Cc}/gu, " ");
    const timeZone = placeByCode(place)?.timeZone ?? "UTC";
    const property = {
      id: fold(name) || "hotel",
      name,
      area: null,
      place,
      timeZone,
      stars: null,
      distanceKm: null,
    };
    const room = (values.room ?? "").toWellFormed().replace(/\p{Cc}/gu, " ");
    return {
      ...common,
      kind: "hotel",
      property,
      room,
      checkIn,
      checkOut,
      breakfast: false,
      taxes: null,
      dueAtHotel: null,
    };
  }
  const [first, ...rest] = slices;
  if (!first) return null;
  return {
    ...common,
    kind: "flight",
    slices: [first, ...rest],
    fareBrand: null,
    bags: null,
    holdable: false,
    voidable: false,
    co2Kg: null,
  };
}

/** A currency that is typed with the price wins over the one that the form came filled in with. */
function readTotal(form: Form, values: Values, errors: Errors, format: Formatter): Money | null {
  const [chosen, other] = currenciesNamed(values.currency ?? "");
  if (!chosen || other) {
    errors.currency ??= format.agency.badCurrency;
    return null;
  }
  const total = readAmountField("total", { values, errors }, chosen, format);
  const wasChanged = form.fields.some(
    ({ name, initial }) => name === "currency" && initial !== chosen,
  );
  if (total && total.currency !== chosen && wasChanged)
    errors.total = amountWords[format.language].unlikeField(total.currency, chosen);
  return total;
}

export function locatorField(format: Formatter, optional = false, initial?: string): Field {
  return {
    kind: "text",
    name: "locator",
    label: format.agency.locator,
    maxLength: 40,
    optional,
    initial,
  };
}

export function readLocator({ locator }: Values, errors: Errors, format: Formatter): string {
  if (locator && !/^[A-Za-z\d][A-Za-z\d ./-]*$/.test(locator))
    errors.locator = format.agency.badLocator;
  return locator?.toUpperCase() ?? "";
}
