// What both adapters hand everything to. A text is only stored here; a click is decided here.
import { overviewOf } from "../delivery/overview-data.js";
import { overviewView } from "../messages/views/overview.js";
import { remarkView } from "../messages/views/replies.js";
import type { Engine } from "../engine/engine.js";
import { accept } from "./texts/read-queue.js";
import { isMember, recognise } from "../delivery/accounts.js";
import { accountIdOf, loadAccount, markUsed } from "../store/people/accounts.js";
import { isDone } from "../store/messages/inbox.js";
import { noteClickOn, noteShown } from "../store/messages/last-shown.js";
import { loadTrip } from "../store/trips/trips.js";
import { languageOf } from "../travel/language.js";
import { decode, encode } from "../messages/actions.js";
import { refused, repeated, type Click } from "./clicks/click.js";
import { formStart } from "../delivery/form-data.js";
import { routeClick } from "./clicks/route-click.js";
import { tripForm } from "../messages/forms/trip.js";
import type { Inbox } from "../delivery/channel.js";
import { formatterFor, formatterIn } from "../messages/formatter.js";

export function openInbox(engine: Engine): Inbox {
  return {
    message: ({ key, sender, text }) => accept(engine, key, { kind: "text", sender, text }),
    presence: ({ key, sender, installed }) =>
      accept(engine, key, { kind: "presence", sender, installed }),
    phrase: (name, locale) => formatterIn(languageOf(locale)).replies[name],

    async tripForm(sender) {
      const account = await loadAccount(engine.db, accountIdOf(sender));
      const format = account
        ? formatterFor(account)
        : formatterIn(languageOf(sender.locale), sender.locale);
      const form = tripForm(await formStart(engine, account?.person ?? null, null), format);
      return { form, action: encode({ do: "plan", trip: null }) };
    },

    async click({ key, sender, action: encoded, values, on }) {
      const member = await recognise(engine, sender);
      const format = formatterFor(member);
      if (!isMember(member)) return refused(format.replies.remarks.not_a_member);
      const receipt = { kind: "click", key, accountId: member.id } as const;
      const click: Click = { engine, member, format, receipt, action: encoded, values };
      if (await isDone(engine.db, receipt)) return repeated(click);

      const decoded = decode(encoded);
      if (!decoded) return refused(format.replies.unknownButton);
      await markUsed(engine.db, member.id, engine.nowMs());
      const tripId = "trip" in decoded.action ? decoded.action.trip : null;
      const stored = tripId ? await loadTrip(engine.db, tripId) : null;
      // Any other button brings up something else, which a typed yes might then be answering.
      if (decoded.of === "traveller" && stored) await noteClickOn(engine.db, member.id, stored.id);
      else await noteShown(engine.db, member.id, { tripId: stored?.id });
      return routeClick(click, stored, decoded, on);
    },

    async home(sender) {
      const account = await recognise(engine, sender);
      const format = formatterFor(account);
      if (!isMember(account)) return remarkView("not_a_member", format);
      return overviewView(await overviewOf(engine, account.person.id), format);
    },
  };
}
