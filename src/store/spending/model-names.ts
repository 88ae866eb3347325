import { detailsSchema } from "../../travel/passenger.js";
import type { Cipher } from "../db/cipher.js";
import type { Database } from "../db/database.js";

/** Every name that anyone goes by or travels under, leavers included, to keep out of data sets. */
export async function everyName({ prisma }: Database, cipher: Cipher): Promise<string[]> {
  const people = await prisma.person.findMany({
    select: { name: true, listed: true, stated: true },
  });
  return people.flatMap(({ name, listed, stated }) => [
    name,
    ...[listed, stated].flatMap((sealed) => {
      if (!sealed) return [];
      const { givenName, familyName } = detailsSchema.parse(cipher.open(sealed));
      return `${givenName ?? ""} ${familyName ?? ""}`;
    }),
  ]);
}
