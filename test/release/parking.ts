// What a parked trip's story is made of.
import type { State } from "../../src/trip/machine.js";
import type { Hire, Office } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";

export type Cast = { office: Office; ana: ChatPerson; max: ChatPerson };
export type Parked = {
  state: State;
  traveller?: Hire;
  park(cast: Cast): Promise<unknown>;
  /** Begins from the cards that the stored release posted. Without it, timers finish the trip. */
  finish?(cast: Cast): Promise<unknown>;
  ends: "booked" | "cancelled" | "expired";
  /** What the traveller hears, if it is not the usual for that end. */
  told?: RegExp;
  /** What the sandbox's own ledger then holds. */
  ledger: string[];
};

export const ticketed: Pick<Parked, "ends" | "ledger"> = {
  ends: "booked",
  ledger: ["flight confirmed"],
};

export async function pickAndConfirm({ ana }: Cast) {
  await ana.click(/^Book/);
  await ana.click(/^Confirm/);
}

export async function cancel({ ana }: Cast) {
  await ana.click(/^Cancel booking/);
  await ana.click(/^Confirm cancellation/);
}
