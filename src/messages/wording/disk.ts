// The server's disk, for admins.
import type { Catalogue } from "./catalogue.js";

const en = {
  low: (freeMb: number, reserveMb: number): string[] => [
    `The disk that holds Wayleave's data is down to ${freeMb} MB free.`,
    `Below ${reserveMb} MB, Wayleave takes no requests and books nothing. Free some space, or enlarge the disk.`,
  ],
};

export const diskWords: Catalogue<typeof en> = {
  en,
  "pt-BR": {
    low: (freeMb, reserveMb) => [
      `Restam só ${freeMb} MB livres no disco que guarda os dados do Wayleave.`,
      `Abaixo de ${reserveMb} MB, o Wayleave não aceita pedidos nem faz reservas. Libere espaço ou aumente o disco.`,
    ],
  },
};
