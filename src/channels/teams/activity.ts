// What Teams sends. Only the fields that Wayleave cannot do without are required.
import { createHash, randomUUID } from "node:crypto";
import { z } from "zod";
import type { TypedMessage } from "../../delivery/channel.js";
import type { Sender } from "../../people/account.js";
import { isBot } from "./roster.js";
import { markMentions, typedText, withoutQuotes } from "./text.js";

const HTML_MENTION = /<span [^<>]*schema\.skype\.com\/Mention[^<>]*>([^<]*)<\/span>/giu;

const optionalText = z.string().nullish();
const accountSchema = z.object({ id: z.string(), role: optionalText });
const withId = z.object({ id: optionalText }).nullish();

export const activitySchema = z.object({
  type: z.string(),
  id: optionalText,
  timestamp: optionalText,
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
        quotedReply: z.object({ messageId: optionalText }).nullish(),
        locale: optionalText,
        timezone: optionalText,
      }),
    )
    .nullish()
    .catch(null),
  locale: optionalText,
  localTimezone: optionalText,
  text: optionalText,
  attachments: z
    .array(z.object({ contentType: optionalText, content: z.unknown().optional() }))
    .nullish()
    .catch(null),
  name: optionalText,
  action: optionalText,
  replyToId: optionalText,
  value: z.unknown().optional(),
  membersAdded: z.array(accountSchema).nullish(),
  membersRemoved: z.array(accountSchema).nullish(),
});
export type Activity = z.infer<typeof activitySchema>;

/** An edit has the id of the message that it edits. */
export function keyOf(activity: Activity): string {
  const key = `teams:${activity.conversation.id}:${activity.id ?? randomUUID()}`;
  if (!isEdit(activity)) return key;
  const version = createHash("sha256").update(`${activity.timestamp} ${activity.text}`);
  return `${key}:${version.digest("base64url")}`;
}

/** Restoring a deleted message is a `messageUpdate` too. */
export function isEdit({ type, channelData }: Activity): boolean {
  return type === "messageUpdate" && channelData?.eventType === "editMessage";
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

/** What the person wrote in a message, whom they mention, and which messages they quote. */
export function typedIn(activity: Activity, sender: Sender): TypedMessage {
  const entities = activity.entities ?? [];
  const { markup, quotedIds } = ownWords(activity);
  const repliesTo = [...quotedIds, ...entities.flatMap((one) => one.quotedReply?.messageId ?? [])];

  const mentioned = entities.filter((entity) => entity.type === "mention");
  const ours = mentioned.filter((mention) => mention.mentioned?.id === activity.recipient?.id);
  const leading = mentioned.length === 0 ? /^\s*<at>[^<]*<\/at>/u.exec(markup)?.[0] : undefined;
  const colleagues = mentioned.flatMap(({ text: tag, mentioned: whom }) =>
    tag && whom?.id?.startsWith("29:") ? [{ tag, userId: whom.id }] : [],
  );
  const { marked, names } = markMentions(markup, colleagues);
  const { serviceUrl, channelData, conversation } = activity;
  const rosterId = channelData?.team?.id ?? conversation.id;
  return {
    sender,
    text: typedText(
      marked,
      [...ours.map((mention) => mention.text), leading].filter((one) => typeof one === "string"),
    ),
    messageId: activity.id ?? undefined,
    editedAtMs: isEdit(activity) ? Date.parse(activity.timestamp ?? "") || 0 : undefined,
    repliesTo: [...new Set(repliesTo)],
    mentions: names.map(({ words, userId }) => {
      const address = { serviceUrl, userId, rosterId };
      return {
        words,
        person: { platform: "teams", userId, address, locale: null, timeZone: null },
      };
    }),
  };
}

/** Some clients run a quotation into `text`, and mark it only in the HTML copy of the message. */
function ownWords({ text, attachments }: Activity): ReturnType<typeof withoutQuotes> {
  const fromText = withoutQuotes(text ?? "");
  const html = attachments?.find(({ contentType }) => contentType === "text/html")?.content;
  if (fromText.quotedIds.length > 0 || typeof html !== "string") return fromText;
  const fromHtml = withoutQuotes(html.replace(HTML_MENTION, "<at>$1</at>"));
  return fromHtml.quotedIds.length > 0 ? fromHtml : fromText;
}
