import { z } from "zod";
import { operation } from "../../admin/operation.js";
import { inert } from "../../admin/plain-text.js";
import { Refusal } from "../../admin/refusal.js";
import { readConsoleSettings, readEmails } from "../settings/serve.js";
import { isListed, LINK_LASTS_MS, linkFor, userWithEmail } from "../../console/sign-in.js";
import { untie } from "../../store/access/sso-accounts.js";

export const signInLink = operation(
  z.object({ email: z.string() }),
  async ({ database, nowMs }, { email }) => {
    const admins = readEmails(process.env, "WAYLEAVE_ADMINS");
    const access = { ...readConsoleSettings(process.env), db: database.prisma, nowMs, admins };
    const user = await userWithEmail(access, email);
    if (!user) {
      throw new Refusal(
        "not_an_admin",
        isListed(access, email.trim().toLowerCase())
          ? `${inert(email)} has left or is a guest, according to the directory. Import a file that lists them.`
          : `${inert(email)} is not in WAYLEAVE_ADMINS, WAYLEAVE_AUDITORS or WAYLEAVE_FINANCE. Add them to one, and restart the server.`,
      );
    }
    const expiresAt = new Date(nowMs() + LINK_LASTS_MS).toISOString();
    return { url: await linkFor(access, user), role: user.role, expiresAt };
  },
);

export const unlink = operation(z.object({ email: z.string() }), async ({ database }, input) => {
  const email = input.email.trim().toLowerCase();
  if (await untie(database.prisma, email)) return { email };
  throw new Refusal("not_linked", `${inert(email)} is tied to no single sign-on account.`);
});
