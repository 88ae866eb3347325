// The identity provider, by OpenID Connect: the authorization code flow with PKCE, state and nonce.
import * as oidc from "openid-client";
import { z } from "zod";
import type { SsoAccountId } from "../../store/access/sso-accounts.js";
import { groupsWithRoles, type SsoSettings } from "../sign-in.js";
import { assertedIn, isFromEntra, type Asserted } from "./claims.js";

export const CALLBACK_PATH = "/admin/sso/callback";

/** What the browser keeps while it is at the provider. */
type Secrets = { state: string; nonce: string; verifier: string };

export type Provider = {
  redirectUri: string;
  /** With `afresh`, the provider asks who they are even if it knows. */
  begin(options: { afresh: boolean }): Promise<{ url: string; secrets: Secrets }>;
  finish(query: string, secrets: Secrets): Promise<Asserted & { account: SsoAccountId }>;
  /** Throws if it cannot be reached, or refuses the client's id and secret. */
  probe(): Promise<void>;
};

const TIMEOUT_SECONDS = 10;

/** Nothing is asked of it until it is needed, so one that is down holds up nothing else. */
export function openProvider(settings: SsoSettings, consoleUrl: string): Provider {
  const { issuer, clientId, clientSecret, groupsClaim } = settings;
  const redirectUri = new URL(consoleUrl + CALLBACK_PATH).href;
  const usesGroups = groupsWithRoles(settings).length > 0;
  // The library otherwise leaves an ID token's signature unchecked, and relies on TLS.
  const execute = [oidc.enableNonRepudiationChecks];
  if (new URL(issuer).protocol === "http:") execute.push(oidc.allowInsecureRequests);

  let discovered: Promise<oidc.Configuration> | undefined;
  const discover = (): Promise<oidc.Configuration> =>
    (discovered ??= oidc
      .discovery(new URL(issuer), clientId, clientSecret, undefined, {
        execute,
        timeout: TIMEOUT_SECONDS,
      })
      .catch((error: unknown) => {
        discovered = undefined;
        throw error;
      }));

  /** The secret goes in the body, or else in a header: no provider says which a client was registered for. */
  async function asClient<Answer>(
    call: (config: oidc.Configuration) => Promise<Answer>,
  ): Promise<Answer> {
    const config = await discover();
    return call(config).catch((error: unknown) => {
      if (troubleCode(error) !== "invalid_client") throw error;
      const inHeader = oidc.ClientSecretBasic(clientSecret);
      const other = new oidc.Configuration(config.serverMetadata(), clientId, undefined, inHeader);
      other.timeout = TIMEOUT_SECONDS;
      for (const extend of execute) extend(other);
      return call(other).catch((second: unknown) => {
        // Entra answers an id that it cannot decode with another error, which would hide the first.
        throw troubleCode(second) === "unauthorized_client" ? error : second;
      });
    });
  }

  return {
    redirectUri,
    async begin({ afresh }) {
      const config = await discover();
      const [state, nonce] = [oidc.randomState(), oidc.randomNonce()];
      const verifier = oidc.randomPKCECodeVerifier();
      // Okta sends groups only for their scope, and Entra refuses a scope that it does not list.
      const offered = usesGroups ? (config.serverMetadata().scopes_supported ?? []) : [];
      const forGroups = offered.filter((scope) => scope === "groups" || scope === groupsClaim);
      const { href } = oidc.buildAuthorizationUrl(config, {
        redirect_uri: redirectUri,
        scope: ["openid", "email", "profile", ...forGroups].join(" "),
        code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
        code_challenge_method: "S256",
        state,
        nonce,
        ...(afresh && { prompt: "login" }),
      });
      return { url: href, secrets: { state, nonce, verifier } };
    },

    async finish(query, { state, nonce, verifier }) {
      const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
      const tokens = await asClient((config) =>
        oidc.authorizationCodeGrant(config, new URL(redirectUri + query), checks),
      );
      const idToken = tokens.claims();
      if (!idToken) throw new Error("The provider sent no ID token.");
      const account = { issuer: idToken.iss, clientId, subject: idToken.sub };
      const asserted = assertedIn(settings, idToken);
      const config = await discover();
      const isThin = !asserted.email || (usesGroups && !asserted.groups);
      // Entra's user info is on another host, and holds nothing that its ID token lacks.
      if (!isThin || isFromEntra(idToken) || !config.serverMetadata().userinfo_endpoint)
        return { ...asserted, account };
      const userInfo = await oidc.fetchUserInfo(config, tokens.access_token, idToken.sub);
      return { ...assertedIn(settings, idToken, userInfo), account };
    },

    async probe() {
      await discover();
      const unknown = {
        code: "none",
        redirect_uri: redirectUri,
        code_verifier: oidc.randomPKCECodeVerifier(),
      };
      await asClient((config) =>
        oidc.genericGrantRequest(config, "authorization_code", unknown),
      ).catch((error: unknown) => {
        const isAboutTheCode = ["invalid_grant", "invalid_request"].includes(troubleCode(error));
        if (!isAboutTheCode) throw error;
      });
    },
  };
}

const codeSchema = z.string().regex(/^\w{1,50}$/);
const troubleSchema = z.union([
  z.object({ error: codeSchema }).transform(({ error }) => error),
  z.object({ status: z.literal(401) }).transform(() => "invalid_client"),
  z.object({ cause: z.object({ attribute: z.literal("issuer") }) }).transform(() => "wrong_issuer"),
  z.object({ code: codeSchema }).transform(({ code }) => code),
  z.object({ cause: z.object({ code: codeSchema }) }).transform(({ cause }) => cause.code),
]);

/** One word that is safe to show and to log. A provider's descriptions can quote anything. */
export function troubleCode(error: unknown): string {
  return troubleSchema.safeParse(error).data ?? "no_answer";
}

/** What whoever runs Wayleave should do about it. */
export function fixForTrouble(code: string): string {
  if (["invalid_client", "unauthorized_client"].includes(code))
    return "Correct WAYLEAVE_OIDC_CLIENT_ID and WAYLEAVE_OIDC_CLIENT_SECRET. The secret may have expired.";
  if (code === "wrong_issuer")
    return 'The provider goes by another address. Copy "issuer" from its /.well-known/openid-configuration into WAYLEAVE_OIDC_ISSUER.';
  if (code === "OAUTH_JWT_TIMESTAMP_CHECK_FAILED") return "Correct the server's clock.";
  return "Check that WAYLEAVE_OIDC_ISSUER is exactly the provider's issuer, that the server can reach it, and the application's settings there.";
}
