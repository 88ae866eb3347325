import { expect, test } from "vitest";
import { deferRedraws } from "../../src/engine/jobs-and-posts.js";

const work = (id) => ({ id, work: { type: "price" }, jobId: "job", started: true });
const status = { lane: "ana", post: { kind: "status", tripId: "WL-1" } };
const card = {
  lane: "max",
  post: { kind: "approval", tripId: "WL-1", approvalId: 1, personId: "max" },
};
const remark = { lane: "ana", post: { kind: "remark", accountId: "ana", remark: "help" } };

test("a trip's passing steps share one later redraw, and the step that it stops at is drawn at once", () => {
  const [pricing, buying] = [work("pricing"), work("buying")];

  const first = deferRedraws([], [pricing], pricing, [status, card]);
  const second = deferRedraws(first.pending, [buying], buying, [status]);
  const last = deferRedraws(second.pending, [], undefined, [status]);

  expect([first.posts, second.posts]).toEqual([[], []]);
  expect(last).toEqual({ pending: [], posts: [status, card] });
});

test("anything else does not wait, and takes the redraws with it", () => {
  const [pricing, buying] = [{ ...work("pricing"), deferred: [card] }, work("buying")];

  expect(deferRedraws([pricing], [buying], buying, [remark, remark, status])).toEqual({
    pending: [buying],
    posts: [card, remark, remark, status],
  });
});

test("work that waits before it starts holds no redraw back", () => {
  const retry = work("retry");

  expect(deferRedraws([], [retry], undefined, [status])).toEqual({
    pending: [retry],
    posts: [status],
  });
});
