// A real OpenID provider on loopback, and a browser's part in signing in with it.
import { generateKeyPairSync } from "node:crypto";
import type { RequestListener } from "node:http";
import Provider from "oidc-provider";
import { listenOnLoopback } from "../../src/tools/demo/loopback.js";

const CLIENT = { client_id: "wayleave-console", client_secret: "s3cret~with.signs" };
const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({
  format: "jwk",
});

/** A server whose address is known before what it serves is. */
export async function listenEarly() {
  let serve: RequestListener = (_, response) => void response.writeHead(503).end();
  const server = await listenOnLoopback((request, response) => serve(request, response));
  return { ...server, use: (listener: RequestListener) => void (serve = listener) };
}

/**
 * Like Okta, it has a scope for groups, and gives claims only as user info. Like Entra, it has no
 * such scope, and puts every claim in the ID token.
 */
export async function startProvider(consoleUrl: string, like: "okta" | "entra" = "okta") {
  const server = await listenEarly();
  const accounts = new Map<string, object>();
  const entras = ["tid", "idp", "acct", "xms_edov", "roles", "groups", "_claim_names"];
  const provider = new Provider(server.url, {
    clients: [{ ...CLIENT, redirect_uris: [`${consoleUrl}/admin/sso/callback`] }],
    jwks: { keys: [key] },
    cookies: { keys: ["for tests"] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    ttl: {
      AccessToken: 3600,
      AuthorizationCode: 600,
      Grant: 3600,
      IdToken: 3600,
      Interaction: 3600,
      Session: 3600,
    },
    conformIdTokenClaims: like === "okta",
    claims:
      like === "okta"
        ? {
            email: ["email", "email_verified"],
            profile: ["preferred_username"],
            groups: ["groups"],
          }
        : { email: ["email"], profile: ["preferred_username", ...entras] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ ...accounts.get(sub), sub }) }),
  });
  const answer = provider.callback();
  const state = {
    /** Whoever is at its sign-in page. Null refuses them. */
    subject: null as string | null,
    /** Returns true if it has answered in the provider's place. */
    intercept: null as ((...call: Parameters<RequestListener>) => boolean) | null,
  };

  const interact = async (...[request, response]: Parameters<RequestListener>) => {
    const { subject: accountId } = state;
    if (!accountId)
      return provider.interactionFinished(request, response, { error: "access_denied" });
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope(String(params["scope"]));
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  };
  server.use((request, response) => {
    if (state.intercept?.(request, response)) return;
    void (request.url?.startsWith("/interaction/") ? interact : answer)(request, response);
  });

  return {
    ...server,
    state,
    env: {
      WAYLEAVE_ADMIN_URL: consoleUrl,
      WAYLEAVE_OIDC_ISSUER: server.url,
      WAYLEAVE_OIDC_CLIENT_ID: CLIENT.client_id,
      WAYLEAVE_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    },
    /** The next to sign in is this account. */
    expects(subject: string, claims: object) {
      accounts.set(subject, claims);
      state.subject = subject;
    },
  };
}

/** Keeps cookies, and follows redirects. */
export function newBrowser() {
  const jar = new Map<string, string>();
  const cookie = () => [...jar].map((pair) => pair.join("=")).join("; ");
  async function open(url: string, stopsAt?: string) {
    for (;;) {
      const response = await fetch(url, { redirect: "manual", headers: { Cookie: cookie() } });
      for (const line of response.headers.getSetCookie()) {
        const [, name = "", value] = /^([^=]+)=([^;]*)/.exec(line)!;
        if (value) jar.set(name, value);
        else jar.delete(name);
      }
      const text = (await response.text()).replace(/&#(\d+);/g, (_, code: string) =>
        String.fromCharCode(Number(code)),
      );
      const next = response.headers.get("Location");
      if (next) url = new URL(next, url).href;
      if (next && !(stopsAt && new URL(url).pathname.endsWith(stopsAt))) continue;
      return {
        url,
        text,
        status: response.status,
        refusal: `${response.status} ${/<p id="refusal">(.*?)<\/p>/.exec(text)?.[1]}`,
        link: /<a id="sso".*? href="(.*?)"/.exec(text)?.[1] ?? "",
      };
    }
  }
  return { jar, cookie, open };
}
