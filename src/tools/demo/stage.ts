// Joins the page to the running product and its stand-ins.
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode } from "../../store/db/store-error.js";
import { errorFields, type Log } from "../../travel/log.js";
import type { BackstageWatch, CallCommand } from "./backstage.js";
import { actInSlack, actInTeams, chatsAsShown, threadsOf } from "./chats.js";
import { signInAsAdmin } from "./console-door.js";
import { Refusal } from "../../admin/refusal.js";
import type { Product } from "./product.js";
import type { Act, ActResult, DemoState } from "./protocol.js";
import type { SlackStandIn } from "./stand-ins/slack/server.js";
import type { TeamsStandIn } from "./stand-ins/teams/server.js";
import type { Stage } from "./web.js";

export type Cast = {
  slack: SlackStandIn;
  teams: TeamsStandIn;
  product: Product;
  backstage: BackstageWatch;
  call: CallCommand;
  /** The app is put into Teams while the visitor reads the page. */
  installed: Promise<unknown>;
};

/** A trip's state can change with no message to show for it. */
const QUIET_LOOK_MS = 1000;
const BUSY_LOOK_MS = 150;

export class DemoStage implements Stage {
  private readonly viewers = new Set<(state: DemoState) => void>();
  private looking = false;
  private stirred = false;
  private history: DemoState["history"] = "coming";

  constructor(
    private readonly cast: Cast,
    private readonly log: Log,
  ) {}

  async isReady(): Promise<boolean> {
    const { product } = this.cast;
    return product.isServing && (await product.isReady());
  }

  productUrl(): string | null {
    return this.cast.product.url;
  }

  async signIn(): Promise<string> {
    while (this.isComingUp()) await sleep(50);
    return signInAsAdmin(this.cast.call, this.productUrl() ?? "");
  }

  async fillConsole(script: string): Promise<void> {
    try {
      await this.cast.product.runBeside(script);
      this.history = "ready";
    } catch (error) {
      this.history = "failed";
      this.log.warn(errorFields(error), "The demo could not make its past trips");
    }
    this.changed();
  }

  watch(show: (state: DemoState) => void): () => void {
    this.viewers.add(show);
    this.changed();
    if (!this.looking) void this.keepLooking();
    return () => this.viewers.delete(show);
  }

  changed(): void {
    this.stirred = true;
    this.show();
  }

  async act(act: Act): Promise<ActResult> {
    // Holding an early click until the server is up is kinder than the error that chat would show.
    while (this.isComingUp() && act.kind !== "restart") await sleep(50);
    if (act.kind !== "slack.say") await this.cast.installed;
    try {
      return await this.perform(act);
    } catch (error) {
      if (error instanceof Refusal) return { ok: false, note: error.message };
      this.log.warn(
        { ...errorFields(error), act: act.kind },
        "The demo could not do what its page asked",
      );
      return { ok: false, note: "That did not work. If Wayleave has stopped, restart it." };
    } finally {
      this.changed();
    }
  }

  private async perform(act: Act): Promise<ActResult> {
    const { slack, teams, product, backstage } = this.cast;
    if (act.kind === "restart") {
      // A kill in the middle of a skip would lose count of the time skipped.
      await backstage.settled();
      // Of two presses at once, the second finds the restart under way.
      if (!this.isComingUp()) await product.restart();
    } else if (act.kind === "skip") await backstage.skipTo(act.to);
    else if (act.kind === "switch") await backstage.setSwitch(act.name, act.armed);
    else if (act.kind === "teams.say" || act.kind === "teams.execute")
      return actInTeams(teams, act);
    else return actInSlack(slack, act);
    return { ok: true, note: null };
  }

  private isComingUp(): boolean {
    const { phase } = this.cast.product.status;
    return phase === "starting" || phase === "restarting";
  }

  private show(): void {
    const { slack, teams, product, backstage } = this.cast;
    const chats = chatsAsShown(slack, teams, (realMs) => backstage.clockAt(realMs));
    const audit = threadsOf(chats.audit, backstage.tripIds);
    const state = {
      ...backstage.seen,
      ...chats,
      audit,
      product: product.status,
      history: this.history,
    };
    for (const viewer of this.viewers) viewer(state);
  }

  private async keepLooking(): Promise<void> {
    this.looking = true;
    while (this.viewers.size > 0) {
      this.stirred = false;
      await this.look();
      let waitedMs = 0;
      do await sleep(BUSY_LOOK_MS);
      while (!this.stirred && (waitedMs += BUSY_LOOK_MS) < QUIET_LOOK_MS);
    }
    this.looking = false;
  }

  private async look(): Promise<void> {
    const { product, backstage } = this.cast;
    if (!product.isServing) return;
    try {
      await backstage.refresh();
      this.show();
    } catch (error) {
      // A kill in the middle of a reading is what the restart switch is for.
      if (!hasCode(error, "no_server", "server_stopped"))
        this.log.warn(errorFields(error), "The demo could not read the trip");
    }
  }
}
