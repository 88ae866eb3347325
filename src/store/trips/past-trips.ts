// Past choices with the facts that they were judged on, for trying a draft policy against them.
import { situationSchema, type Situation } from "../../policy/evaluate/judge.js";
import type { Offer } from "../../travel/offers.js";
import type { Cipher } from "../db/cipher.js";
import type { Database } from "../db/database.js";
import { openListings } from "./listings.js";
import { openVault } from "./sealed.js";
import { readTrip } from "./rows.js";

export type PastTrip = {
  id: string;
  status: string;
  travellerEmail: string;
  parts: { offer: Offer; situation: Situation }[];
};

const BATCH = 200;

/** Every trip that was booked or put to an approver. Erased ones are left out. */
export async function* pastTrips({ prisma }: Database, cipher: Cipher): AsyncIterable<PastTrip> {
  const listings = openListings(prisma);
  const vault = openVault(prisma, cipher);
  for (let after = ""; ;) {
    const rows = await prisma.trip.findMany({
      where: { id: { gt: after } },
      orderBy: { id: "asc" },
      take: BATCH,
    });
    if (rows.length === 0) return;
    for (const row of rows) {
      const { id, status } = row;
      after = id;
      const trip = (await readTrip(prisma, row))?.snapshot.trip;
      if (!trip) continue;
      // A change that is only being looked at is not what was booked.
      const bought = (trip.bookingBeforeChange ?? trip).parts.filter(({ order }) => order !== null);
      const parts: PastTrip["parts"] = [];
      for (const { entry, foundIn } of status === "booked"
        ? bought
        : (trip.approvals.at(-1)?.covers ?? [])) {
        const { situation: digest } = await listings.get(entry.listingId);
        const facts = (await vault.open([digest])).get(digest);
        if (facts === undefined) continue;
        const market = (await listings.get(foundIn)).entries.map(({ offer }) => offer);
        parts.push({
          offer: (await listings.entry(entry)).offer,
          situation: { ...situationSchema.parse(facts), market },
        });
      }
      const travellerEmail = parts[0]?.situation.traveller.email;
      if (travellerEmail) yield { id, status, travellerEmail, parts };
    }
  }
}
