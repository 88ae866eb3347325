// The steps from a new installation to its first trip, and how each stands.
import type { Engine } from "../../engine/engine.js";
import type { Checked, DoctorsCheck } from "./checkups.js";

export type Step = {
  title: string;
  state: "done" | "to_do" | "unchecked";
  says: string;
  /** What the checks found, for whoever has to mend it. */
  findings: Pick<DoctorsCheck, "name" | "detail" | "fix">[];
  /** The console's page on which it is done. */
  link: { to: string; label: string } | null;
};

/** It has no steps once a trip has been booked. */
export type FirstRun = { steps: Step[]; checkedAt: string | null };

const AT_THE_SERVER = "Whoever runs Wayleave's server can mend this.";

const ABOUT = {
  chat: /^(slack|teams) |^delivery$/,
  approvers: /^(approvers|admins)$/,
  supplier: /^supplier /,
};

export async function firstRun(
  { db, policies, agency }: Pick<Engine, "db" | "policies" | "agency">,
  checked: Checked | null,
): Promise<FirstRun> {
  // One that was cancelled since still counts, and one that was bought and undone does not.
  const status = { notIn: ["not_booked", "declined", "expired", "awaiting_approval"] };
  const where = { selfReported: false, inPolicy: { not: null }, status };
  if (await db.tripFact.findFirst({ where, select: { tripId: true } }))
    return { steps: [], checkedAt: null };

  const peopleCount = await db.person.count({ where: { active: true, inDirectory: true } });
  const isApplied = (await policies.history()).length > 0;
  const checks = checked?.checks ?? [];
  const about = (subject: RegExp): DoctorsCheck[] =>
    checks.filter(({ name }) => subject.test(name));
  const suppliers = about(ABOUT.supplier);
  const others = checks.filter(
    ({ name, ok }) => !ok && !Object.values(ABOUT).some((subject) => subject.test(name)),
  );

  const steps = [
    judged("Connect Slack or Teams", about(ABOUT.chat), {
      unchecked: "People ask for trips in chat, and approve them there.",
      done: "Chat accepts Wayleave's credentials.",
      to_do: `Messages may not get through. ${AT_THE_SERVER}`,
    }),
    peopleCount > 0
      ? step(
          "Load your people",
          "done",
          `People in the directory: ${peopleCount.toLocaleString("en")}.`,
        )
      : {
          ...step(
            "Load your people",
            "to_do",
            "Import your HR system's export, or add a few by hand.",
          ),
          link: { to: "/people", label: "Go to People" },
        },
    approversStep(checked, peopleCount),
    isApplied
      ? step("Apply your travel policy", "done", "A policy has been applied.")
      : {
          ...step(
            "Apply your travel policy",
            "to_do",
            "Until you do, the starter policy holds. You can keep it as it is.",
          ),
          link: { to: "/policy", label: "Go to Policy" },
        },
    checked && suppliers.length === 0 && agency.length > 0
      ? step("Connect a supplier", "done", "Your travel desk's agents make the bookings.")
      : judged("Connect a supplier", suppliers, {
          unchecked: "Flights and rooms are searched and bought through a supplier.",
          done: suppliers.map(({ name, detail }) => `${sellerIn(name)}: ${detail}`).join("\n"),
          to_do: `Trips may not be bookable. ${AT_THE_SERVER}`,
        }),
    ...(others.length > 0
      ? [{ ...step("Mend the other settings", "to_do", AT_THE_SERVER), findings: others }]
      : []),
    step(
      "Book a first trip",
      "to_do",
      "Write to Wayleave in chat, such as “Chicago to Boston next Tuesday”. This list goes away once one is booked.",
    ),
  ];
  return { steps, checkedAt: checked && new Date(checked.atMs).toISOString() };
}

function step(title: string, state: Step["state"], says: string): Step {
  return { title, state, says, findings: [], link: null };
}

function judged(title: string, checks: DoctorsCheck[], says: Record<Step["state"], string>): Step {
  const findings = checks.filter(({ ok }) => !ok);
  const state = checks.length === 0 ? "unchecked" : findings.length > 0 ? "to_do" : "done";
  return { ...step(title, state, says[state]), findings };
}

function sellerIn(checkName: string): string {
  return checkName.replace(/^supplier (.)/, (_, letter: string) => letter.toUpperCase());
}

function approversStep(checked: Checked | null, peopleCount: number): Step {
  const title = "Make sure that approvers can be reached";
  if (peopleCount === 0)
    return step(title, "unchecked", "This can be checked once people are loaded.");
  // What was found of an empty directory says nothing of this one.
  const checks = checked?.hadPeople
    ? checked.checks.filter((it) => ABOUT.approvers.test(it.name))
    : [];
  const found = judged(title, checks, {
    unchecked: checked?.hadPeople
      ? "This can be checked once chat is connected."
      : "Each request goes to a manager in chat, or to someone whom the policy names.",
    // A large company always has a few who cannot be reached, and whose requests go to somebody else.
    done: checks.find(({ name }) => name === "approvers")?.detail ?? "",
    to_do: "Some requests or alerts would reach nobody.",
  });
  const link = {
    to: "/people?only=no_manager",
    label: "See who has no manager or cannot be reached",
  };
  return found.state === "to_do" ? { ...found, link } : found;
}
