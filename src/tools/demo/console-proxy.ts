// The product's console on the demo's own port, so that an open tab outlasts a restart.
import { request as send } from "node:http";
import type { RequestHandler } from "express";
import { z } from "zod";
import type { CallServer } from "./server-watcher.js";
import { Refusal } from "../../admin/refusal.js";
import { admin } from "./sample-people.js";

const NOT_UP = "Wayleave is starting, or has been stopped. Try again in a moment.\n";

/** Uses an ordinary sign-in link on the visitor's behalf, and returns the session's cookie. */
export async function signInAsAdmin(call: CallServer, productUrl: string): Promise<string> {
  const link = z.object({ url: z.url() }).parse(await call("admin link", { email: admin.email }));
  const response = await fetch(`${productUrl}/admin/api/sign-in`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ token: new URL(link.url).hash.slice(1) }),
  });
  await response.body?.cancel();
  const cookie = response.headers.get("Set-Cookie");
  if (cookie) return cookie;
  throw new Refusal("demo_failed", `The console answered ${response.status} to a sign-in.`);
}

export function enterConsole(signIn: () => Promise<string>): RequestHandler {
  return async (_request, response) => {
    const cookie = await signIn().catch(() => null);
    if (cookie) response.set("Set-Cookie", cookie).redirect(303, "/admin");
    else response.status(503).type("text").send(NOT_UP);
  };
}

export function relayTo(productUrl: () => string | null): RequestHandler {
  return (request, response) => {
    const fail = (): void => {
      if (response.headersSent) response.destroy();
      else response.status(503).type("text").send(NOT_UP);
    };
    const url = productUrl();
    if (url === null) return fail();
    const { method, headers, originalUrl: path } = request;
    const onward = send(url, { method, headers, path }, (answer) => {
      answer.on("error", fail).pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    request.pipe(onward.on("error", fail));
    response.on("close", () => response.writableFinished || onward.destroy());
  };
}
