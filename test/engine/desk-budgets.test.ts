// An approval can let an agent pay more than the quote, and a budget must still hold.
import { beforeEach, expect, test } from "vitest";
import { listBudgets, setBudget } from "../../src/admin/budgets.js";
import { ask, REASON } from "../support/journeys.js";
import { useOffice } from "../support/office.js";

const AGENT = { email: "gil@example.com", name: "Gil Agent", inTeam: true };
const office = useOffice({
  env: (chat) => ({
    ...chat.slack.deskEnv(),
    WAYLEAVE_FLIGHTS: "agency",
    WAYLEAVE_HOTELS: "agency",
    WAYLEAVE_AGENTS: AGENT.email,
  }),
});
const QUOTE = { flights0: "UA1803 11:15 13:45", cabin: "Economy", total: "700" };

beforeEach(() => office.engine.db.budget.deleteMany());

async function deskCard(pattern: RegExp) {
  await office.settled();
  return office.chat.slack.desk().findLast(({ text }) => pattern.test(text))!;
}

async function standing() {
  await office.settled();
  const [{ spent, reserved }] = (await listBudgets(office.context)).budgets;
  return { spent: spent.amountMinorUnits, reserved: reserved.amountMinorUnits };
}

/** A quote of 700 USD that is approved up to 900. */
async function approvedWith(budget: string) {
  const { ana, max } = await office.team();
  const gil = office.chat.slack.enrol(AGENT);
  const name = `Sales ${budget}`;
  const { person } = office.engine.db;
  await person.updateMany({ where: { email: ana.email }, data: { department: name } });
  async function approve(request: string, amount: string) {
    await setBudget(office.context, { kind: "department", name, year: "2027", amount });
    const after = max.messages().at(-1);
    await ask(ana, request, /asked the travel desk for quotes/);
    await gil.click(/Add a quote/, { on: await deskCard(/Quotes wanted/), values: QUOTE });
    await ana.click(/^Request approval/, { values: { reason: REASON } });
    await max.click(/^Approve up to/, {
      on: await max.waitFor(/100.00 USD over/, { after }),
      values: { amount: "900" },
    });
  }
  await approve("ORD to SFO March 10, no hotel", budget);
  return { ana, gil, approve };
}

test("all that the agent may pay is reserved, and the rest comes back", async () => {
  const { gil } = await approvedWith("1000");
  const order = await deskCard(/Pay at most/);
  expect(order.text).toMatch(/Pay at most\s+900.00 USD/);
  expect(await standing()).toEqual({ spent: 0, reserved: 900_00 });

  await gil.click(/Record the result/, { on: order, values: { amount: "750", locator: "K7Q2XM" } });

  expect(await standing()).toEqual({ spent: 750_00, reserved: 0 });
});

test("when only the price fits, the agent is held to it, until there is another choice", async () => {
  const { ana, gil, approve } = await approvedWith("800");
  const record = async (limit: RegExp, amount: string) => {
    const order = await deskCard(/Pay at most/);
    expect(order.text).toMatch(limit);
    await gil.click(/Record the result/, { on: order, values: { amount, locator: "" } });
  };

  await record(/Pay at most\s+700.00 USD/, "780");
  await record(/Pay at most\s+780.00 USD/, "850");

  await ana.waitFor(/not enough left in the budget/);
  expect(await standing()).toEqual({ spent: 0, reserved: 0 });

  await approve("make it March 11", "1000");

  expect((await deskCard(/Pay at most/)).text).toMatch(/Pay at most\s+900.00 USD/);
});
