import { flightSupplierContract } from "../contract.js";
import { extrasContract } from "../contract-extras.js";
import { openBench } from "./setup.js";
import { SEAT_GONE, WRITES } from "./stand-in.js";
import { centsOf, decimal } from "./timetable.js";

async function open() {
  const { standIn, ...bench } = await openBench();
  const { state } = standIn;
  return {
    ...bench,
    loseNextReply: async () => void standIn.fail(Object.values(WRITES), "cut-after"),
    loseNextRequest: async () => void standIn.fail(Object.values(WRITES), "cut-before"),
    async raiseNextPrice() {
      state.nextPriced = ({ shown }) =>
        (shown.total_amount = decimal(centsOf(shown.total_amount) + 1));
    },
    async sellOutNextPriced() {
      state.nextPriced = (offer) => (offer.gone = true);
    },
    failNextSeat: async () => void standIn.fail(WRITES.order, SEAT_GONE),
    orders: async () => standIn.ledger(),
    async disrupt({ id }: { id: string }) {
      standIn.order(id).slices[0].segments[0].departing_at = "2027-03-10T09:15:00";
    },
  };
}

flightSupplierContract("Duffel", open);
extrasContract("Duffel", open);
