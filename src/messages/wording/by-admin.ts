// What people are told when an admin changes or cancels a booking for its traveller.
import type { Catalogue } from "./catalogue.js";

const en = {
  working: (admin: string) =>
    `${admin}, a travel admin, is looking at a change to this booking for you.`,
  asked: (admin: string) => `${admin}, a travel admin, asked for this change for you.`,
  made: (admin: string) => `${admin}, a travel admin, made this change for you.`,
  tried: (admin: string) => `${admin}, a travel admin, was trying to change this booking for you.`,
  helped: (admin: string) =>
    `${admin}, a travel admin, has also worked on this change, so check all of it before you confirm.`,
  dropped: (admin: string) => `${admin}, a travel admin, dropped the change that was under way.`,
  kept: (admin: string) =>
    `${admin}, a travel admin, chose to keep it as it is, without what could not be booked.`,
  cancelling: (admin: string) => `${admin}, a travel admin, asked to cancel this trip.`,
  cancelled: (admin: string) => `${admin}, a travel admin, has cancelled this trip.`,
  asks: (admin: string, who: string) => `${admin} asks you to approve a change for ${who}`,
  request: (admin: string, who: string) => `${admin}'s request for a change for ${who}`,
  cannotApprove: (admin: string) => `${admin} worked on this change, so can't approve it.`,
};

export const byAdminWords: Catalogue<typeof en> = {
  en,
  "pt-BR": {
    working: (admin) =>
      `${admin}, da administração de viagens, está vendo uma alteração desta reserva para você.`,
    asked: (admin) => `${admin}, da administração de viagens, pediu esta alteração para você.`,
    made: (admin) => `${admin}, da administração de viagens, fez esta alteração para você.`,
    tried: (admin) =>
      `${admin}, da administração de viagens, estava tentando alterar esta reserva para você.`,
    helped: (admin) =>
      `${admin}, da administração de viagens, também mexeu nesta alteração, então confira tudo antes de confirmar.`,
    dropped: (admin) =>
      `${admin}, da administração de viagens, descartou a alteração que estava em andamento.`,
    kept: (admin) =>
      `${admin}, da administração de viagens, decidiu mantê-la como está, sem o que não pôde ser reservado.`,
    cancelling: (admin) =>
      `${admin}, da administração de viagens, pediu o cancelamento desta viagem.`,
    cancelled: (admin) => `${admin}, da administração de viagens, cancelou esta viagem.`,
    asks: (admin, who) => `${admin} pede sua aprovação de uma alteração para ${who}`,
    request: (admin, who) => `Pedido de alteração de ${admin} para ${who}`,
    cannotApprove: (admin) => `${admin} participou desta alteração, então não pode aprová-la.`,
  },
};
