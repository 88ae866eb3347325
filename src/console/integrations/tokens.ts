// The tokens that other systems use. Their use cases write the Activity entries.
import { z } from "zod";
import { createToken, listTokens, revokeToken, type NewToken } from "../../admin/tokens.js";
import { scopeSchema, type Token } from "../../store/access/tokens.js";
import { parseInput, type ApiRequest } from "../handler.js";

const byName = z.object({ name: z.string() });

export function tokens({ engine }: ApiRequest): Promise<Token[]> {
  return listTokens(engine);
}

export function newToken({ engine, user, body }: ApiRequest): Promise<NewToken> {
  const wanted = parseInput(byName.extend({ scope: scopeSchema }), body);
  return createToken(engine, { ...wanted, by: user.personId });
}

export function dropToken({ engine, user, body }: ApiRequest): Promise<Token> {
  return revokeToken(engine, { ...parseInput(byName, body), by: user.personId });
}
