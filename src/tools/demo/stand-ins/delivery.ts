// Requests from a stand-in to the product, and its answers to the product's calls.
import { request } from "node:http";
import { text } from "node:stream/consumers";
import type { Response } from "express";

/** `status` is 0 when the product could not be reached, or died before it answered. */
export type Delivered = { status: number; body: unknown };

export type BadSignature = "missing" | "wrong" | "stale";

/** Sends one payload. Calling it again delivers the identical payload again. */
export type Send<Result = Delivered> = (signature?: BadSignature) => Promise<Result>;

export type ApiCall = { name: string; body: unknown };
export type Answer = { status: number; body: unknown };

/** Does the work of a call and sends its answer. Tests pass their own, to record and fail calls. */
export type Responder = (call: ApiCall, response: Response, work: () => Answer) => void;

export const plainResponder: Responder = (_call, response, work) => {
  const { status, body } = work();
  response.status(status).json(body);
};

export class RequestSender {
  private productUrl: string | null = null;

  pointAt(url: string): void {
    this.productUrl = url;
  }

  async post(path: string, headers: Record<string, string>, body: string): Promise<Delivered> {
    if (this.productUrl === null) throw new Error("Call pointAt with the product's address first.");
    const url = new URL(path, this.productUrl);
    return new Promise((resolve) => {
      const unreachable = (): void => resolve({ status: 0, body: null });
      // No pooled connections: one left over from before a restart would fail a healthy product.
      request(url, { method: "POST", headers, agent: false }, (response) => {
        text(response).then(
          (answer) => resolve({ status: response.statusCode ?? 0, body: jsonOrText(answer) }),
          unreachable,
        );
      })
        .on("error", unreachable)
        .end(body);
    });
  }
}

export function jsonOrText(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    return source;
  }
}
