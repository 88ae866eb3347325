// Loads the policy version that governs a trip, and the trip's answers to that policy's questions.
import type { Answers, Policy } from "../../policy/policy.js";
import type { Draft } from "../../trip/request/draft.js";
import { answersAmong } from "../../trip/request/answers.js";
import { governingPolicy, type GoverningPolicy } from "../../trip/offers/policy-version.js";
import type { Trip } from "../../trip/context.js";
import type { PolicyStore } from "../policies.js";
import type { Listings } from "./listings.js";
import type { Vault } from "./sealed.js";

export function loadPolicy(
  policies: Pick<PolicyStore, "byVersion" | "current">,
  { version }: GoverningPolicy,
): Promise<Policy> {
  return version ? policies.byVersion(version) : policies.current();
}

/** The version that explains what the trip shows now. */
export async function policyOf(
  { policies, listings }: { policies: PolicyStore; listings: Listings },
  trip: Trip,
): Promise<Policy> {
  const listing = trip.list && (await listings.get(trip.list.listingId));
  return loadPolicy(policies, governingPolicy(trip, { kind: "explaining", listing }));
}

export async function answersIn(
  { vault }: { vault: Vault },
  draft: Draft,
  policy: Policy,
): Promise<Answers> {
  const digests = [draft.answers, draft.purpose].flatMap((digest) => digest ?? []);
  return answersAmong(await vault.open(digests), draft, policy);
}
