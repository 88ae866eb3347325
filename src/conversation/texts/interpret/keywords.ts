// Whole messages that ask for a form or an action. They are matched as they are, with no reader.
import { fold } from "../../../travel/text.js";
import type { Snapshot } from "../../../trip/machine.js";
import { isChangeable } from "../../../trip/request/changeable.js";
import { wishesToRepeat } from "../../../trip/request/repeat.js";
import { say, send, type Command } from "./commands.js";
import { awaitsPrivateText } from "./free-text.js";

const KEYWORDS = {
  away: /^((i m|i am|im|i will be|i ll be|set|set me) )?(away|out of (the )?office|ooo|on leave|on vacation)( .*)?$|^(estou |vou estar )?(ausente|de ferias|ausencia)( .*)?$/,
  back: /^(i m|i am|im) back$|^(voltei|estou de volta)$/,
  ownData:
    /^((export|download|show|get|send me) )?my (personal )?data$|^(exportar|baixar) (os )?meus dados( pessoais)?$|^meus dados pessoais$/,
  profile:
    /^((edit|show|open|update) )?(my )?(profile|details|passport|settings|preferences)$|^(editar )?(meu |meus )?(perfil|dados|passaporte|preferencias)$/,
  overview:
    /^((list|show) )?(my )?(trips|approvals|bookings)$|^(home|list|pending)$|^what (is waiting|waits) for me$|^(minhas )?(viagens|aprovacoes|pendencias)$/,
  report:
    /^(record|add|log|report) (a |an |my )?(outside |external )?(booking|trip|stay|reservation)\b|^(i )?booked .*\b(elsewhere|myself|directly)$|^registrar (uma )?(reserva|viagem)\b/,
  talk: /^(i (want|need|would like) to |can i |let me )?(talk|speak) (to|with) (a |an |the )?(person|human|agent|someone|travel desk)( please)?$|^(human|agent)$|^(quero )?falar com (um |uma |o |a )?(pessoa|humano|atendente|agente|alguem)$/,
  nudge: /^(nudge|remind)( (them|him|her|my manager|the approver))?$|^(cutucar|lembrar)$/,
  repeat:
    /^(repeat|same as)( (my|the))?( (last|previous))?( (trip|time))?$|^repetir( (a|minha))?( ultima)?( viagem)?$/,
  change:
    /^change( (my|the))?( (trip|booking|flight|dates))?$|^(alterar|mudar|remarcar)( (a|minha|o|meu))?( (viagem|reserva|voo))?$/,
  console: /^((open|abrir) (the |o )?)?(admin|console|admin console)$/,
} as const;

export type Keyword = keyof typeof KEYWORDS;

const MAX_KEYWORD_CHARS = 80;
/** "Away from home for three weeks" may well be the reason that was asked for. */
const COULD_BE_A_REASON: Keyword[] = ["away", "report", "console"];

export function keywordIn(text: string, current: Snapshot | null): Keyword | undefined {
  if (text.length > MAX_KEYWORD_CHARS) return undefined;
  const words = fold(text);
  const keyword = Object.keys(KEYWORDS)
    .filter((name): name is Keyword => name in KEYWORDS)
    .find((name) => KEYWORDS[name].test(words));
  return keyword && COULD_BE_A_REASON.includes(keyword) && awaitsPrivateText(current)
    ? undefined
    : keyword;
}

/** `subject` is the current trip, but for "nudge" a waiting one and for "repeat" the last booked. */
export function interpretKeyword(
  keyword: Keyword,
  subject: Snapshot | null,
  { hasTravelDesk }: { hasTravelDesk: boolean },
): Command {
  switch (keyword) {
    case "away":
    case "profile":
    case "report":
      return { kind: "form", form: keyword, tripId: null };
    case "change":
      return subject && isChangeable(subject)
        ? { kind: "form", form: "trip", tripId: subject.trip.id }
        : say(subject ? "cannot_change" : "no_trip");
    case "back":
      return { kind: "endAbsence" };
    case "overview":
    case "console":
    case "ownData":
      return { kind: keyword };
    case "talk":
      return hasTravelDesk ? send({ type: "talk" }, "already_with_desk") : say("no_desk");
    case "nudge": {
      const approvalId = subject?.trip.approvals.at(-1)?.id;
      return approvalId
        ? send({ type: "nudge", approvalId }, "nudged_lately")
        : say("nothing_waiting");
    }
    case "repeat": {
      if (!subject) return say("no_trip");
      const wishes = wishesToRepeat(subject.trip);
      const again = send({ type: "wish", wishes, source: { via: "rules" } }, "no_trip");
      return { ...again, startsTrip: true };
    }
  }
}
