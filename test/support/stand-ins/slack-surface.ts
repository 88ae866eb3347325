import { mustFind } from "../../../src/tools/demo/stand-ins/roster.js";
import type {
  SlackBlock,
  SlackInput,
  SlackText,
} from "../../../src/tools/demo/stand-ins/slack/block-kit.js";
import {
  buttonsOf,
  initialValue,
  inputsOf,
  optionsOf,
  spansOf,
} from "../../../src/tools/demo/stand-ins/slack/reading.js";
import type { SlackStandIn } from "../../../src/tools/demo/stand-ins/slack/server.js";
import {
  slackIds,
  type SlackContent,
  type SlackMessage,
  type SlackUser,
} from "../../../src/tools/demo/stand-ins/slack/workspace.js";
import type {
  ShownButton,
  ShownContent,
  ShownField,
  ShownForm,
  ShownMessage,
  Surface,
} from "./surface.js";

function plain({ type, text }: Pick<SlackText, "type" | "text">): string {
  if (type === "plain_text") return text;
  return spansOf(text)
    .map((span) => span.text)
    .join("");
}

export function linesOf(block: SlackBlock): string[] {
  if (block.type === "header") return [block.text.text];
  if (block.type === "context") return block.elements.map(plain);
  if (block.type === "input") return [block.label.text];
  if (block.type === "section") return [block.text ?? [], block.fields ?? []].flat().map(plain);
  return [];
}

function fieldOf(input: SlackInput): ShownField {
  const { element } = input;
  return {
    names: [input.block_id, element.action_id ?? input.block_id],
    label: input.label.text,
    initial: initialValue(input),
    optional: input.optional ?? false,
    options: optionsOf(input)?.map(({ value, text }) => ({ value, label: text.text })) ?? null,
  };
}

export function openHome({ workspace, client }: SlackStandIn, user: SlackUser) {
  const event = {
    type: "app_home_opened",
    user: user.id,
    channel: user.directChannel,
    tab: "home",
  };
  return client.event(user, { ...event, event_ts: workspace.nextTs() });
}

/** Such a click has no channel, no message and no response URL. */
function clickInHome({ workspace, client }: SlackStandIn, user: SlackUser, action: object) {
  const id = `V${user.id}`;
  return client.interaction(user, {
    type: "block_actions",
    container: { type: "view", view_id: id },
    view: { id, type: "home", ...workspace.homes.get(user.id) },
    actions: [action],
  });
}

export function slackSurface(standIn: SlackStandIn): Surface {
  const { workspace, client } = standIn;
  const user = (email: string) => mustFind(workspace.users, email);

  /** With no message, the content is a Home tab's. */
  function contentOf(message: SlackMessage | null, { text, blocks }: SlackContent): ShownContent {
    const buttons: ShownButton[] = [];
    let near: string[] = [];
    for (const block of blocks) {
      near.push(...linesOf(block));
      for (const button of buttonsOf(block)) {
        buttons.push({
          label: button.text.text,
          url: button.url ?? null,
          near: near.join("\n"),
          fields: [],
          press: (email, _values, { tamper }) => {
            const sent = tamper ? { ...button, value: tamper(button.value ?? "") } : button;
            return message
              ? client.click(user(email), message, block.block_id, sent)
              : clickInHome(standIn, user(email), client.action(block.block_id, sent));
          },
        });
        near = [];
      }
    }
    const summary = plain({ type: "mrkdwn", text });
    const shown = blocks.length > 0 ? blocks.flatMap(linesOf).join("\n") : summary;
    return { text: shown, summary, buttons, payload: blocks };
  }

  const show = (message: SlackMessage): ShownMessage => ({
    ...contentOf(message, message),
    id: message.ts,
    fromApp: message.user === slackIds.botUser,
    ephemeral: message.onlyFor !== null,
    history: message.history.map((earlier) => contentOf(message, earlier)),
  });

  function form(email: string): ShownForm | null {
    const modal = workspace.modals.get(user(email).id);
    if (!modal) return null;
    const fields = inputsOf(modal.view.blocks).map(fieldOf);
    const labelled = (errors: Record<string, string>) =>
      Object.fromEntries(
        Object.entries(errors).map(([id, error]) => [
          fields.find(({ names }) => names[0] === id)?.label ?? id,
          error,
        ]),
      );
    const press: ShownButton["press"] = (by, values, { unchecked }) =>
      !unchecked && client.stopsSubmission(user(by), modal, values)
        ? { errors: form(by)?.errors ?? {} }
        : client.submit(user(by), modal, values);
    return {
      version: modal.hash,
      text: modal.view.blocks.flatMap(linesOf).join("\n"),
      submit: modal.view.submit
        ? { label: modal.view.submit.text, url: null, near: "", fields, press }
        : null,
      errors: labelled(modal.errors),
    };
  }

  const command: Surface["command"] = (email, text, inChannel) =>
    client.command(user(email), text, inChannel ? slackIds.generalChannel : undefined);

  return {
    hasModals: true,
    conversation: (email) => workspace.seenBy(user(email)).map(show),
    auditThreads() {
      const all = workspace.messages.filter(
        ({ channel, onlyFor }) => channel === slackIds.auditChannel && onlyFor === null,
      );
      return all
        .filter(({ threadTs }) => threadTs === null)
        .map((root) => [root, ...all.filter(({ threadTs }) => threadTs === root.ts)].map(show));
    },
    deskMessages: () =>
      workspace.messages
        .filter(({ channel, onlyFor }) => channel === slackIds.deskChannel && onlyFor === null)
        .map(show),
    home(email) {
      const home = workspace.homes.get(user(email).id);
      if (!home) return null;
      const content = contentOf(null, { text: "", blocks: home.blocks });
      return { ...content, id: home.hash, fromApp: true, ephemeral: false, history: [] };
    },
    openHome: (email) => openHome(standIn, user(email)),
    form,
    say: (email, text, inChannel) =>
      inChannel ? command(email, text, true) : client.message(user(email), text),
    reply: (email, messageId, text) => client.message(user(email), text, messageId),
    edit: (email, messageId, text) => client.edit(user(email), messageId, text),
    command,
    install: () => [],
    uninstall: () => [],
    isNote: (message) =>
      message.ephemeral || (message.fromApp && JSON.stringify(message.payload) === "[]"),
  };
}
