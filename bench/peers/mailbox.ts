// Chat for the bare peers: a message is an entry in a map, and a person waits for it.
import { ledger } from "./ledger.js";
import type { Option } from "./suppliers.js";

type Messages = { options: Option[]; card: object; confirmation: object };

const boxes = new Map<string, { arrival: Promise<unknown>; deliver(body: unknown): void }>();

function box(key: string) {
  if (!boxes.has(key)) {
    let deliver!: (body: unknown) => void;
    const arrival = new Promise((resolve) => (deliver = resolve));
    boxes.set(key, { arrival, deliver });
  }
  return boxes.get(key)!;
}

/** As over a network, the person sees it on a later turn of the event loop. */
export function post<What extends keyof Messages>(
  tripId: string,
  what: What,
  body: Messages[What],
): void {
  ledger.messages++;
  setImmediate(box(`${tripId} ${what}`).deliver, body);
}

export function received<What extends keyof Messages>(
  tripId: string,
  what: What,
): Promise<Messages[What]> {
  const key = `${tripId} ${what}`;
  return box(key).arrival.finally(() => boxes.delete(key)) as Promise<Messages[What]>;
}
