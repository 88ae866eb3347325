// What Teams sends. Only the fields that Wayleave cannot do without are required.
import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Sender } from "../../people/account.js";
import { isBot } from "./roster.js";
import { typedText } from "./text.js";

const optionalText = z.string().nullish();
const accountSchema = z.object({ id: z.string(), role: optionalText });
const withId = z.object({ id: optionalText }).nullish();

export const activitySchema = z.object({
  type: z.string(),
  id: optionalText,
  channelId: z.string().default("msteams"),
  serviceUrl: z.url({ protocol: /^https?$/u }),
  conversation: z.object({
    id: z.string(),
    conversationType: optionalText,
    isGroup: z.boolean().nullish(),
    tenantId: optionalText,
  }),
  from: accountSchema.nullish(),
  recipient: withId,
  channelData: z.object({ tenant: withId, team: withId, eventType: optionalText }).nullish(),
  entities: z
    .array(
      z.object({
        type: optionalText,
        text: optionalText,
        mentioned: withId,
        locale: optionalText,
        timezone: optionalText,
      }),
    )
    .nullish()
    .catch(null),
  locale: optionalText,
  localTimezone: optionalText,
  text: optionalText,
  name: optionalText,
  action: optionalText,
  replyToId: optionalText,
  value: z.unknown().optional(),
  membersAdded: z.array(accountSchema).nullish(),
  membersRemoved: z.array(accountSchema).nullish(),
});
export type Activity = z.infer<typeof activitySchema>;

export function keyOf(activity: Activity): string {
  return `teams:${activity.conversation.id}:${activity.id ?? randomUUID()}`;
}

/** An activity that names no tenant is not ours either. */
export function isFromTenant(activity: Activity, tenantId: string): boolean {
  const named = [activity.conversation.tenantId, activity.channelData?.tenant?.id].filter(Boolean);
  return named.length > 0 && named.every((id) => id?.toLowerCase() === tenantId.toLowerCase());
}

export function isPersonal({ conversation, channelData }: Activity): boolean {
  if (conversation.conversationType) return conversation.conversationType === "personal";
  return !conversation.isGroup && !channelData?.team;
}

/** Null for a bot, ourselves included. */
export function senderOf(activity: Activity): Sender | null {
  const candidates =
    activity.type === "conversationUpdate"
      ? [...(activity.membersAdded ?? []), activity.from]
      : [activity.from];
  const person = candidates.find((one) => one && !isBot(one) && one.id !== activity.recipient?.id);
  if (!person) return null;
  const client = activity.entities?.find((entity) => entity.type === "clientInfo");
  const conversationId = activity.conversation.id;
  return {
    platform: "teams",
    userId: person.id,
    address: {
      serviceUrl: activity.serviceUrl,
      userId: person.id,
      ...(isPersonal(activity)
        ? { conversationId }
        : { rosterId: activity.channelData?.team?.id ?? conversationId }),
    },
    locale: activity.locale || client?.locale || null,
    timeZone: activity.localTimezone || client?.timezone || null,
  };
}

/** True when the app has just been installed here, false when removed, else null. */
export function installationChange(activity: Activity): boolean | null {
  if (activity.type === "installationUpdate") return !activity.action?.startsWith("remove");
  if (activity.type !== "conversationUpdate") return null;
  if (/^team(?:Hard)?Deleted$/u.test(activity.channelData?.eventType ?? "")) return false;
  const concernsUs = ({ id }: { id: string }): boolean =>
    isPersonal(activity) || id === activity.recipient?.id;
  if (activity.membersRemoved?.some(concernsUs)) return false;
  return activity.membersAdded?.some(concernsUs) ? true : null;
}

export function textOf(activity: Activity): string {
  const text = activity.text ?? "";
  const mentions = (activity.entities ?? []).filter((entity) => entity.type === "mention");
  const ours = mentions.filter((mention) => mention.mentioned?.id === activity.recipient?.id);
  const leading = mentions.length === 0 ? /^\s*<at>[^<]*<\/at>/u.exec(text)?.[0] : undefined;
  return typedText(
    text,
    [...ours.map((mention) => mention.text), leading].filter((one) => typeof one === "string"),
  );
}
