// The product's console on the demo's own port, so that an open tab outlasts a restart.
import { request as send } from "node:http";
import type { RequestHandler, Response } from "express";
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

export function sayNotUp(response: Response): void {
  response.status(503).type("text").send(NOT_UP);
}

export function relayTo(demo: { productUrl(): string | null }): RequestHandler {
  return (request, response) => {
    const fail = (): void => {
      if (response.headersSent) response.destroy();
      else sayNotUp(response);
    };
    const url = demo.productUrl();
    if (url === null) return fail();
    const { method, headers, originalUrl: path } = request;
    const onward = send(url, { method, headers, path }, (answer) => {
      answer.on("error", fail).pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    request.pipe(onward.on("error", fail));
    response.on("close", () => response.writableFinished || onward.destroy());
  };
}
