// The least that is durable: plain SQL, one commit for each event and each effect.
import { randomUUID } from "node:crypto";
import pg from "pg";
import type { Contender } from "./contender.js";
import { post, received } from "./mailbox.js";
import * as supplier from "./suppliers.js";

export async function open(url: string): Promise<Contender> {
  const pool = new pg.Pool({ connectionString: url, max: 20 });
  await pool.query("CREATE TABLE trip (id text PRIMARY KEY, step text, state jsonb, offers jsonb)");

  /** Undefined when the trip has already left `from`. */
  async function move(id: string, from: string, to: string, more: object) {
    const { rows } = await pool.query(
      "UPDATE trip SET step = $3, state = state || $4 WHERE id = $1 AND step = $2 RETURNING state",
      [id, from, to, more],
    );
    return rows[0]?.state;
  }

  async function click(id: string) {
    const state = await move(id, "waiting", "approved", {});
    if (!state) return;
    const offer = supplier.reprice(state.offer);
    await move(id, "approved", "priced", { offer });
    const held = supplier.hold(id, offer);
    await move(id, "priced", "held", { held });
    await move(id, "held", "housed", { room: supplier.bookRoom(id) });
    const issued = supplier.ticket(held.id, offer.total);
    await move(id, "housed", "ticketed", { issued });
    post(id, "confirmation", issued);
    await move(id, "ticketed", "told", {});
  }

  return {
    async trip(number, clicks) {
      const id = randomUUID();
      const date = supplier.dateOf(number);
      await pool.query("INSERT INTO trip VALUES ($1, 'asked', $2)", [id, { date }]);
      const offers = supplier.searchFlights(date);
      await pool.query("UPDATE trip SET step = 'choosing', offers = $2 WHERE id = $1", [
        id,
        JSON.stringify(offers),
      ]);
      post(id, "options", supplier.judge(offers));
      const offer = offers[(await received(id, "options"))[0]!.index]!;
      await move(id, "choosing", "waiting", { offer });
      post(id, "card", offer);
      await received(id, "card");
      await Promise.all([
        received(id, "confirmation"),
        ...Array.from({ length: clicks }, () => click(id)),
      ]);
    },
    close: () => pool.end(),
  };
}
