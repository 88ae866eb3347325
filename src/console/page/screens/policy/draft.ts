// An admin's draft, which this browser keeps, and what the server makes of it.
import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import type { Draft, Review } from "../../../../admin/policy-editing/drafts.js";
import { call, useDebounced } from "../../api.js";

const listeners = new Set<() => void>();
/** Drafts that the browser refused to store. They last as long as the tab. */
const unstored = new Map<string, string | null>();
addEventListener(
  "beforeunload",
  (event) => [...unstored.values()].some(Boolean) && event.preventDefault(),
);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  // Another tab's edits show here too, so that neither overwrites the other.
  addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    removeEventListener("storage", listener);
  };
}

function load(key: string): string | null {
  try {
    return unstored.has(key) ? (unstored.get(key) ?? null) : localStorage.getItem(key);
  } catch {
    return null;
  }
}

function store(key: string, draft: Draft | null): void {
  const json = draft && JSON.stringify(draft);
  try {
    if (json) localStorage.setItem(key, json);
    else localStorage.removeItem(key);
    unstored.delete(key);
  } catch {
    unstored.set(key, json);
  }
  for (const listener of listeners) listener();
}

function parse(json: string | null): Draft | null {
  try {
    const draft = JSON.parse(json ?? "null") as Draft | null;
    return typeof draft?.yaml === "string" ? draft : null;
  } catch {
    return null;
  }
}

/** It is kept in the browser because, once a session has ended, the server takes nothing. */
export function useDraft(readerId: string): [Draft | null, (draft: Draft | null) => void] {
  const key = `wayleave.policy-draft.1.${readerId}`;
  const json = useSyncExternalStore(subscribe, () => load(key));
  return [useMemo(() => parse(json), [json]), (draft) => store(key, draft)];
}

export type Reviewing = {
  /** The last that came, which stays while the next is awaited. */
  review: Review | null;
  isFresh: boolean;
  failure: string | null;
  retry(): void;
};

/** A failed check is tried again whenever `signal` changes. */
export function useReview(draft: Draft | null, signal: unknown): Reviewing {
  const [last, setLast] = useState<{ review: Review; of: Draft } | null>(null);
  const [failure, setFailure] = useState<string | null>(null);
  const [tries, setTries] = useState(0);
  const settled = useDebounced(draft, 300);
  const retry = (): void => setTries((count) => count + 1);
  useEffect(() => {
    if (failure) retry();
  }, [signal]);
  useEffect(() => {
    let isWanted = true;
    if (settled) {
      call<Review>("POST", "/policy/check", settled).then(
        (review) => {
          if (!isWanted) return;
          setLast({ review, of: settled });
          setFailure(null);
        },
        ({ message }: Error) => isWanted && setFailure(message),
      );
    }
    return () => void (isWanted = false);
  }, [settled, tries]);
  return { review: last?.review ?? null, isFresh: last?.of === draft, failure, retry };
}
