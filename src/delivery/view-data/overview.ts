// One person's trips, the requests that wait for them, and their airline credit.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import { findTrips, type StoredTrip } from "../../store/trips/trips.js";
import { holdersOf } from "../../trip/approval/approval.js";
import { statusOf } from "../../trip/machine.js";
import { vendorOf } from "../../travel/offers.js";
import type { Sellers, Staff } from "../ports.js";
import type { TripViewData, Overview } from "../../messages/view-data.js";
import { loadTripViewData } from "./trip.js";

const LISTED = 7;
const SEARCHED = 100;

export async function overviewOf(
  ports: Stores & Staff & Sellers,
  personId: string,
): Promise<Overview> {
  const own = await findTrips(ports.db, { personId }, SEARCHED);
  const isLive = ({ snapshot }: StoredTrip): boolean =>
    /^(awaiting_approval|booking|booked|needs_attention)$/.test(statusOf(snapshot)) &&
    (snapshot.trip.bookingBeforeChange ?? snapshot.trip).parts.some(
      ({ endsAtMs }) => endsAtMs > ports.nowMs(),
    );
  const asked = (await findTrips(ports.db, { waitingOn: personId }, SEARCHED))
    .flatMap((stored) =>
      stored.snapshot.trip.approvals
        .filter((approval) => holdersOf(approval).includes(personId))
        .map(({ deadlineMs }) => ({ stored, deadlineMs })),
    )
    .toSorted((a, b) => a.deadlineMs - b.deadlineMs);
  const viewData = (trips: StoredTrip[]): Promise<TripViewData[]> =>
    Promise.all(trips.slice(0, LISTED).map((trip) => loadTripViewData(ports, trip)));

  const credits: Overview["credits"] = [];
  for (const {
    snapshot: { trip },
  } of own) {
    for (const { entry, state } of trip.travellerId === personId ? trip.orders : []) {
      const offer = state.credit?.amountMinorUnits
        ? (await ports.listings.entry(entry)).offer
        : undefined;
      if (offer && state.credit) {
        credits.push({
          airline: vendorOf(offer),
          confirmation: state.confirmation,
          amount: state.credit,
        });
      }
    }
  }
  const { absence } = await ports.people.preferencesOf(personId);
  const delegate = absence?.delegateId
    ? await ports.db.person.findUnique({ where: { id: absence.delegateId } })
    : null;
  return {
    personId,
    trips: await viewData([...new Set([...own.filter(isLive), ...own])]),
    waiting: await viewData(asked.map(({ stored }) => stored)),
    credits,
    absence:
      absence && absence.untilMs > ports.nowMs()
        ? { untilMs: absence.untilMs, delegate: delegate?.name ?? null }
        : null,
  };
}
