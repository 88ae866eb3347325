// A LangGraph graph of the bare steps: a node for each effect, and an interrupt for each click.
import { randomUUID } from "node:crypto";
import { Annotation, Command, END, interrupt, START, StateGraph } from "@langchain/langgraph";
import type { FlightOffer } from "../../../src/travel/offers.js";
import type { SupplierOrder } from "../../../src/travel/supply.js";
import type { Contender } from "../contender.js";
import { post, received } from "../mailbox.js";
import * as supplier from "../suppliers.js";
import { inThread, openCheckpointer } from "./checkpoints.js";

const State = Annotation.Root({
  id: Annotation<string>,
  date: Annotation<string>,
  offers: Annotation<FlightOffer[]>,
  offer: Annotation<FlightOffer>,
  approved: Annotation<boolean>,
  held: Annotation<SupplierOrder>,
  room: Annotation<SupplierOrder>,
  issued: Annotation<SupplierOrder>,
});
type Node = (state: typeof State.State) => typeof State.Update;

// A node runs again from its start when it resumes, so each interrupt has a node of its own.
const NODES = {
  search: ({ date }) => ({ offers: supplier.searchFlights(date) }),
  options: ({ id, offers }) => {
    post(id, "options", supplier.judge(offers));
    return {};
  },
  choice: ({ offers }) => ({ offer: offers[interrupt("choice").index] }),
  card: ({ id, offer }) => {
    post(id, "card", offer);
    return {};
  },
  approval: () => ({ approved: interrupt("approval") }),
  reprice: ({ offer }) => ({ offer: supplier.reprice(offer) }),
  hold: ({ id, offer }) => ({ held: supplier.hold(id, offer) }),
  hotel: ({ id }) => ({ room: supplier.bookRoom(id) }),
  ticket: ({ held, offer }) => ({ issued: supplier.ticket(held.id, offer.total) }),
  confirmation: ({ id, issued }) => {
    post(id, "confirmation", issued);
    return {};
  },
} satisfies Record<string, Node>;

export async function open(url: string): Promise<Contender> {
  const checkpointer = await openCheckpointer(url);
  const graph = new StateGraph(State)
    .addSequence(NODES)
    .addEdge(START, "search")
    .addEdge("confirmation", END)
    .compile({ checkpointer });

  return {
    async trip(number, clicks) {
      const id = randomUUID();
      const resume = (value: unknown) => graph.invoke(new Command({ resume: value }), inThread(id));
      await graph.invoke({ id, date: supplier.dateOf(number) }, inThread(id));
      await resume((await received(id, "options"))[0]);
      await received(id, "card");
      await Promise.all([
        received(id, "confirmation"),
        ...Array.from({ length: clicks }, () => resume(true)),
      ]);
    },
    close: () => checkpointer.end(),
  };
}
