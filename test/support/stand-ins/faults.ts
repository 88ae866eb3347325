// The calls that a stand-in receives, and the ways in which it can be told to fail them.
import type { Response } from "express";
import type { Answer, ApiCall } from "../../../src/tools/demo/stand-ins/delivery.js";
import { startSlack, type SlackStandIn } from "../../../src/tools/demo/stand-ins/slack/server.js";
import { slackRefusal } from "../../../src/tools/demo/stand-ins/slack/web-api.js";
import { teamsRefusal } from "../../../src/tools/demo/stand-ins/teams/connector.js";
import { startTeams, type TeamsStandIn } from "../../../src/tools/demo/stand-ins/teams/server.js";

type CallKind = "post" | "update" | "lookup" | "other";

export type Fault = {
  /** A kind of call, or the platform's own name for one. Every call when left out. */
  on?: string;
  /**
   * An HTTP status; "outage", which drops the connection; "lostReply", which does the work and
   * then drops it; a refusal with the platform's own error code; or the answer to a call that the
   * stand-in does not know.
   */
  with: number | "outage" | "lostReply" | { error: string } | { answer: object };
  retryAfterSeconds?: number;
  /** Once when left out, except that an outage lasts until `recover`. */
  times?: number;
};

/** `status` is 0 when the connection was dropped. */
export type ReceivedCall = { name: string; kind: CallKind; body: unknown; status: number };

function kindOf({ name, body }: ApiCall): CallKind {
  if (["chat.postMessage", "createConversation", "send", "reply"].includes(name)) return "post";
  if (name === "chat.update" || name === "update") return "update";
  if (name === "response_url")
    return String(Reflect.get(Object(body), "replace_original")) === "true" ? "update" : "other";
  return /^(users\.|member$|pagedMembers$)/.test(name) ? "lookup" : "other";
}

export class Faults {
  readonly calls: ReceivedCall[] = [];
  private armed: (Fault & { times: number })[] = [];

  constructor(private readonly refusal: (code: string) => Answer) {}

  fail(fault: Fault): void {
    this.armed.push({ ...fault, times: fault.times ?? (fault.with === "outage" ? Infinity : 1) });
  }

  recover(): void {
    this.armed = [];
  }

  /** Answers with the result of `work`, unless a fault is armed for this call. */
  answer(received: ApiCall, response: Response, work: () => Answer): void {
    const call = { ...received, kind: kindOf(received) };
    const fault = this.armed.find(
      ({ on, times }) => times > 0 && (on === undefined || on === call.name || on === call.kind),
    );
    if (fault) fault.times -= 1;
    const answer = fault ? this.failing(fault, work) : work();
    this.calls.push({ ...call, status: answer?.status ?? 0 });
    if (!answer) {
      response.destroy();
      return;
    }
    if (answer.status === 429) response.set("retry-after", String(fault?.retryAfterSeconds ?? 1));
    response.status(answer.status).json(answer.body);
  }

  private failing(fault: Fault, work: () => Answer): Answer | null {
    if (typeof fault.with === "object") {
      const given = fault.with;
      return "answer" in given ? { status: 200, body: given.answer } : this.refusal(given.error);
    }
    if (typeof fault.with === "number") {
      const code = fault.with === 429 ? "ratelimited" : "service_error";
      return { ...this.refusal(code), status: fault.with };
    }
    if (fault.with === "lostReply") work();
    return null;
  }
}

export type FaultySlack = SlackStandIn & { faults: Faults };
export type FaultyTeams = TeamsStandIn & { faults: Faults };

export async function startFaultySlack(
  options: Parameters<typeof startSlack>[0],
): Promise<FaultySlack> {
  const faults = new Faults(slackRefusal);
  return { ...(await startSlack(options, (...call) => faults.answer(...call))), faults };
}

export async function startFaultyTeams(
  options: Parameters<typeof startTeams>[0],
): Promise<FaultyTeams> {
  const faults = new Faults(teamsRefusal);
  return { ...(await startTeams(options, (...call) => faults.answer(...call))), faults };
}
