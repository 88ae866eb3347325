// Builds the engine from its parts, and joins it to the chat platforms.
import { randomUUID } from "node:crypto";
import type { Channels } from "../delivery/ports.js";
import { realTime } from "../delivery/real-time.js";
import { openPeople } from "../store/people/lookups.js";
import type { Router } from "express";
import { openInbox } from "../conversation/inbox.js";
import type { AdapterPorts, ChatAdapter } from "../delivery/channel.js";
import type { Engine } from "../engine/engine.js";
import { compareRestoredTrips } from "../engine/recovery/restored-trips.js";
import { openReader } from "../language/reader.js";
import { chatPlatformSchema, type Platform } from "../people/account.js";
import { openListings } from "../store/trips/listings.js";
import { openKeyValueStore } from "../store/key-value.js";
import { modelLedger } from "../store/spending/model-ledger.js";
import { policyStore } from "../store/policies.js";
import { openVault } from "../store/trips/sealed.js";
import { openPurchaseLimits } from "../store/spending/purchase-limits.js";
import { searchLedger } from "../store/spending/search-ledger.js";
import { sharedSearches } from "../store/spending/shared-searches.js";
import { metered } from "../suppliers/metered/metered.js";
import { byList, type Suppliers } from "../suppliers/ports.js";
import { calendarRouter, openCalendarLinks, type CalendarLinks } from "./http/calendar-route.js";
import { apiRouter } from "../api/router.js";
import type { StorageContext } from "../admin/operation.js";
import { scimRouter } from "../api/scim/router.js";
import { transactionForWebhook } from "../admin/finance/transactions-file.js";
import { consoleRouter } from "../console/router.js";
import { linkInChat } from "../console/sign-in.js";
import { doctorFor } from "./doctor/port.js";
import { limitedInbox } from "./request-limit.js";
import { duffelRouter } from "./http/duffel-route.js";
import { openMetrics } from "./http/metrics.js";
import { ownDataPath, ownDataRouter } from "./http/own-data-route.js";
import { receiptPath, receiptRouter } from "./http/receipt-route.js";
import { ticketRouter } from "./http/ticket-route.js";
import type { ServeSettings } from "./settings/serve.js";
import type { Environment } from "./settings/setting.js";

export type Wired = {
  engine: Engine;
  channels: Channels;
  adapters: ChatAdapter[];
  routers: Router[];
  /** Among `routers` too, unless it has a port of its own. */
  consoleRouter: Router;
  trustedProxies: string[];
};

/** An engine with no chat platform connected. Messages that it queues are sent by a running server. */
export async function openEngine(
  context: StorageContext,
  settings: ServeSettings,
): Promise<{ engine: Engine; links: CalendarLinks }> {
  const { database, cipher, queue, log, nowMs } = context;
  const { chat, model, spend, publicUrl } = settings;
  const db = database.prisma;
  const ledger = modelLedger(database, cipher);
  const links = await openCalendarLinks(context);
  const withChannel = (channels: Channels["auditChannels"]): Platform[] =>
    chatPlatformSchema.options.filter((name) => chat[name] && channels[name]);
  // Opening a supplier sends it nothing.
  const suppliers = byList<Suppliers>((list) =>
    settings.suppliers[list].map(({ open }) => open(context)),
  );
  const searchStorage = { searches: sharedSearches(database), ledger: searchLedger(database) };
  const engine: Engine = {
    database,
    db,
    cipher,
    queue,
    log,
    nowMs,
    ...realTime(log),
    people: openPeople(db),
    vault: openVault(db, cipher),
    listings: openListings(db),
    policies: policyStore(database),
    suppliers: metered(suppliers, spend, { ...searchStorage, nowMs, newId: randomUUID, log }),
    purchaseLimits: openPurchaseLimits(database, spend.caps, context),
    reader: openReader({ model, ledger, log, nowMs }),
    plainReader: openReader({ model: null, ledger, log, nowMs }),
    rosters: new Map(),
    company: settings.company,
    admins: settings.admins,
    whoMayBook: settings.whoMayBook,
    auditedOn: withChannel(chat.auditChannels),
    deskOn: withChannel(chat.deskChannels),
    agents: settings.agents,
    agency: settings.suppliers.agency,
    defaultPlatform: settings.defaultPlatform,
    hasEmail: settings.email !== null,
    helpContact: settings.helpContact,
    webhooks: settings.webhooks,
    calendarUrl: (tripId) => publicUrl && publicUrl + links.pathOf(tripId),
    ticketUrl: (reference) => publicUrl && publicUrl + links.ticketPathOf(reference),
  };
  return { engine, links };
}

export async function wire(
  context: StorageContext,
  settings: ServeSettings,
  env: Environment,
): Promise<Wired> {
  const metrics = openMetrics(context, settings.metricsToken);
  const suppliers = metrics.counting(settings.suppliers);
  const { engine, links } = await openEngine(context, { ...settings, suppliers });
  // Before any platform is connected, since a click is decided as soon as it comes.
  await compareRestoredTrips(engine);
  const { slack, teams, auditChannels, deskChannels } = settings.chat;
  const inbox = limitedInbox(engine, openInbox(engine), settings.requestsAMinute);
  const ports = (name: Platform): AdapterPorts => ({
    inbox: name === "slack" && slack?.appToken ? metrics.timedOnSocket(inbox) : inbox,
    log: engine.log,
    memory: openKeyValueStore(engine.db, name),
  });
  const adapters: ChatAdapter[] = [];
  // Each SDK takes a moment to load, so only the ones in use are.
  if (slack) {
    const { openSlack } = await import("../channels/slack/adapter.js");
    adapters.push(await openSlack(slack, ports("slack")));
  }
  if (teams) {
    const { openTeams } = await import("../channels/teams/adapter.js");
    adapters.push(await openTeams(teams, ports("teams")));
  }
  const email =
    settings.email &&
    (await import("./http/email-route.js")).openEmail(engine, inbox, settings.email);
  const platforms = new Map(adapters.map(({ platform }) => [platform.name, platform]));
  engine.rosters = platforms;
  const access = { ...settings.console, db: engine.db, nowMs: engine.nowMs, admins: engine.admins };
  const adminRouter = consoleRouter(engine, access, doctorFor(context, settings.chat, env));
  return {
    engine,
    adapters,
    routers: [
      metrics.router,
      ...adapters.map(({ router }) => router),
      ...(email ? [email.router] : []),
      ...(settings.duffelWebhookSecret ? [duffelRouter(engine, settings.duffelWebhookSecret)] : []),
      apiRouter(engine),
      calendarRouter(engine, links),
      ownDataRouter(engine),
      receiptRouter(engine),
      ticketRouter(engine, links),
      scimRouter(engine, {
        publicUrl: settings.publicUrl,
        privileged: {
          WAYLEAVE_ADMINS: settings.admins,
          WAYLEAVE_AUDITORS: settings.console.auditors,
          WAYLEAVE_FINANCE: settings.console.finance,
          WAYLEAVE_AGENTS: settings.agents,
        },
      }),
      ...(settings.console.listen ? [] : [adminRouter]),
    ],
    consoleRouter: adminRouter,
    trustedProxies: settings.trustedProxies,
    channels: {
      platforms,
      mailer: email?.mailer,
      auditChannels,
      deskChannels,
      deskLanguage: settings.deskLanguage,
      signInLink: (person, purpose) => linkInChat(access, person, purpose),
      exportedTransaction: (id) => transactionForWebhook(engine, id),
      ownDataLink: ({ id }) => settings.publicUrl && settings.publicUrl + ownDataPath(engine, id),
      receiptLink: (tripId, accountId) =>
        settings.publicUrl && settings.publicUrl + receiptPath(engine, tripId, accountId),
    },
  };
}
