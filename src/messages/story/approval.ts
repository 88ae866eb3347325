// Who was asked, who decided, and on whose behalf.
import { actorName } from "../../people/actors.js";
import { isDeepStrictEqual } from "node:util";
import { listOf, partInWords, told } from "./telling.js";
import type { DecisionOf, Telling, Told } from "./telling.js";
import { nounOf } from "../../travel/offers.js";

const PLATFORMS = { slack: "in Slack", teams: "in Teams", email: "by email" };
const PROTECTIONS = {
  hold: "The fare is held meanwhile.",
  book: "What was bought is cancelled unless it is approved.",
  wait: "The price is not held meanwhile.",
  after_the_fact: "It is booked already, so this is after the fact.",
};
const DETOURS = {
  away: "is away",
  left: "has left the company",
  unreachable: "cannot be reached",
  own_trip: "cannot approve their own trip",
  reorganised: "is no longer this trip's approver in the directory",
};

export function asked(
  { personIds, deadlineMs, protection }: DecisionOf<"asked">,
  { nameOf, format }: Telling,
): Told {
  const [who, was] = [listOf(personIds.map(nameOf)), personIds.length === 1 ? "was" : "were"];
  return told(
    "plain",
    `${who} ${was} asked to decide by ${format.moment(deadlineMs)}.`,
    PROTECTIONS[protection],
  );
}

export function answered(
  answer: DecisionOf<"answered">,
  { nameOf, format, later: [next] }: Telling,
): Told {
  const { by, onBehalfOf, platform, approved, afterTheFact, totals, price } = answer;
  if (next?.step === "agreed" && next.offered)
    return told("plain", `${nameOf(by)}'s offer counts as their approval of that option.`);
  const request = price ? `the ${format.money(...price)} request` : "the request";
  const sentence = [
    `${nameOf(by)} ${approved ? "approved" : "declined"} ${request}`,
    afterTheFact ? " after the fact" : "",
    ` ${PLATFORMS[platform]}`,
    onBehalfOf ? `, on behalf of ${nameOf(onBehalfOf)}` : "",
    approved && !isDeepStrictEqual(totals, price)
      ? `, allowing up to ${format.money(...totals)}`
      : "",
  ];
  return told("plain", `${sentence.join("")}.`);
}

export function question({ by }: DecisionOf<"question">, { nameOf }: Telling): Told {
  return told("plain", `${nameOf(by)} asked a question before deciding.`);
}

export function suggested(
  { by, option }: DecisionOf<"suggested">,
  { nameOf, format }: Telling,
): Told {
  const what = option ? `another ${nounOf(option.kind)}` : "another option";
  return told(
    "plain",
    `${nameOf(by)} offered ${what}${option ? `: ${partInWords(option, format)}, at ${format.money(option.total)}` : ""}.`,
  );
}

export function withdrawn(
  { why }: DecisionOf<"withdrawn">,
  { actor, nameOf, travellerId }: Telling,
): Told {
  if (why === "event_moved")
    return told("plain", "The request was withdrawn, because the organiser moved the event.");
  return why === "asked"
    ? told("plain", `${actor} withdrew the request.`)
    : told(
        "plain",
        `The request was withdrawn, because ${nameOf(travellerId)} has left the company.`,
      );
}

export function prodded(
  { why, personIds }: DecisionOf<"prodded">,
  { actor, nameOf }: Telling,
): Told {
  const who = listOf(personIds.map(nameOf));
  if (why === "reply") return told("plain", `${actor} answered the question from ${who}.`);
  return told("routine", `${why === "nudge" ? `${actor} nudged` : "Wayleave reminded"} ${who}.`);
}

export function unroutable(): Told {
  return told("bad", "Nobody who may approve the request could be reached.");
}

export function silence({ accepted }: DecisionOf<"silence">): Told {
  return told(
    "warn",
    accepted
      ? "Nobody answered by the deadline, so under the policy the request was accepted by silence."
      : "Nobody answered by the deadline, so the request expired.",
  );
}

export function returned({ personId, from }: DecisionOf<"returned">, { nameOf }: Telling): Told {
  const others = listOf(from.map(nameOf));
  return told(
    "plain",
    `${nameOf(personId)} is back, so the request returned to them${others && ` from ${others}`}.`,
  );
}

export function detour(
  { from, to, why, by }: DecisionOf<"detour">,
  { nameOf, travellerId, requesterId }: Telling,
): Told {
  const [holder, next] = [nameOf(from), listOf(to.map(nameOf))];
  if (why === "admin") {
    const admin = by ? (actorName(by) ?? nameOf(by)) : "An admin";
    return told(
      "plain",
      next
        ? `${admin} moved the request from ${holder} to ${next}.`
        : `${admin} took ${holder} off the request.`,
    );
  }
  if (why === "silent")
    return told(
      "warn",
      `${holder} has not answered${next && `, so the request was escalated to ${next}`}.`,
    );
  const isAdmin = why === "own_trip" && from !== travellerId && from !== requesterId;
  return told(
    "plain",
    `${holder} ${isAdmin ? "cannot approve a change that they worked on" : DETOURS[why]}, so the request ${next ? `went to ${next}` : "no longer waits for them"}.`,
  );
}
