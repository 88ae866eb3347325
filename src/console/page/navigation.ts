// The address bar holds the page and its filters, so any view can be bookmarked or shared.
import { navigate, useLocationProperty, useSearch } from "wouter/use-browser-location";
import { withQuery } from "./api.js";

export const BASE = "/admin";

type Query = Record<string, string | undefined>;

/** Goes there without adding to the browser's history. */
export function replacePage(to: string): void {
  navigate(BASE + to, { replace: true });
}

export function useFragment(): string {
  return useLocationProperty(() => location.hash.slice(1));
}

export function useQuery(): [Query, (change: Query) => void] {
  // wouter's `useSearchParams` decodes twice, which would alter a search that holds a "%".
  const query = Object.fromEntries(new URLSearchParams(useSearch()));
  const path = location.pathname.slice(BASE.length);
  return [query, (change) => replacePage(withQuery(path, { ...query, ...change }))];
}
