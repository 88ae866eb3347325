// The wishes that someone has for all their trips. They are encrypted with the details that the person has stated.
import type { Wish } from "../../travel/wishes.js";
import type { Cipher } from "../db/cipher.js";
import type { Queryable } from "../db/database.js";
import { stateDetails, statedBy, type Person } from "./people.js";

export function lastingWishesOf(person: Person, cipher: Cipher): Wish[] {
  return statedBy(person, cipher).wishes ?? [];
}

export function saveLastingWishes(
  db: Queryable,
  cipher: Cipher,
  person: Person,
  wishes: Wish[],
): Promise<void> {
  return stateDetails(db, cipher, person, { wishes });
}
