// Checks that everyone has an approver who can be messaged, and that the admins can be too.
import type { ChatPlatform } from "../../delivery/channel.js";
import { failed, passed, someOf, type Check } from "./check.js";
import type { DirectoryPerson, Facts } from "./facts.js";

/** The manager, and the five levels above them that a request can be passed up to. */
const LEVELS = 6;
/** Look-ups are rate limited, and the running server needs its share. */
const MAX_LOOK_UPS = 200;

type Reachability = { canReach(email: string): Promise<boolean>; unsure: Set<string> };

/** Anyone about whom a platform gave no answer counts as reachable, and is listed in `unsure`. */
function reachability(people: DirectoryPerson[], platforms: ChatPlatform[]): Reachability {
  const byEmail = new Map(
    people.flatMap((one) => one.emails.map((email) => [email, one] as const)),
  );
  const known = new Map<string, boolean>();
  const unsure = new Set<string>();
  let lookUpsLeft = MAX_LOOK_UPS;

  async function find(email: string): Promise<boolean> {
    const person = byEmail.get(email);
    if (person && !person.active) return false;
    if (platforms.some(({ name }) => person?.platforms.includes(name))) return true;
    for (const platform of platforms) {
      for (const address of person?.emails ?? [email]) {
        const answer = lookUpsLeft-- > 0 ? await platform.findByEmail(address) : null;
        if (answer?.kind === "retry") lookUpsLeft = 0;
        if (answer?.kind !== "ok") unsure.add(email);
        if (answer?.kind !== "ok" || answer.value?.standing === "member") return true;
      }
    }
    return false;
  }
  return {
    unsure,
    async canReach(email) {
      const answer = known.get(email) ?? (await find(email));
      known.set(email, answer);
      return answer;
    },
  };
}

export async function checkApprovers(
  facts: Facts,
  admins: string[],
  platforms: ChatPlatform[],
): Promise<Check[]> {
  const reach = reachability(facts.people, platforms);
  return [await checkAdmins(admins, reach), await checkDirectory(facts, admins, reach)];
}

async function checkAdmins(admins: string[], reach: Reachability): Promise<Check> {
  const name = "admins";
  if (admins.length === 0) {
    const detail = "There are none, so nobody is told when a trip needs attention.";
    return failed(name, detail, "List their email addresses in WAYLEAVE_ADMINS.");
  }
  const lost: string[] = [];
  for (const email of admins) if (!(await reach.canReach(email))) lost.push(email);
  if (lost.length === 0) return passed(name, `${someOf(admins)} will be told of trouble.`);
  return failed(
    name,
    `No message can reach ${someOf(lost)}.`,
    "In WAYLEAVE_ADMINS, use the addresses of their chat accounts. In Teams, install the app for them.",
  );
}

async function checkDirectory(
  { people, fallback }: Facts,
  admins: string[],
  reach: Reachability,
): Promise<Check> {
  const name = "approvers";
  const active = people.filter((person) => person.active);
  if (active.length === 0) {
    const detail = "The directory is empty, so nobody has a manager.";
    return failed(name, detail, "Load it: wayleave people import people.csv");
  }
  const byId = new Map(people.map((person) => [person.id, person]));
  const managerIds = new Set(active.map(({ managerId }) => managerId));
  const lastResort = [...fallback.emails, ...(fallback.admins ? admins : [])];
  const passedOver = new Set<string>();

  async function hasApprover(person: DirectoryPerson): Promise<boolean> {
    let manager = byId.get(person.managerId ?? "");
    for (let level = 0; manager && level < LEVELS; level++) {
      const [email = ""] = manager.emails;
      if (await reach.canReach(email)) return true;
      if (manager.active) passedOver.add(email);
      manager = byId.get(manager.managerId ?? "");
    }
    for (const email of lastResort)
      if (!person.emails.includes(email) && (await reach.canReach(email))) return true;
    return false;
  }

  const [stranded, heads]: [string[], string[]] = [[], []];
  for (const person of active) {
    if (await hasApprover(person)) continue;
    // Every company has someone at the top, which is worth a mention and not a failure.
    // A new directory holds only the admins, so they count as heads until they get a manager.
    const isAdmin = person.emails.some((email) => admins.includes(email));
    const isHead = person.managerId === null && (managerIds.has(person.id) || isAdmin);
    (isHead ? heads : stranded).push(person.emails[0] ?? "");
  }
  const notes = [
    passedOver.size > 0 && `No card can reach these managers: ${someOf([...passedOver])}.`,
    heads.length > 0 &&
      `Nobody is above ${someOf(heads)}: approval.fallback in the policy can name someone.`,
    reach.unsure.size > 0 && `${reach.unsure.size} approvers could not be looked up just now.`,
  ].filter((line) => line !== false);
  if (stranded.length === 0)
    return passed(name, [`${active.length} people were checked.`, ...notes].join(" "));
  return failed(
    name,
    [`${stranded.length} of ${active.length} people have no reachable approver.`, ...notes].join(
      " ",
    ),
    `Give ${someOf(stranded)} a manager whose address is that of a chat account (in Teams, with ` +
      "the app installed), or name someone under approval.fallback in the policy.",
  );
}
