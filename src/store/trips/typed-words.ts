// Words that someone typed about a trip, which wait for the click that sends them.
import type { Stores } from "../unit-of-work/unit-of-work.js";

/** Empty once erased. A button can name any digest, so only this person's own words are given. */
export async function typedWords(
  { db, vault }: Pick<Stores, "db" | "vault">,
  digest: string,
  owner: { personId: string; tripId: string },
): Promise<string> {
  if ((await db.sealed.count({ where: { digest, ...owner } })) === 0) return "";
  const words = (await vault.open([digest])).get(digest);
  return typeof words === "string" ? words : "";
}
