// What Slack sends. Only the fields that Wayleave cannot do without are required.
import { z } from "zod";

const words = z.string().nullish();

export const eventSchema = z.object({
  event_id: words,
  team_id: words,
  event: z.object({
    type: z.string(),
    subtype: words,
    user: z.string(),
    user_team: words,
    bot_id: words,
    channel: z.string(),
    channel_type: words,
    text: words,
    ts: words,
    thread_ts: words,
    edited: z.unknown().optional(),
  }),
});

export const homeOpenedSchema = z.object({
  team_id: words,
  event: z.object({ user: z.string(), tab: z.literal("home") }),
});

export const commandSchema = z.object({
  team_id: words,
  user_id: z.string(),
  channel_id: words,
  text: words,
  trigger_id: words,
  response_url: words,
});

const interactionSchema = z.object({
  team: z.object({ id: words }).nullish(),
  user: z.object({ id: z.string(), team_id: words }),
  trigger_id: words,
});

export const clickSchema = interactionSchema.extend({
  response_url: words,
  channel: z.object({ id: words }).nullish(),
  container: z.object({ message_ts: words, channel_id: words }).nullish(),
  message: z.object({ ts: words }).nullish(),
  view: z.object({ type: words }).nullish(),
  /** A link has no value. */
  actions: z.tuple([z.object({ value: words, action_ts: words })], z.unknown()),
});

const inputSchema = z
  .object({
    value: words,
    selected_date: words,
    selected_option: z.object({ value: words }).nullish(),
  })
  .transform((input) => input.value ?? input.selected_date ?? input.selected_option?.value ?? "");

export const submissionSchema = interactionSchema.extend({
  view: z.object({
    id: words,
    hash: words,
    callback_id: words,
    private_metadata: z.string(),
    title: z.object({ text: words }).nullish(),
    blocks: z.array(z.object({ type: words, block_id: words })).nullish(),
    state: z.object({ values: z.record(z.string(), z.record(z.string(), inputSchema)) }).nullish(),
  }),
});
export type Submission = z.infer<typeof submissionSchema>;
