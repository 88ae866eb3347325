// Why a trip, or a part of it, cannot be searched for.
import type { Catalogue } from "./catalogue.js";

const en = {
  personLimit:
    "You have used your share of the company's searches for now. Please try again later.",
  plannedInOtherMode:
    "Bookings here have switched between trial and real since you began this trip, so I dropped what you had chosen. Search again for current options.",
  bookedInOtherMode:
    "Bookings here have switched between trial and real since this trip was booked, so I can't change it or add to it. Please start a new trip.",
};

export const supplierWords: Catalogue<typeof en> = {
  en,
  "pt-BR": {
    personLimit: "Você usou a sua cota das buscas da empresa por ora. Tente mais tarde.",
    plannedInOtherMode:
      "As reservas aqui mudaram entre teste e reais desde que você começou esta viagem, então descartei o que você tinha escolhido. Busque de novo para ver as opções atuais.",
    bookedInOtherMode:
      "As reservas aqui mudaram entre teste e reais desde que esta viagem foi reservada, então não posso alterá-la nem acrescentar nada. Comece outra viagem.",
  },
};
