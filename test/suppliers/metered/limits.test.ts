import { expect, test, vi } from "vitest";
import { MINUTE_MS } from "../../../src/travel/dates.js";
import { answerOf, firstAttempt, SAMPLE_PASSENGER } from "../shopping.js";
import { acmeOn, by, latch, onDay, useReplicas } from "./setup.js";

const FAILED = { kind: "failed", retryAfterMs: null } as const;
const replicas = useReplicas("embedded");

async function acmeWith(limits: Record<string, string> = {}) {
  const env = Object.entries(limits).map(([name, value]) => [`WAYLEAVE_ACME_${name}`, value]);
  const scene = acmeOn(await replicas(), Object.fromEntries(env));
  const { here, acme } = scene;
  const offer = answerOf(await acme.search(onDay(0)))[0]!;
  acme.search.mockClear();
  let day = 0;
  return {
    ...scene,
    search: () => here.search(onDay(day++), by("ana")),
    book: () => here.book(offer, SAMPLE_PASSENGER, firstAttempt()),
    price: () => here.price(offer),
    /** A payment, an undo, a look-up and a read, one after another. */
    finish: async () => [
      (await here.pay("order", offer.total, firstAttempt())).kind,
      (await here.cancel("order", firstAttempt())).kind,
      (await here.lookUp("book", firstAttempt(), null)).kind,
      (await here.read("order")).kind,
    ],
  };
}
const FINISHED = ["done", "done", "absent", "answered"];

test("over the rate limit, new business is told when to come back, and old business goes on", async () => {
  const { search, book, finish, skip, recorded } = await acmeWith({ CALLS_A_MINUTE: "2" });
  await search();
  skip(20_000);
  await search();

  expect(await search()).toEqual({ kind: "failed", retryAfterMs: 40_000 });
  expect(await book()).toEqual({ kind: "busy", retryAfterMs: 40_000 });
  skip(40_000);
  expect((await search()).kind).toBe("answered");
  expect(await finish()).toEqual(FINISHED);
  expect(await recorded("ana")).toEqual([
    "called 10000",
    "called 10000",
    "held_back 0",
    "called 10000",
  ]);
});

test("one person takes a quarter of a supplier's calls, and refused searches take none", async () => {
  const { here, skip } = acmeOn(await replicas(), {
    WAYLEAVE_ACME_CALLS_A_MINUTE: "12",
    WAYLEAVE_SEARCH_BUDGET_PERSON_HOUR: "0.03",
  });
  let day = 0;
  const searches = async (personId: string, count: number) => {
    const answers = [];
    for (let nth = 0; nth < count; nth++) {
      const read = await here.search(onDay(day++ % 20), {
        tripId: personId,
        personId,
        fresh: true,
      });
      answers.push(read.kind === "failed" ? (read.why ?? "wait") : "found");
    }
    return answers;
  };

  expect(await searches("ana", 4)).toEqual(["found", "found", "found", "wait"]);
  skip(MINUTE_MS);
  expect(new Set(await searches("ana", 15))).toEqual(new Set(["person_limit"]));
  expect(await searches("bo", 3)).toEqual(["found", "found", "found"]);
});

test("a supplier's own request to wait is honoured for everyone", async () => {
  const { acme, search, finish, skip } = await acmeWith();
  acme.search.mockResolvedValueOnce({ kind: "failed", retryAfterMs: 9000 });
  await search();

  skip(4000);
  expect(await search()).toEqual({ kind: "failed", retryAfterMs: 5000 });
  expect(await finish()).toEqual(FINISHED);
  skip(5000);
  expect((await search()).kind).toBe("answered");
});

test("a supplier that hangs holds 12 workers at most, and 4 of them only to finish things", async () => {
  const { acme, here, book, search, finish } = await acmeWith();
  const { open, opened } = latch();
  const hang = async () => opened.then(() => ({ kind: "refused", why: "rejected" }) as const);
  acme.book.mockImplementation(hang);

  const calls = Array.from({ length: 8 }, book);
  expect(await book()).toEqual({ kind: "busy", retryAfterMs: 2000 });
  expect(await search()).toEqual({ kind: "failed", retryAfterMs: 2000 });
  expect(await finish()).toEqual(FINISHED);
  acme.cancel.mockImplementation(hang);
  calls.push(...Array.from({ length: 4 }, () => here.cancel("order", firstAttempt())));
  expect(await finish()).toEqual(["busy", "busy", "inconclusive", "failed"]);

  open();
  await Promise.all(calls);
  expect(acme.book).toHaveBeenCalledTimes(8);
  expect((await search()).kind).toBe("answered");
});

test("five failures in a row stop new business, but never a payment, an undo or a look-up", async () => {
  const { acme, search, price, book, finish, ports } = await acmeWith();
  acme.search.mockResolvedValue(FAILED);

  for (let nth = 0; nth < 6; nth++) await search();

  expect(acme.search).toHaveBeenCalledTimes(5);
  expect(await finish()).toEqual(FINISHED);
  expect(await price()).toEqual({ kind: "failed", retryAfterMs: 30_000 });
  expect(await book()).toEqual({ kind: "busy", retryAfterMs: 30_000 });
  expect(acme.book).not.toHaveBeenCalled();
  expect(ports.log.lines).toMatchObject([{ level: "warn", supplier: "acme" }]);
});

test("an open breaker lets one trial through at a time, and a good answer closes it", async () => {
  const { acme, search, price, skip, stallSearch } = await acmeWith({ BREAKER_FAILURES: "1" });
  acme.search.mockResolvedValueOnce(FAILED).mockResolvedValueOnce(FAILED);
  await search();
  skip(30_000);
  expect(await search()).toEqual(FAILED);
  expect(await search()).toEqual({ kind: "failed", retryAfterMs: 30_000 });

  skip(30_000);
  const [stall, trial] = [stallSearch(), search()];
  await stall.arrived;
  expect((await price()).kind).toBe("failed");
  stall.letGo();
  await trial;

  expect((await price()).kind).toBe("answered");
});

test("bad credentials stay visible, instead of opening the breaker", async () => {
  const { acme, search } = await acmeWith({ BREAKER_FAILURES: "1" });
  acme.search.mockResolvedValue({ ...FAILED, why: "account" });

  await search();

  expect(await search()).toEqual({ ...FAILED, why: "account" });
});

test("a slow search is left out, and its answer serves the next one", async () => {
  const { acme, here, there, ports, stallSearch } = await acmeWith({
    SEARCH_TIMEOUT_MS: "9000",
    BREAKER_FAILURES: "1",
  });
  const stall = stallSearch();
  const timers = vi.spyOn(globalThis, "setTimeout");
  const slow = here.search(onDay(0));
  await stall.arrived;
  const [timeIsUp] = timers.mock.calls.find(([, ms]) => ms === 9000)!;
  timers.mockRestore();

  timeIsUp();

  expect(await slow).toEqual(FAILED);
  const published = vi.spyOn(ports.searches, "publish");
  stall.letGo();
  await vi.waitFor(() => expect(published).toHaveResolved(), 30_000);
  expect(answerOf(await there.search(onDay(0)))).toHaveLength(1);
  expect(acme.search).toHaveBeenCalledTimes(1);
  expect(await here.search(onDay(1))).toEqual({ kind: "failed", retryAfterMs: 30_000 });
});

test("a write is sent once and waited for, however long it takes", async () => {
  const { acme, book } = await acmeWith();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  acme.book.mockImplementation(
    () =>
      new Promise((resolve) =>
        setTimeout(resolve, 10 * MINUTE_MS, { kind: "refused", why: "rejected" }),
      ),
  );

  const outcome = book();
  await vi.advanceTimersByTimeAsync(10 * MINUTE_MS);
  vi.useRealTimers();

  expect(await outcome).toEqual({ kind: "refused", why: "rejected" });
  expect(acme.book).toHaveBeenCalledTimes(1);
});

test("with our own records down, nothing is searched, and a write's answer still arrives", async () => {
  const { acme, search, book, ports } = await acmeWith({ CALLS_AT_ONCE: "1" });
  vi.spyOn(ports.ledger, "charge").mockRejectedValue(new Error("Down"));
  vi.spyOn(ports.searches, "unshare").mockRejectedValue(new Error("Down"));
  acme.book.mockResolvedValueOnce({ kind: "refused", why: "sold_out" });

  expect(await search()).toEqual(FAILED);
  expect(acme.search).not.toHaveBeenCalled();
  expect(await book()).toEqual({ kind: "refused", why: "sold_out" });
});

test("a call that the supplier does not offer stays missing", async () => {
  const { here } = await acmeWith();
  expect([typeof here.quoteCancel, typeof here.exchange, typeof here.orders]).toEqual([
    "undefined",
    "undefined",
    "undefined",
  ]);
});
