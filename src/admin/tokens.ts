// Creating, listing and revoking the tokens that other systems use.
import { z } from "zod";
import { COMMAND_LINE } from "../people/actors.js";
import { logAction } from "../store/access/admin-actions.js";
import {
  addToken,
  allTokens,
  removeToken,
  scopeSchema,
  type Token,
} from "../store/access/tokens.js";
import { operation, type StorageContext } from "./operation.js";
import { inert } from "./plain-text.js";
import { Refusal } from "./refusal.js";

export type NewToken = Pick<Token, "name" | "scope"> & { token: string };

/** A name is quoted in audit threads, so it holds nothing that could be read as markup. */
const NAME = /^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,49}$/u;

/** `by` is the admin's id. */
const byName = z.object({
  name: z.string().trim().normalize(),
  by: z.string().default(COMMAND_LINE),
});

export const createToken = operation(
  byName.extend({ scope: scopeSchema }),
  async ({ database, nowMs }, { name, scope, by }): Promise<NewToken> => {
    if (!NAME.test(name)) {
      throw new Refusal(
        "bad_name",
        "A token's name is up to 50 letters, digits, spaces, dots, hyphens and underscores, and starts with a letter or digit. Name the system that will use it, such as Okta.",
      );
    }
    return database.prisma.$transaction(async (tx) => {
      const token = await addToken(tx, { name, scope }, nowMs());
      if (!token) {
        const message = `There is already a token named "${name}". Choose another name, or revoke that one first.`;
        throw new Refusal("name_taken", message);
      }
      await logAction(tx, by, { action: "created_token", detail: `${name} (${scope})` }, nowMs());
      return { token, name, scope };
    });
  },
);

export function listTokens({ database }: StorageContext): Promise<Token[]> {
  return allTokens(database.prisma);
}

export const revokeToken = operation(byName, ({ database, nowMs }, { name, by }) =>
  database.prisma.$transaction(async (tx): Promise<Token> => {
    const token = await removeToken(tx, name);
    if (!token) {
      const message = `There is no token named "${inert(name)}". It may be revoked already: look at the list of tokens.`;
      throw new Refusal("no_such_token", message);
    }
    const detail = `${token.name} (${token.scope})`;
    await logAction(tx, by, { action: "revoked_token", detail }, nowMs());
    return token;
  }),
);
