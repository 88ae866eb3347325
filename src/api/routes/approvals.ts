import { z } from "zod";
import { personByEmail } from "../../store/people/people.js";
import { waitingPage } from "../../store/trips/pages.js";
import { loadTrip } from "../../store/trips/trips.js";
import { moneySchema } from "../../travel/money.js";
import { approvalSchema, holdersOf } from "../../trip/approval/approval.js";
import { Refusal } from "../../admin/refusal.js";
import { reassignApproval } from "../../admin/trips/reassign.js";
import { waitingAmong, type Waiting } from "../../admin/trips/waiting.js";
import { emailInput } from "../input.js";
import { listRoute, timeKey } from "../paging.js";
import { BASE, named, route, type Route } from "../route.js";
import { noSuchTrip, tripIdInput } from "./trips.js";

const itemSchema = z.object({
  tripId: z.string(),
  approvalId: z.int().describe("Counts the trip's requests from 1."),
  traveller: z.string().describe("An email."),
  waitingFor: z.array(z.string()).describe("The emails of those whose answer is wanted now."),
  total: z.array(moneySchema).describe("What is asked for, by currency. For a change, the extra."),
  rules: z.array(z.string()).describe("The policy's rules that the trip breaks."),
  startsOn: z.iso.date().nullable(),
  deadline: z.iso.datetime(),
  silence: approvalSchema.shape.silence.describe("What happens at the deadline with no answer."),
});

function itemOf(waiting: Waiting): z.infer<typeof itemSchema> {
  const { id, approvalId, traveller, holders, total, rules, startsOn, deadline, silence } = waiting;
  const waitingFor = holders.map(({ email }) => email);
  return {
    tripId: id,
    approvalId,
    traveller,
    waitingFor,
    total,
    rules,
    startsOn,
    deadline,
    silence,
  };
}

const reassignmentSchema = z.strictObject({
  from: emailInput.describe("Someone whom the request waits for."),
  to: emailInput.describe("Who is to answer in their place."),
  approvalId: z.int().optional().describe("Refuses the move if another request is now waiting."),
});

export const APPROVAL_ROUTES: Route[] = [
  listRoute(
    {
      path: "/approvals",
      operationId: "listApprovals",
      summary: "List the requests that wait for an answer, nearest deadline first",
      name: "Approval",
      item: itemSchema,
      key: z.tuple([timeKey, z.string()]),
      filters: { approver: emailInput.optional().describe("Only what waits for this person now.") },
    },
    async ({ engine: { db } }, { approver, ...wanted }) => {
      const person = approver === undefined ? undefined : await personByEmail(db, [approver]);
      if (person === null) return { items: [], last: null };
      const { items: ids, last } = await waitingPage(db, { ...wanted, approverId: person?.id });
      // The store also finds those whose turn comes at a later stage.
      const isTheirs = ({ holders }: Waiting): boolean =>
        !person || holders.some(({ id }) => id === person.id);
      return { items: (await waitingAmong(db, ids)).filter(isTheirs).map(itemOf), last };
    },
  ),
  route(
    {
      method: "post",
      path: "/approvals/{tripId}/reassign",
      operationId: "reassignApproval",
      summary: "Move a waiting request to another approver",
      description: "The deadline stays. The trip's record names the token.",
      params: z.object({ tripId: tripIdInput }),
      body: named("Reassignment", reassignmentSchema),
      answer: named("Reassigned", itemSchema.pick({ tripId: true, waitingFor: true })),
      conflict: "It does not wait for `from`, or `to` may not or cannot approve it.",
    },
    async (caller, { tripId }, { from, to, approvalId }) => {
      const { engine, actor } = caller;
      const stored = (await loadTrip(engine.db, tripId)) ?? noSuchTrip();
      const open = stored.snapshot.trip.approvals.find(({ outcome }) => outcome === null);
      const holder = await personByEmail(engine.db, [from]);
      if (!open || !holder || !holdersOf(open).includes(holder.id)) {
        const whom = open ? "the person in `from`" : "anyone's approval";
        const message = `This trip does not wait for ${whom}. ${BASE}/approvals shows who waits for whom.`;
        throw new Refusal("not_reassigned", message);
      }
      const wanted = { approvalId: approvalId ?? open.id, from: holder.id, to, by: actor };
      await reassignApproval(engine, stored, wanted);
      await caller.audit({ action: "reassigned", tripId });
      const [waiting] = await waitingAmong(engine.db, [tripId]);
      return { tripId, waitingFor: waiting ? itemOf(waiting).waitingFor : [] };
    },
  ),
];
