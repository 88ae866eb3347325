// Reads a message as a person would: by its words, names and prices.
import type { Block, View } from "../../../messages/view.js";
import type { Offer } from "../../../travel/offers.js";

export type Item = Extract<Block, { kind: "item" }>;

export function textOf({ blocks }: View): string {
  return blocks.flatMap((block) => ("text" in block ? block.text : [])).join("\n");
}

export function itemsOf({ blocks }: View): Item[] {
  return blocks.filter((block) => block.kind === "item");
}

export function factsOf({ blocks }: View, label: RegExp): string[] {
  return blocks
    .flatMap((block) => (block.kind === "facts" ? block.facts : []))
    .flatMap((fact) => (label.test(fact.label) ? fact.value : []));
}

/** Zero when it names no amount, as in "no extra cost". */
export function centsIn(text: string | undefined): number {
  const amount = /(-?[\d,]+\.\d\d) [A-Z]{3}/.exec(text ?? "")?.[1] ?? "0";
  return Math.round(Number(amount.replaceAll(",", "")) * 100);
}

/** Its flight numbers, or its hotel. */
export function nameOnCard({ title, smallPrint = "" }: Item): string {
  const flights = smallPrint.split(" · ").find((part) => /^(\w\w \d+(, | \/ |$))+$/.test(part));
  return flights ?? title.replace(/^\d+\. /, "").replace(/ · [^·]*$/, "");
}

export function nameAtSupplier(offer: Offer): string {
  if (offer.kind === "hotel") return offer.property.name;
  return offer.slices
    .map(({ segments }) => segments.map((one) => `${one.airline} ${one.flightNumber}`).join(", "))
    .join(" / ");
}
