// Whole messages that ask for a form or an action. They are matched as they are, with no reader.
import { fold } from "../../people/import/spreadsheet/text.js";

const COMMANDS = {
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

export type Command = keyof typeof COMMANDS;

const MAX_COMMAND_CHARS = 80;

export function commandIn(text: string): Command | undefined {
  if (text.length > MAX_COMMAND_CHARS) return undefined;
  const words = fold(text);
  return Object.keys(COMMANDS).find(
    (name): name is Command => isCommand(name) && COMMANDS[name].test(words),
  );
}

function isCommand(name: string): name is Command {
  return name in COMMANDS;
}
