// For commands that act on trips in an admin's name. They need the same settings as `serve`.
import type { Cancellation } from "../admin/cancel.js";
import type { Engine } from "../engine/engine.js";
import { inert, Refusal, type CommandContext } from "./command.js";

export type Cancelled = { terms: string[]; cancelled: boolean };

/** `by` is the admin's id. */
export async function asAdmin(
  context: CommandContext,
  email: string,
): Promise<{ engine: Engine; by: string }> {
  const [{ openEngine }, { readServeSettings }, { adminId, NOT_AN_ADMIN }] = await Promise.all([
    import("./wiring.js"),
    import("./settings/serve.js"),
    import("../admin/settle-trip.js"),
  ]);
  const { engine } = await openEngine(context, readServeSettings(process.env));
  const by = await adminId(engine, email);
  if (!by) throw new Refusal("not_settled", NOT_AN_ADMIN);
  return { engine, by };
}

/** Without `yes`, it only gives the terms. */
export async function cancelIfSure(
  cancellation: Cancellation | string,
  { by, yes }: { by: string; yes: boolean },
): Promise<Cancelled> {
  if (typeof cancellation === "string") throw new Refusal("not_cancelled", cancellation);
  const problem = yes ? await cancellation.confirm(by) : null;
  if (problem) throw new Refusal("not_cancelled", problem);
  return { terms: (await import("../console/cases.js")).termsOf(cancellation), cancelled: yes };
}

export function describeCancellation({ terms, cancelled }: Cancelled, whenDone: string): string {
  return [
    ...(terms.length > 0 ? terms.map(inert) : ["Nothing has been paid for it."]),
    cancelled ? whenDone : "Nothing was cancelled. To go ahead, add --yes.",
  ].join("\n");
}
