// A LangGraph graph that does the same work as Wayleave. A node has at most one effect, so that what
// it returns is stored as soon as that is done. Nodes that need not wait for each other share a checkpoint.
import { Annotation, Command, interrupt, START, StateGraph } from "@langchain/langgraph";
import type { Posted } from "../../../src/delivery/channel.js";
import type { SupplierOrder } from "../../../src/travel/supply.js";
import { travel } from "../chat.js";
import type { Contender } from "../contender.js";
import * as work from "../same-work.js";
import { inThread, openCheckpointer } from "./checkpoints.js";

const channel = <Name extends keyof work.Progress>(_name: Name) => Annotation<work.Progress[Name]>;

// A checkpoint stores only the channels that changed, so each search is written once.
const State = Annotation.Root({
  request: Annotation<work.Request>,
  state: channel("state"),
  trip: channel("trip"),
  flights: channel("flights"),
  rooms: channel("rooms"),
  reason: channel("reason"),
  lines: channel("lines"),
  held: Annotation<SupplierOrder>,
  room: Annotation<SupplierOrder>,
  status: Annotation<Posted>,
  card: Annotation<Posted>,
  news: Annotation<Posted>,
  thread: Annotation<Posted>,
  threadLines: Annotation<Posted>,
});
type Trip = typeof State.State;

const click = () => interrupt<string, work.Pressed>("click");

/** Runs pure steps one after another within a node, and gives all that they changed. */
function inTurn(trip: Trip, ...steps: ((trip: Trip) => Partial<Trip>)[]): Partial<Trip> {
  return steps.reduce<Partial<Trip>>(
    (changed, step) => ({ ...changed, ...step({ ...trip, ...changed }) }),
    {},
  );
}

const showStatus = async (trip: Trip) => ({ status: await work.sendStatus(trip, trip.status) });
const showCard = async (trip: Trip) => ({ card: await work.sendCard(trip, trip.card) });
const showThread = async (trip: Trip) => ({ thread: await work.sendThreadHead(trip, trip.thread) });

const graph = new StateGraph(State)
  .addNode({
    findFlights: (start: Trip) =>
      inTurn(
        start,
        ({ request }) => work.read(request),
        (trip) => work.judgeFlights(trip, work.searchFlights(trip)),
      ),
    showFlights: showStatus,
    openThread: showThread,
    chooseFlight: (start: Trip) =>
      inTurn(
        start,
        (trip) => work.choose(trip, click()),
        (trip) => work.judgeRooms(trip, work.searchRooms(trip)),
      ),
    showRooms: showStatus,
    async chooseRoom(trip: Trip) {
      const chosen = work.choose(trip, click());
      return { ...chosen, ...(await showStatus({ ...trip, ...chosen })) };
    },
    confirm: (trip: Trip) => work.askManager(trip, click()),
    showWaiting: showStatus,
    askManager: showCard,
    approve: (start: Trip) =>
      inTurn(
        start,
        (trip) => work.approve(trip, click()),
        (trip) => work.judgePrices(trip, work.reprice(trip)),
      ),
    hold: (trip: Trip) => ({ held: work.hold(trip) }),
    bookRoom: (trip: Trip) => ({ room: work.bookRoom(trip) }),
    ticket: (trip: Trip) => work.booked(trip, { ...trip, ticket: work.ticket(trip.held) }),
    showBooked: showStatus,
    tell: async (trip: Trip) => ({ news: await work.sendNews(trip) }),
    closeCard: showCard,
    closeThread: showThread,
    addLines: async (trip: Trip) => ({
      threadLines: await work.sendThreadLines(trip, trip.thread),
    }),
  })
  .addEdge(START, "findFlights")
  .addEdge("findFlights", "showFlights")
  .addEdge("findFlights", "openThread")
  .addEdge("showFlights", "chooseFlight")
  .addEdge("chooseFlight", "showRooms")
  .addEdge("showRooms", "chooseRoom")
  .addEdge("chooseRoom", "confirm")
  .addEdge("confirm", "showWaiting")
  .addEdge("confirm", "askManager")
  .addEdge("askManager", "approve")
  .addEdge("approve", "hold")
  .addEdge("hold", "bookRoom")
  .addEdge("bookRoom", "ticket");
for (const last of ["showBooked", "tell", "closeCard", "closeThread", "addLines"] as const)
  graph.addEdge("ticket", last);

export async function open(url: string): Promise<Contender> {
  const checkpointer = await openCheckpointer(url);
  const compiled = graph.compile({ checkpointer });
  const inbox = work.inboxOf({
    start: (request) => compiled.invoke({ request }, inThread(request.tripId)),
    resume: (pressed) =>
      compiled.invoke(new Command({ resume: pressed }), inThread(pressed.tripId)),
  });
  return {
    trip: (number, clicks) => travel(inbox, number, clicks),
    close: () => checkpointer.end(),
  };
}
