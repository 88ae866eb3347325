import type { DirectoryPerson } from "./person.js";

/** The group that every guest is in, so that a policy can give guests rules of their own. */
export const GUESTS_GROUP = "guests";

/** Clears what a guest had from their sponsor, and their group. */
export const NO_LONGER_A_GUEST = {
  groups: [],
  managerId: null,
  department: null,
  costCentre: null,
  legalEntity: null,
};

/** As the directory starts from when it comes to list them. Outside it, only a guest has these fields. */
export function asStaff(person: DirectoryPerson): DirectoryPerson {
  return person.inDirectory ? person : { ...person, ...NO_LONGER_A_GUEST };
}

/** Someone from outside, invited for one trip. If the directory comes to list them, they are staff. */
export function isGuest(person: { sponsorId: string | null; inDirectory: boolean }): boolean {
  return person.sponsorId !== null && !person.inDirectory;
}
