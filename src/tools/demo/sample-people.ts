// The demo's company. These are sample people, with addresses and numbers reserved for examples.
import type { Persona } from "./protocol.js";

const traveller = { email: "ana@example.com", name: "Ana Silva", role: "Traveller" };
const manager = { email: "max@example.com", name: "Max Oduya", role: "Ana’s manager" };
const director = { email: "lena@example.com", name: "Lena Fischer", role: "Max’s manager" };
export const admin: Persona = {
  email: "noor@example.com",
  name: "Noor Haddad",
  role: "Travel admin",
};

export const onSlack: Persona[] = [traveller, admin];
export const onTeams: Persona[] = [manager, director];

export const peopleCsv: string = [
  "email,name,manager,date_of_birth,gender,phone,legal_entity",
  `${traveller.email},${traveller.name},${manager.email},1991-04-18,female,+13125550142,Example Inc.`,
  `${manager.email},${manager.name},${director.email},1983-09-27,male,+13125550167,Example Inc.`,
  `${director.email},${director.name},${admin.email},1976-01-09,female,+13125550113,Example Inc.`,
  // Left blank, so that the demo can show how missing details are asked for.
  `${admin.email},${admin.name},,,,,Example Inc.`,
  "",
].join("\n");
