// What Slack sends. Only the fields that Wayleave cannot do without are required.
import { z } from "zod";

const optionalText = z.string().nullish();

const messageSchema = z.object({
  subtype: optionalText,
  user: z.string(),
  user_team: optionalText,
  bot_id: optionalText,
  text: optionalText,
  ts: optionalText,
  thread_ts: optionalText,
  edited: z.object({ ts: optionalText }).nullish(),
});

const placeSchema = z.object({ type: z.string(), channel: z.string(), channel_type: optionalText });

/** Slack also reports a link's preview, or a reply in its thread, as a change to a message. */
const editSchema = placeSchema
  .extend({
    subtype: z.literal("message_changed"),
    message: messageSchema,
    previous_message: z.object({ text: optionalText }).nullish(),
  })
  .refine(({ message, previous_message: was }) => message.edited && message.text !== was?.text)
  .transform(({ message, type, channel, channel_type }) => ({
    ...message,
    type,
    channel,
    channel_type,
  }));

/** A message, or an edit as the message that it now is. An edited mention simply comes again. */
export const eventSchema = z.object({
  event_id: optionalText,
  team_id: optionalText,
  event: z.union([editSchema, placeSchema.extend(messageSchema.shape)]),
});

export const homeOpenedSchema = z.object({
  team_id: optionalText,
  event: z.object({ user: z.string(), tab: z.literal("home") }),
});

export const commandSchema = z.object({
  team_id: optionalText,
  user_id: z.string(),
  channel_id: optionalText,
  text: optionalText,
  trigger_id: optionalText,
  response_url: optionalText,
});

const interactionSchema = z.object({
  team: z.object({ id: optionalText }).nullish(),
  user: z.object({ id: z.string(), team_id: optionalText }),
  trigger_id: optionalText,
});

export const clickSchema = interactionSchema.extend({
  response_url: optionalText,
  channel: z.object({ id: optionalText }).nullish(),
  container: z.object({ message_ts: optionalText, channel_id: optionalText }).nullish(),
  message: z.object({ ts: optionalText }).nullish(),
  view: z.object({ type: optionalText }).nullish(),
  /** A link has no value. */
  actions: z.tuple([z.object({ value: optionalText, action_ts: optionalText })], z.unknown()),
});

const inputSchema = z
  .object({
    value: optionalText,
    selected_date: optionalText,
    selected_option: z.object({ value: optionalText }).nullish(),
  })
  .transform((input) => input.value ?? input.selected_date ?? input.selected_option?.value ?? "");

export const submissionSchema = interactionSchema.extend({
  view: z.object({
    id: optionalText,
    hash: optionalText,
    callback_id: optionalText,
    private_metadata: z.string(),
    title: z.object({ text: optionalText }).nullish(),
    blocks: z.array(z.object({ type: optionalText, block_id: optionalText })).nullish(),
    state: z.object({ values: z.record(z.string(), z.record(z.string(), inputSchema)) }).nullish(),
  }),
});
export type Submission = z.infer<typeof submissionSchema>;
