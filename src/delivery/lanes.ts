// Messages in one lane go out in order, and a lane that is stuck holds up no other.
import type { Outgoing, Post } from "../messages/outbound.js";
import type { Staff } from "./ports.js";

export function toAdmins(
  { admins }: Pick<Staff, "admins">,
  post: (email: string) => Post,
): Outgoing[] {
  return admins.map((email, index) => ({ lane: `admin:${index}`, post: post(email) }));
}

/** With no channel for a travel desk, the admins are the desk. */
export function taskPosts(
  ports: Pick<Staff, "admins" | "deskOn">,
  tripId: string,
  taskId: number,
): Outgoing[] {
  const post = { kind: "task", tripId, taskId } as const;
  return ports.deskOn.length > 0
    ? ports.deskOn.map((platform) => ({ lane: `desk:${platform}`, post: { ...post, platform } }))
    : toAdmins(ports, (email) => ({ ...post, email }));
}

export function toPerson(post: Post & { personId: string }): Outgoing {
  return { lane: `person:${post.personId}`, post };
}

export function auditPosts({ auditedOn }: Pick<Staff, "auditedOn">, tripId: string): Outgoing[] {
  return auditedOn.map((platform) => ({
    lane: `audit:${platform}:${tripId}`,
    post: { kind: "audit", tripId, platform },
  }));
}

/** "Are you safe?" goes to thousands at once, so it gives way to all else. A call for help goes first. */
export function priorityOf(post: Post): number {
  if (post.kind === "safetyQuestion") return -1;
  return post.kind === "safetyAlert" && post.answer === "help" ? 1 : 0;
}

export function isAuditLane(lane: string): boolean {
  return lane.startsWith("audit:");
}

/** The message that only brings this one's card up to date. Null if it has no card. */
export function redrawOf(post: Post): Post | null {
  if (post.kind === "status") return { ...post, afreshAt: undefined };
  if (post.kind === "approval")
    return { ...post, why: undefined, accountId: undefined, typed: undefined };
  return ["audit", "task", "refresh", "group", "groupRequests"].includes(post.kind) ? post : null;
}

export function isRedraw(post: Post): boolean {
  if (post.kind === "status") return !post.afreshAt;
  return post.kind === "approval" ? !post.why && !post.accountId : redrawOf(post) !== null;
}
