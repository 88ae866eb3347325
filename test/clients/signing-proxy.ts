// The Playground does not sign its activities, and Wayleave refuses unsigned ones. This signs them
// on their way, as the Bot Framework would, and gives Wayleave its managed identity's token.
import { randomUUID } from "node:crypto";
import express from "express";
import { onTestFinished } from "vitest";
import { listenOnLoopback } from "../../src/tools/demo/loopback.js";
import { TeamsIdentity, tokenIssuer } from "../../src/tools/demo/stand-ins/teams/identity.js";
import { teamsIds } from "../../src/tools/demo/stand-ins/teams/tenant.js";

export type SigningProxy = {
  /** Where the Playground sends its activities. */
  endpoint: string;
  /** The settings that have Wayleave trust this signer. */
  env: Record<string, string>;
  /** Each activity that Wayleave has answered. */
  answered: { type: string; status: number }[];
};

export async function startSigningProxy(wayleaveUrl: string): Promise<SigningProxy> {
  const identity = new TeamsIdentity({ people: [], nowMs: Date.now, newSecret: randomUUID });
  const answered: SigningProxy["answered"] = [];
  const server = await listenOnLoopback(
    express()
      .use(identity.routes())
      .post("/api/messages", express.json(), async ({ body: activity }, response) => {
        const answer = await fetch(`${wayleaveUrl}/api/messages`, {
          method: "POST",
          headers: {
            "content-type": "application/json",
            ...(await identity.headers(activity.serviceUrl)),
          },
          body: JSON.stringify(activity),
        });
        response
          .status(answer.status)
          .type("json")
          .send(await answer.text());
        answered.push({ type: activity.type, status: answer.status });
      }),
  );
  onTestFinished(() => server.close());
  return {
    endpoint: `${server.url}/api/messages`,
    env: {
      MicrosoftAppType: "UserAssignedMsi",
      MicrosoftAppId: teamsIds.app,
      MicrosoftAppTenantId: teamsIds.tenant,
      ToBotFromChannelOpenIdMetadataUrl: `${server.url}/openid`,
      ToBotFromChannelTokenIssuer: tokenIssuer,
      IDENTITY_ENDPOINT: `${server.url}/identity`,
      IDENTITY_HEADER: identity.identityHeader,
    },
    answered,
  };
}
