// Setting budgets, and how they stand.
import { z } from "zod";
import { listBudgets, removeBudget, setBudget, type Budgets } from "../../admin/budgets.js";
import { formatMoney } from "../../travel/money.js";
import { BUDGET_KINDS } from "../../trip/budgets/pot.js";
import { parseInput, type ApiRequest } from "../handler.js";

const whichSchema = z.object({ kind: z.enum(BUDGET_KINDS), name: z.string(), year: z.string() });

export function budgets({ engine }: ApiRequest): Promise<Budgets> {
  return listBudgets(engine);
}

export async function saveBudget({ engine, body, audit }: ApiRequest): Promise<Budgets> {
  const wanted = parseInput(whichSchema.extend({ amount: z.string() }), body);
  const saved = await setBudget(engine, wanted);
  for (const { kind, name, year, amount } of saved.budgets) {
    const detail = `${kind} ${name}, ${year}: ${formatMoney(amount, "en")}`;
    await audit({ action: "set_budget", detail });
  }
  return saved;
}

export async function dropBudget({ engine, body, audit }: ApiRequest): Promise<void> {
  const { kind, name, year } = await removeBudget(engine, parseInput(whichSchema, body));
  await audit({ action: "removed_budget", detail: `${kind} ${name}, ${year}` });
}
