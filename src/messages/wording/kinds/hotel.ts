import type { Catalogue } from "../catalogue.js";
import type { KindWords } from "./flight.js";

export const hotelWords: Catalogue<KindWords> = {
  en: {
    name: "hotel",
    searching: "Searching for hotels…",
    within: "Hotels within policy",
    beyond: "Hotels that need approval",
    none: "I found no hotel that I can offer you for those nights.",
    notSold: "Hotels are not booked here. Please arrange your room another way.",
    buying: "Reserving your room…",
    confirmation: "Hotel confirmation",
    undone: (code) => `I cancelled the room (${code}).`,
    standing: (code) => `The room (${code}) is still reserved.`,
    cancelled: "The hotel has cancelled your room.",
    moved: "The hotel has changed your stay.",
    cancelledLabel: "Room cancelled by the hotel",
    movedLabel: "Booked, with a stay changed by the hotel",
    report: "Record a hotel",
  },
  "pt-BR": {
    name: "hotel",
    searching: "Buscando hotéis…",
    within: "Hotéis dentro da política",
    beyond: "Hotéis que precisam de aprovação",
    none: "Não encontrei nenhum hotel que eu possa oferecer para essas noites.",
    notSold: "Hotéis não são reservados aqui. Providencie a hospedagem de outra forma.",
    buying: "Reservando seu quarto…",
    confirmation: "Confirmação do hotel",
    undone: (code) => `Cancelei o quarto (${code}).`,
    standing: (code) => `O quarto (${code}) continua reservado.`,
    cancelled: "O hotel cancelou o seu quarto.",
    moved: "O hotel alterou a sua estadia.",
    cancelledLabel: "Quarto cancelado pelo hotel",
    movedLabel: "Reservada, com estadia alterada pelo hotel",
    report: "Registrar um hotel",
  },
};
