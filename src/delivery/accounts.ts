// Who is writing, and where someone can be reached.
import type { Stores } from "../store/unit-of-work/unit-of-work.js";
import pTimeout from "p-timeout";
import { formatterFor, type Formatter } from "../messages/formatter.js";
import { languageAt, type Identity, type Platform, type Sender } from "../people/account.js";
import {
  accountIdOf,
  saveAccount,
  setReachable,
  updateAccount,
  type Account,
} from "../store/people/accounts.js";
import { save } from "../store/db/atomic-write.js";
import { storable } from "../store/db/json.js";
import { ownerOfAlias, personByEmail, type Person } from "../store/people/people.js";
import { isTimeZone, MINUTE_MS } from "../travel/dates.js";
import type { Language } from "../travel/language.js";
import type { Company, DeliveryPorts, Rosters, Runtime } from "./ports.js";
import type { Reply, Retry, Roster } from "./channel.js";
import { sendMissedPosts } from "./missed-messages.js";

/** How long a platform's word on someone's standing is trusted. */
const IDENTITY_LIFE_MS = MINUTE_MS;
/** Slack allows a click three seconds, so a slow look-up gives way to what is already known. */
const IDENTIFY_PATIENCE_MS = 1200;
const NO_ANSWER = "no_answer";

/** Someone who may book and approve. */
export type Member = Account & { person: Person };

export function isMember(account: Account): account is Member {
  return account.standing === "member" && account.person?.active === true;
}

function isVouchedFor(ports: Pick<Stores, "nowMs">, account: Account): boolean {
  const isFresh = ports.nowMs() - account.checkedAt.getTime() < IDENTITY_LIFE_MS;
  return account.reachable && isFresh && isMember(account);
}

/** Teams sends these with what someone types or clicks, but no zone with an installation. */
function hasNewSettings(sender: Sender, known: Account): boolean {
  return (["locale", "timeZone"] as const).some(
    (setting) => sender[setting] !== null && sender[setting] !== known[setting],
  );
}

/** A chat platform could not say who someone is, which says nothing about them. */
export class Unidentified extends Error {
  override readonly name = "Unidentified";
  readonly code: string;
  /** It has not failed: we stopped waiting. */
  readonly isSlow: boolean;

  constructor(readonly failure: Retry) {
    super("The chat platform could not say who this is.");
    this.code = failure.code;
    this.isSlow = failure.code === NO_ANSWER;
  }
}

/**
 * While the platform cannot answer, a known member is still one. For anyone else it throws
 * `Unidentified`, so that nothing is acknowledged or lost, and nobody is turned away.
 */
export async function recognise(
  ports: DeliveryPorts,
  sender: Sender,
  { isHurried = false }: { isHurried?: boolean } = {},
): Promise<Account> {
  const known = await ports.people.account(accountIdOf(sender));
  if (known && isVouchedFor(ports, known) && !hasNewSettings(sender, known)) return known;

  const { platform } = sender;
  // The link that they came by has vouched for them.
  if (known && platform === "email") return known;
  const trusted = known?.standing === "member" && known.person ? known : null;
  const unanswered: Reply<Identity> = { kind: "retry", code: NO_ANSWER, retryAfterMs: null };
  const asking = ports.rosters.get(platform)?.identify(sender) ?? Promise.resolve(unanswered);
  const milliseconds = trusted || isHurried ? IDENTIFY_PATIENCE_MS : Infinity;
  const answer = await pTimeout(asking, { milliseconds, fallback: () => unanswered });
  if (answer.kind === "ok") {
    const account = await remember(ports, answer.value, known?.person);
    if (account.standing === "member") await sendMissedPosts(ports, account);
    return account;
  }
  if (answer.kind === "retry") {
    if (trusted) return trusted;
    throw new Unidentified({ ...answer, platform });
  }
  if (known && answer.unreachable) {
    await setReachable(ports.db, known.id, false);
    ports.people.changed();
    return { ...known, reachable: false };
  }
  // The platform will not vouch for them this time. What is known of them stays as it is.
  const stranger = { ...sender, emails: [], name: "", standing: "external" as const };
  return { ...(known ?? (await remember(ports, stranger))), standing: "external" };
}

/** Saved at once and not with the commit, because the answer may be sent from what is in memory. */
export async function followToThread(
  { db, people }: Pick<Stores, "db" | "people">,
  account: Account,
  thread: string | null | undefined,
): Promise<void> {
  if (thread === undefined || thread === account.thread) return;
  await save(db, { writes: [updateAccount({ id: account.id, thread })] });
  people.changed({ ...account, thread });
}

/** `mayInstall` is for approvers and admins, who get the app if nothing else reaches them. */
export type Reaching = { mayInstall?: boolean };

/**
 * Where a card can go, best first: the platform that they prefer, the one that they last used, the
 * company's default, then any. `unsure` is why a platform did not answer. Platforms are asked
 * only when a stored account will not do, unless `everywhere` wants them all.
 */
export async function reach(
  ports: Stores & Runtime & Rosters,
  person: Pick<Person, "id" | "email" | "aliases" | "employeeId">,
  {
    except = [],
    everywhere = false,
    mayInstall = false,
  }: Reaching & { except?: readonly string[]; everywhere?: boolean } = {},
): Promise<{ accounts: Account[]; unsure: Retry | null }> {
  const usable = (account: Account): boolean =>
    isMember(account) &&
    account.reachable &&
    ports.rosters.has(account.platform) &&
    !except.includes(account.id);
  const stored = (await ports.people.accountsOf(person.id)).filter(usable);
  const { platform: preferred } = await ports.people.preferencesOf(person.id);
  const best = preferred ?? (stored[0]?.lastUsedAt ? stored[0].platform : ports.defaultPlatform);
  const lacking = [...ports.rosters.keys()].filter(
    (platform) => !stored.some((account) => account.platform === platform),
  );
  const wanted = lacking.filter(
    (platform) => everywhere || stored.length === 0 || platform === best,
  );

  const { identities, unsure } = await lookUp(ports, person, wanted, {
    mayInstall: mayInstall && stored.length === 0,
  });
  const likely = identities.length > 0 ? await ports.people.get(person.id) : null;
  const found = await Promise.all(identities.map((identity) => remember(ports, identity, likely)));
  const accounts = [
    ...stored,
    ...found.filter((account) => usable(account) && account.personId === person.id),
  ];
  return {
    accounts: accounts.toSorted(
      (a, b) => Number(b.platform === best) - Number(a.platform === best),
    ),
    unsure,
  };
}

/** An admin or a named approver need not be in the directory, if a chat platform knows them. */
export async function personAt(
  ports: Stores & Runtime & Rosters,
  email: string,
  reaching: Reaching = {},
): Promise<Person | null> {
  const known = await personByEmail(ports.db, [email.toLowerCase()]);
  // Someone known only by an address may turn out to have an account under another.
  if (known && (known.inDirectory || (await ports.people.accountsOf(known.id)).length > 0))
    return known;
  const wanted = { email, aliases: [], employeeId: null };
  const { identities, unsure } = await lookUp(ports, wanted, [...ports.rosters.keys()], reaching);
  if (identities[0]) return (await remember(ports, identities[0])).person;
  return known ?? (unsure ? enrol(ports, [email.toLowerCase()], email) : null);
}

/**
 * Checked again just before buying, since an approval can come days after the request. Being
 * unreachable is no sign of having left. A closed account is one, unless another is in use.
 */
export async function mayStillBook(ports: DeliveryPorts, person: Person): Promise<boolean> {
  if (!person.active) return false;
  const accounts = await ports.people.accountsOf(person.id);
  const fresh = await Promise.all(
    accounts
      .filter((account) => ports.rosters.has(account.platform))
      .map(async (account) => {
        if (isVouchedFor(ports, account)) return account;
        // If a platform does not answer, its last word stands.
        await recognise(ports, account).catch((error: unknown) => {
          if (!(error instanceof Unidentified)) throw error;
        });
        return ports.people.account(account.id);
      }),
  );
  if (fresh.every((account) => account?.standing === "member")) return true;
  const { accounts: inUse, unsure } = await reach(ports, person);
  if (inUse.length === 0 && unsure) throw new Unidentified(unsure);
  return inUse.length > 0;
}

export async function languageFor(
  ports: Pick<Stores, "people">,
  personId: string,
): Promise<Language> {
  const [account] = await ports.people.accountsOf(personId);
  return account ? languageAt(account) : "en";
}

async function lookUp(
  ports: Pick<Rosters, "rosters">,
  { employeeId, ...person }: Pick<Person, "email" | "aliases" | "employeeId">,
  platforms: Platform[],
  { mayInstall }: Reaching,
): Promise<{ identities: Identity[]; unsure: Retry | null }> {
  const emails = [person.email, ...person.aliases].map((email) => email.toLowerCase());
  const rosters = [...ports.rosters].filter(([platform]) => platforms.includes(platform));

  async function askAll(
    ask: (roster: Roster, email: string) => Promise<Reply<Identity | null>> | undefined,
  ): Promise<{ identities: Identity[]; unsure: Retry | null }> {
    let unsure: Retry | null = null;
    const found = await Promise.all(
      rosters.map(async ([platform, roster]) => {
        for (const email of emails) {
          const answer = await ask(roster, email);
          if (answer?.kind === "retry") unsure = { ...answer, platform };
          if (answer?.kind !== "ok" || answer.value?.standing !== "member") continue;
          const identity = answer.value;
          if (identity.aliases?.includes(email)) return [identity];
          return [{ ...identity, emails: [...new Set([...identity.emails, email])] }];
        }
        return [];
      }),
    );
    return { identities: found.flat(), unsure };
  }

  const found = await askAll((roster, email) => roster.findByEmail(email, employeeId));
  const isNowhere = found.identities.length === 0 && !found.unsure;
  return isNowhere && mayInstall ? askAll((roster, email) => roster.install?.(email)) : found;
}

/** An account's main addresses come first. An alias counts only if the directory has none of them. */
async function personBehind(ports: Stores, identity: Identity): Promise<Person | null> {
  const { platform, emails, aliases = [] } = identity;
  const byMain = await personByEmail(ports.db, emails);
  if (byMain?.inDirectory) return byMain;
  const id = accountIdOf(identity);
  const byAlias = aliases
    ? await ownerOfAlias(ports.db, aliases, { id, platform })
    : (await ports.people.account(id))?.person;
  return byAlias ?? byMain;
}

/** Only a full member is joined to a person: a guest's address proves nothing. */
async function remember(
  ports: Stores & Runtime,
  identity: Identity,
  likely?: Person | null,
): Promise<Account> {
  const { standing, emails } = identity;
  // Nobody could be a better match than the directory's entry for the account's main address.
  const sure = likely?.inDirectory && likely.email === emails[0] ? likely : null;
  const name = storable(identity.name).trim();
  const person =
    standing === "member" && emails.length > 0
      ? (sure ?? (await personBehind(ports, identity)) ?? (await enrol(ports, emails, name)))
      : null;
  // Somebody listed without a name, or who came by the console's sign-in link, has only an address.
  if (person && person.name === person.email && name)
    await ports.db.person.update({ where: { id: person.id }, data: { name } });
  // Slack leaves the address out, with no error, if the app loses the scope to read it.
  const keptId =
    standing === "deactivated" || (standing === "member" && emails.length === 0)
      ? (await ports.people.account(accountIdOf(identity)))?.personId
      : null;
  const personId = person?.id ?? keptId ?? null;
  const account = await saveAccount(ports.db, identity, personId, ports.nowMs());
  ports.people.changed(account);
  return account;
}

export async function enrol(
  ports: Pick<DeliveryPorts, "db" | "newId">,
  [email = "", ...aliases]: string[],
  name: string,
): Promise<Person | null> {
  const clean = storable(name).trim() || email;
  await ports.db.person.createMany({
    data: { id: ports.newId(), email, aliases, name: clean },
    skipDuplicates: true,
  });
  return personByEmail(ports.db, [email]);
}

type Zones = Pick<DeliveryPorts, "people"> & { company: Pick<Company, "timeZone"> };

/** That of the first of these people whose platform has told us where they are, or else the company's. */
export async function timeZoneOf(
  { people, company }: Zones,
  personIds: (string | null | undefined)[],
): Promise<string> {
  for (const id of personIds) {
    const known = id && (await people.accountsOf(id)).find(({ timeZone }) => isKnownZone(timeZone));
    if (known && known.timeZone) return known.timeZone;
  }
  return company.timeZone;
}

/** In the reader's language and time zone. Teams names a zone only once someone has written or clicked. */
export async function formatterOf(ports: Zones, account: Account): Promise<Formatter> {
  const { timeZone: own, personId } = account;
  const timeZone = isKnownZone(own) ? own : await timeZoneOf(ports, [personId]);
  // A mailbox has no locale, but a chat account that no longer reaches them may.
  const others =
    account.platform === "email" && personId ? await ports.people.accountsOf(personId) : [];
  const locale = account.locale ?? others.find((other) => other.locale)?.locale ?? null;
  return formatterFor({ ...account, locale, timeZone });
}

function isKnownZone(timeZone: string | null): boolean {
  return timeZone !== null && isTimeZone(timeZone);
}
