// What both adapters hand everything to. A text is only stored here; a click is decided here.
import { recordSentTo } from "../delivery/send-results.js";
import { save } from "../store/db/atomic-write.js";
import { beginUnit } from "../store/unit-of-work/unit-of-work.js";
import { overviewOf } from "../delivery/view-data/overview.js";
import { overviewView } from "../messages/views/overview.js";
import { remarkView } from "../messages/views/replies.js";
import type { Engine } from "../engine/engine.js";
import { accept } from "./texts/read-queue.js";
import { isMember, recognise } from "../delivery/accounts.js";
import { accountIdOf, updateAccount } from "../store/people/accounts.js";
import { languageOf } from "../travel/language.js";
import { decode, encode } from "../messages/actions.js";
import { refused, repeated, type Click } from "./clicks/click.js";
import { formStart } from "../delivery/view-data/forms.js";
import { routeClick } from "./clicks/route-click.js";
import { tripForm } from "../messages/forms/trip.js";
import type { ClickAnswer, Inbox } from "../delivery/channel.js";
import { formatterFor, formatterIn } from "../messages/formatter.js";

export function openInbox(engine: Engine): Inbox {
  return {
    message: ({ key, sender, text }) => accept(engine, key, { kind: "text", sender, text }),
    presence: ({ key, sender, installed }) =>
      accept(engine, key, { kind: "presence", sender, installed }),
    phrase: (name, locale) => formatterIn(languageOf(locale)).replies[name],

    async tripForm(sender) {
      const account = await engine.people.account(accountIdOf(sender));
      const format = account
        ? formatterFor(account)
        : formatterIn(languageOf(sender.locale), sender.locale);
      const form = tripForm(await formStart(engine, account?.person ?? null, null), format);
      return { form, action: encode({ do: "plan", trip: null }) };
    },

    click: (incoming) => handleClick(engine, incoming),

    async home(sender) {
      const account = await recognise(engine, sender);
      const format = formatterFor(account);
      if (!isMember(account)) return remarkView("not_a_member", format);
      return overviewView(await overviewOf(engine, account.person.id), format);
    },
  };
}

async function handleClick(
  outside: Engine,
  { key, sender, action, values, on }: Parameters<Inbox["click"]>[0],
): Promise<ClickAnswer> {
  const accountId = accountIdOf(sender);
  const button = decode(action);
  const tripId = button && "trip" in button.action ? button.action.trip : null;
  await recordSentTo(accountId, tripId);
  const {
    ports: engine,
    loaded,
    trip,
  } = await beginUnit(outside, { accountId, tripId, inboundKey: key });
  const member = await recognise(engine, sender);
  const format = formatterFor(member);
  if (!isMember(member)) return refused(format.replies.remarks.not_a_member);
  const receipt = { kind: "click", key, accountId } as const;
  const click: Click = { engine, member, format, receipt, action, values };
  if (loaded.isHandled) return repeated(click);
  if (!button) return refused(format.replies.unknownButton);

  // Any button but those on the status message in view brings up something else, which a typed yes
  // might then be answering.
  const keepsView = button.of === "traveller" && trip?.id === loaded.sender?.shownTripId;
  const { unit } = engine;
  unit.sender = {
    id: accountId,
    lastUsedAt: new Date(engine.nowMs()),
    ...(!keepsView && { statusShownAt: null, ...(trip && { shownTripId: trip.id }) }),
  };
  const answer = await routeClick(click, trip, button, on);
  // A click that only opens a form, or is refused, has no commit to carry this.
  if (unit.sender) await save(engine.db, { writes: [updateAccount(unit.sender)] });
  return answer;
}
