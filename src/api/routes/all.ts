// Everything that a token can do. No route may approve, decline, buy or cancel: each of those is a
// person's consent to terms that they were shown.
import type { Route } from "../route.js";
import { APPROVAL_ROUTES } from "./approvals.js";
import { PEOPLE_ROUTES } from "./people.js";
import { TRANSACTION_ROUTES } from "./transactions.js";
import { TRIP_ROUTES } from "./trips.js";

export const ROUTES: Route[] = [
  ...TRIP_ROUTES,
  ...APPROVAL_ROUTES,
  ...PEOPLE_ROUTES,
  ...TRANSACTION_ROUTES,
];
