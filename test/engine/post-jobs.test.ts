import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { jobsForPosts } from "../../src/delivery/jobs.js";

const at = (nowMs: number) => ({ nowMs: () => nowMs, newId: randomUUID });
const status = (tripId = "WL-1") => ({ lane: "ana", post: { kind: "status", tripId } as const });

test("a trip's passing steps share one later redraw, and the step that it stops at is drawn at once", () => {
  const [first] = jobsForPosts(at(10_100), [status()], true);

  expect(first).toMatchObject({ data: { lane: "ana" }, startAtMs: 11_000 });
  expect(jobsForPosts(at(10_400), [status()], true)).toEqual([first]);
  expect(jobsForPosts(at(10_600), [status()], true)).toMatchObject([{ startAtMs: 12_000 }]);
  expect(jobsForPosts(at(10_400), [status("WL-2")], true)[0]!.id).not.toBe(first!.id);
  expect(jobsForPosts(at(10_400), [status()], false)[0]).not.toHaveProperty("startAtMs");
});

test("anything else in the traveller's lane does not wait", () => {
  const remark = {
    lane: "ana",
    post: { kind: "remark", accountId: "ana", remark: "help" } as const,
  };

  expect(jobsForPosts(at(10_100), [remark, status()], true)).toEqual([
    { id: expect.any(String), queue: "post", data: { lane: "ana" } },
  ]);
});
