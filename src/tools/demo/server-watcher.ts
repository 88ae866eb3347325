// Reads what the chats do not show: the trip's state, the supplier's ledger and the sandbox's faults.
import { z } from "zod";
import {
  orderSchema,
  switchSchema,
  tripSchema,
  type ServerState,
  type SwitchName,
} from "./protocol.js";
import { colleagues } from "./history/colleagues.js";

/** Runs an operation in the server, as the command line would. */
export type CallServer = (name: string, input: unknown) => Promise<unknown>;

const tripsSchema = z.array(z.object({ id: z.string(), traveller: z.string() }));
const skippedSchema = z.object({ aheadMs: z.int() });
const faultsSchema = z.array(z.object({ fault: z.string() }));

/** Few, because this is read several times a second. */
const NEWEST_TRIPS = 5;

/** These also hit payment, since a fare that is held for approval is not priced again. */
const TARGET_CALLS: Partial<Record<SwitchName, string[]>> = {
  "price-rise": ["flight.price", "flight.pay"],
  "sold-out": ["flight.price", "flight.pay"],
};

export class ServerWatcher {
  readonly seen: ServerState = {
    trip: null,
    orders: [],
    aheadMs: 0,
    switches: {
      "price-rise": "off",
      "sold-out": "off",
      "hotel-fails-after-ticket": "off",
      "lost-reply": "off",
    },
  };
  /** The visitor's own trips. */
  readonly tripIds: string[] = [];
  private last: Promise<unknown> = Promise.resolve();

  private readonly skips: { realMs: number; aheadMs: number }[] = [];

  constructor(
    private readonly call: CallServer,
    private readonly realNowMs: () => number,
  ) {}

  refresh(): Promise<void> {
    return this.inTurn(async () => {
      const trips = tripsSchema.parse(await this.call("trips list", { limit: NEWEST_TRIPS }));
      for (const { id, traveller } of trips.toReversed()) {
        const isPast = colleagues.some(({ email }) => email === traveller);
        if (!isPast && !this.tripIds.includes(id)) this.tripIds.push(id);
      }
      const newest = this.tripIds.at(-1);
      this.seen.trip = newest
        ? tripSchema.parse(await this.call("trips show", { id: newest }))
        : null;
      this.seen.orders = z
        .array(orderSchema)
        .parse(await this.call("sandbox orders", {}))
        .filter(({ reference }) => this.tripIds.some((id) => reference.startsWith(id)));
      const waiting = faultsSchema
        .parse(await this.call("sandbox faults", {}))
        .map(({ fault }) => fault);
      const { switches } = this.seen;
      for (const name of switchSchema.options) {
        // The sandbox forgets a fault once it has struck.
        if (waiting.includes(name)) switches[name] = "armed";
        else if (switches[name] === "armed") switches[name] = "fired";
      }
    });
  }

  setSwitch(fault: SwitchName, armed: boolean): Promise<void> {
    return this.inTurn(async () => {
      if (armed) await this.call("sandbox fail", { fault, on: TARGET_CALLS[fault] });
      else await this.call("sandbox clear", { fault });
      this.seen.switches[fault] = armed ? "armed" : "off";
    });
  }

  /** Skips only to the timer that the page showed, so that a double click does not skip two. */
  skipTo(at: string): Promise<void> {
    return this.inTurn(async () => {
      if (this.seen.trip?.nextTimer?.at !== at) return;
      const realMs = this.realNowMs();
      const { aheadMs } = skippedSchema.parse(
        await this.call("clock skip", { toMs: Date.parse(at) }),
      );
      this.skips.push({ realMs, aheadMs });
      this.seen.aheadMs = aheadMs;
    });
  }

  /** What the demo's clock said at a real instant. The stand-ins keep real time, to sign with. */
  clockAt(realMs: number): number {
    return realMs + (this.skips.findLast((skip) => skip.realMs <= realMs)?.aheadMs ?? 0);
  }

  /** Resolves once everything asked for so far has been answered. */
  settled(): Promise<void> {
    return this.inTurn(async () => {});
  }

  // A reading taken just before a switch is armed would otherwise report it as fired.
  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.last.then(work);
    this.last = done.catch(() => {});
    return done;
  }
}
