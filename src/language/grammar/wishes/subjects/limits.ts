// "At most" and "at least", which a negation swaps: "no layovers over two hours" is at most two.
import type { Wish } from "../../../../travel/wishes.js";
import { piece } from "../../text/patterns.js";
import { askedFor, type Meaning } from "../meaning.js";

export const AT_MOST: string = piece`(?:a )?max(?:imum)?(?: of)?|at most|up to|under|below|within|capped at|
  (?:less|shorter|fewer|lower|cheaper) than|(?:no|not) (?:(?:more|longer|higher) than|exceeding)|
  (?:de )?(?:ate|no maximo|menos de)|maxim[oa](?: de)?|abaixo de|menor(?:es)? que`;
export const AT_LEAST: string = piece`at least|(?:a )?min(?:imum)?(?: of)?|over|above|
  (?:more|longer|higher|better) than|(?:no|not) (?:less|shorter|fewer|lower) than|
  (?:de )?(?:pelo menos|ao menos|no minimo|mais de)|minim[oa](?: de)?|acima de|maior(?:es)? que|a partir de`;
export const OR_LESS: string = piece`max|maximum|at most|tops|or (?:less|fewer|under|below|lower)|no maximo|ou menos`;
export const OR_MORE: string = piece`min|minimum|at least|plus|(?:or|and) (?:more|better|above|up|higher|longer)|
  no minimo|ou mais|pra cima`;

export type Side = "most" | "least";

/** `limitOn` gives nothing for a side that no wish can hold. */
export function limited(side: Side, limitOn: (side: Side) => Wish | undefined): Meaning {
  const [stated, opposite] = [limitOn(side), limitOn(side === "most" ? "least" : "most")];
  return { ...(stated && askedFor(stated)), refused: opposite && [opposite] };
}
