// What a release stores besides its parked trips, and how any later one must carry on with it.
import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { listBudgets, setBudget } from "../../src/admin/budgets.js";
import { applyPolicy, listPolicyVersions } from "../../src/admin/policy.js";
import { findPerson } from "../../src/admin/privacy/erasure.js";
import { askIfSafe, tallyOf } from "../../src/admin/whereabouts/safety.js";
import { starterPolicy } from "../../src/policy/starter.js";
import { ownerOf, tie } from "../../src/store/access/sso-accounts.js";
import { signIn } from "../console/visitor.js";
import { connect } from "../scim/provider.js";
import { ask } from "../support/journeys.js";
import { GUEST_DETAILS, linkIn, visit, type MailServer } from "../support/mail.js";
import { ADMIN, type Office } from "../support/office.js";
import type { ChatPerson } from "../support/stand-ins.js";

/** What only the world outside the database holds. */
export type Kept = { sponsor: string; guestsLink: string; scimToken: string; questionId: string };

const GUEST = "jane@example.org";
const NOTE = "Recruiting may invite candidates";
const SSO_ACCOUNT = { issuer: "https://id.example.com", clientId: "wayleave", subject: "00u1" };

const idOf = async ({ engine }: Office, email: string) => (await findPerson(engine.db, email))!.id;

export async function leaveCompany(office: Office, mail: MailServer): Promise<Kept> {
  const { context, engine } = office;
  const sam = await office.hire("Sam Reyes", { groups: "Recruiting" });
  const personId = await idOf(office, sam.email);
  const yaml = `${starterPolicy().source.yaml}\nsponsors: Recruiting\n`;
  await applyPolicy(context, { yaml, by: ADMIN, note: NOTE });
  await (await signIn(office)).post(`/people/${personId}`, { department: "Talent" });
  await setBudget(context, { kind: "department", name: "Talent", year: "2027", amount: "5000" });
  await tie(engine.db, SSO_ACCOUNT, { personId, email: sam.email });

  const invitation = `Invite Jane Doe (${GUEST}) from Boston to Denver March 10 to 12, no hotel`;
  await sam.click(/^Confirm the invitation/, {
    on: await ask(sam, invitation, /Check this invitation/),
  });

  const okta = await connect(office);
  await okta.group("Engineering", await okta.create("noor@example.com", "Noor Haddad"));

  const questionId = randomUUID();
  const question = { id: questionId, people: [personId], note: "", q: "", date: "2027-03-11" };
  await askIfSafe(engine, await idOf(office, ADMIN), question);
  await office.settled();
  const guestsLink = linkIn(mail.to(GUEST).at(-1));
  return { sponsor: sam.email, guestsLink, scimToken: okta.token, questionId };
}

export async function carryOnCompany(office: Office, kept: Kept): Promise<void> {
  const { context, engine } = office;
  const sam = office.chat.slack.person(kept.sponsor);

  expect((await listPolicyVersions(context))[0]).toMatchObject({ note: NOTE });
  expect(await ownerOf(engine.db, SSO_ACCOUNT)).toMatchObject({
    person: { email: sam.email, department: "Talent" },
  });
  const edited = await (await signIn(office)).get<object>("/people?only=edited");
  expect(edited).toMatchObject({ people: [{ email: sam.email }] });

  const headers = { Authorization: `Bearer ${kept.scimToken}` };
  expect(await (await fetch(`${office.url}/scim/v2/Users`, { headers })).json()).toMatchObject({
    Resources: [{ userName: "noor@example.com", groups: [{ display: "Engineering" }] }],
  });

  await sam.click(/^I'm safe/);
  await office.settled();
  expect((await tallyOf(engine, kept.questionId)).answers).toMatchObject([{ standing: "safe" }]);

  const options = await visit(office, kept.guestsLink);
  const review = await (await options.press(/^Book/)).press(/^Confirm details/, GUEST_DETAILS);
  await review.press(/^Confirm/);
  const { orders } = await office.ledgerOf({ email: GUEST } as ChatPerson);
  expect(orders).toMatchObject([{ status: "confirmed" }]);
  expect((await listBudgets(context)).budgets).toMatchObject([{ spent: orders[0]!.charged }]);
}
