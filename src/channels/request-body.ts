import express, { type Request, type RequestHandler, type Response } from "express";

const readRaw = express.raw({ type: () => true, limit: "1mb" });

/** Hands over the body exactly as it was sent, which is what a signature covers. */
export function withBody(
  handle: (body: string, request: Request, response: Response) => Promise<void>,
): RequestHandler {
  return async (request, response) => {
    const error = await new Promise<unknown>((resolve) => readRaw(request, response, resolve));
    if (error) {
      const tooLarge = error instanceof Error && "status" in error && error.status === 413;
      response.sendStatus(tooLarge ? 413 : 400);
      return;
    }
    const body: unknown = request.body;
    await handle(Buffer.isBuffer(body) ? body.toString() : "", request, response);
  };
}

export function jsonOrNull(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
