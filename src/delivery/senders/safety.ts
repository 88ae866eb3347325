// Sends "Are you safe?", keeps its cards true, and tells the admins who needs help. The cards are
// kept in the table of cards, under the check's id.
import type { Outgoing, PostOf } from "../../messages/outbound.js";
import { safetyAlertView } from "../../messages/views/safety/alert.js";
import { safetyView, type SafetyCard } from "../../messages/views/safety/question.js";
import { safetyWords } from "../../messages/wording/safety.js";
import { save } from "../../store/db/atomic-write.js";
import { groupCards } from "../../store/messages/cards.js";
import type { Person } from "../../store/people/people.js";
import {
  endAlert,
  findAsked,
  findChecks,
  setDelivery,
  type Asked,
} from "../../store/safety/checks.js";
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import { DAY_MS } from "../../travel/dates.js";
import { personAt } from "../accounts.js";
import { emailTo, type EmailPage } from "../email/send-email.js";
import { saveAndSend } from "../outbox.js";
import type { Staff } from "../ports.js";
import { NOTHING_NEW, type Delivered, type Delivery } from "../post-or-edit.js";
import { redrawCopies, sendAnywhere, sendTo, type OutboundMessage } from "./to-person.js";

const LINK_LASTS_MS = 30 * DAY_MS;

type CardPorts = Stores & Pick<Staff, "helpContact">;

/** A lane of its own, since the person's usual one may be held up by a platform that is down. */
export function toAsked(post: PostOf<"safetyQuestion" | "safetyCard">): Outgoing {
  return { lane: `safety:${post.personId}`, post };
}

export function adminsStage({ toldAt, untold }: Asked): SafetyCard["admins"] {
  if (toldAt) return "told";
  return untold.length > 0 ? "telling" : "untold";
}

export async function safetyCardOf(ports: CardPorts, asked: Asked): Promise<SafetyCard | null> {
  const { checkId, personId, answer, answeredAt } = asked;
  const [check] = await findChecks(ports, { id: checkId });
  if (!check) return null;
  return {
    checkId,
    personId,
    askedBy: (await ports.people.get(check.askedBy)).name,
    askedAtMs: check.askedAt.getTime(),
    isRepeat: asked.round > 1,
    note: check.note,
    answered: answer && answeredAt && { answer, atMs: answeredAt.getTime() },
    admins: adminsStage(asked),
    isUnclear: asked.isUnclear,
    hasWords: asked.said.length > 0,
    helpContact: ports.helpContact,
  };
}

export async function tellOfSafety(
  delivery: Delivery,
  post: PostOf<"safetyQuestion" | "safetyCard" | "safetyAlert">,
): Promise<Delivered> {
  // An earlier post of this job may have sent a card.
  await delivery.results.record();
  const { checkId, personId } = post;
  const [asked] = await findAsked(delivery, { checkId, personId });
  if (!asked) return NOTHING_NEW;
  if (post.kind === "safetyAlert") return alertAdmin(delivery, asked, post);
  const card = await safetyCardOf(delivery, asked);
  if (!card) return NOTHING_NEW;
  const message: OutboundMessage = {
    draw: (format) => safetyView(card, format, post.kind === "safetyCard" && post.isDoubt),
    keepAs: { tripId: checkId, name: `${personId}:${delivery.newId()}` },
  };
  const sendAnew = async (): Promise<Delivered> =>
    byChatOrEmail(delivery, await delivery.people.get(personId), message, {
      check: checkId,
      untilMs: delivery.nowMs() + LINK_LASTS_MS,
      label: ({ language }) => safetyWords[language].open,
    });

  if (post.kind === "safetyQuestion") {
    const isDue = asked.round === post.round && asked.delivery === "waiting" && !asked.answer;
    if (!isDue) return NOTHING_NEW;
    const delivered = await sendAnew();
    if (delivered.kind !== "retry")
      delivery.results.add(
        [],
        [setDelivery(post, delivered.kind === "ok" ? "sent" : "unreachable")],
      );
    return delivered;
  }
  if (post.isNews) return asked.answer === "help" ? sendAnew() : NOTHING_NEW;
  const account = post.accountId && (await delivery.people.account(post.accountId));
  if (account) return sendTo(delivery, account, message);

  // A post records one edit, which is how retention finds its copy. So each further card gets its own.
  const [first, ...others] = await groupCards(delivery.db, checkId, post.name ?? `${personId}:`);
  const posts = others.map(({ name }) => toAsked({ kind: "safetyCard", checkId, personId, name }));
  if (posts.length > 0) await saveAndSend(delivery, { posts });
  return redrawCopies(delivery, first ? [first] : [], message);
}

async function alertAdmin(
  delivery: Delivery,
  { place, tripId, said }: Asked,
  post: PostOf<"safetyAlert">,
): Promise<Delivered> {
  const { checkId, personId, answer, atMs } = post;
  const { name, email } = await delivery.people.get(personId);
  const alert = { name, email, answer, atMs, place, tripId, said: answer === "safe" ? [] : said };
  const admin = await personAt(delivery, post.email, { mayInstall: true });
  const delivered: Delivered = admin
    ? await byChatOrEmail(delivery, admin, { draw: (format) => safetyAlertView(alert, format) })
    : { kind: "refused", code: "unknown_admin" };
  if (delivered.kind === "retry" || answer !== "help") return delivered;

  const toldAtMs = delivered.kind === "ok" ? delivery.nowMs() : null;
  await save(delivery.db, { writes: [endAlert(post, toldAtMs)] });
  const [now] = await findAsked(delivery, { checkId, personId });
  const redraw = { kind: "safetyCard", checkId, personId } as const;
  // An edit notifies nobody, and they must not go on waiting for help that nobody knows of.
  const news = now && adminsStage(now) === "untold" ? [{ ...redraw, isNews: true }] : [];
  await saveAndSend(delivery, { posts: [redraw, ...news].map(toAsked) });
  return delivered;
}

/** Email is tried once chat has refused, or has been failing for a while. */
async function byChatOrEmail(
  delivery: Delivery,
  person: Person,
  message: OutboundMessage,
  page: EmailPage | null = null,
): Promise<Delivered> {
  if (!person.active) return { kind: "refused", code: "has_left" };
  const inChat = await sendAnywhere(delivery, person, message, { mayInstall: true });
  if (inChat.kind === "ok" || (inChat.kind === "retry" && !delivery.overdue)) return inChat;
  const emailed = await emailTo(delivery, person, { draw: message.draw, page });
  return emailed.kind === "refused" ? inChat : emailed;
}
