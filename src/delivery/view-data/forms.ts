// Loads what the trip form and the profile form are filled in with.
import type { Cipher } from "../../store/db/cipher.js";
import type { PolicyStore } from "../../store/policies.js";
import { detailsOf, type Person } from "../../store/people/people.js";
import type { People } from "../../store/people/lookups.js";
import type { StoredTrip } from "../../store/trips/rows.js";
import type { Vault } from "../../store/trips/sealed.js";
import { answersIn } from "../../store/trips/trip-policy.js";
import type { Form } from "../../messages/view.js";
import type { FormStart } from "../../messages/forms/trip.js";
import { profileForm } from "../../messages/forms/details.js";
import type { Formatter } from "../../messages/formatter.js";
import { isChangeable } from "../../trip/request/changeable.js";

export async function formStart(
  ports: { policies: PolicyStore; vault: Vault },
  person: Person | null,
  stored: StoredTrip | null,
): Promise<FormStart> {
  const policy = await ports.policies.current();
  const home = person?.homeAirport ?? person?.usualOrigin ?? null;
  if (!stored || !isChangeable(stored.snapshot)) return { policy, home };
  const { draft, bookingGeneration } = stored.snapshot.trip;
  const answers = await answersIn(ports, draft, policy);
  return { policy, home, draft, isBooked: bookingGeneration > 0, answers };
}

export async function profileFormOf(
  { people, cipher }: { people: People; cipher: Cipher },
  person: Person,
  format: Formatter,
): Promise<Form> {
  const { platform } = await people.preferencesOf(person.id);
  return profileForm(detailsOf(person, cipher), platform, format);
}
