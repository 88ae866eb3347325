// A chat-completions server on the loopback interface that says whatever a test tells it to.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { z } from "zod";
import type { ModelAnswer, ModelWish } from "../../../src/language/model/reading/answer.js";

const bodySchema = z.looseObject({
  model: z.string(),
  messages: z.tuple([z.object({ content: z.string() }), z.object({ content: z.string() })]),
});

type ModelRequest = {
  url: string;
  headers: IncomingHttpHeaders;
  raw: string;
  body: z.infer<typeof bodySchema>;
  system: string;
  input: string;
};
export type Behaviour = (response: ServerResponse, request: ModelRequest) => void;
export type ModelServer = { url: string; requests: ModelRequest[]; behaviour: Behaviour };

/** It stops when the test ends. */
export async function startModelServer(behaviour: Behaviour): Promise<ModelServer> {
  const model: ModelServer = { url: "", requests: [], behaviour };
  const server = createServer((incoming, response) => {
    void text(incoming).then((raw) => {
      const body = bodySchema.parse(JSON.parse(raw));
      const [{ content: system }, { content: input }] = body.messages;
      const request = {
        url: incoming.url ?? "",
        headers: incoming.headers,
        raw,
        body,
        system,
        input,
      };
      model.requests.push(request);
      return model.behaviour(response, request);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  model.url = `http://127.0.0.1:${z.object({ port: z.number() }).parse(server.address()).port}/v1`;
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return model;
}

export function responds(
  status: number,
  body: unknown,
  headers: Record<string, string> = {},
): Behaviour {
  return (response) => {
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  };
}

/** A completion of 900 tokens in and 100 out, unless `rest` says otherwise. */
export function completes(
  message: { content: string | null; refusal?: string },
  finish = "stop",
  rest: object = {},
): Behaviour {
  return (response, request) =>
    responds(200, {
      model: `${request.body.model}-2027-01-15`,
      choices: [{ finish_reason: finish, message: { role: "assistant", ...message } }],
      usage: { prompt_tokens: 900, completion_tokens: 100 },
      ...rest,
    })(response, request);
}

export function says(content: unknown): Behaviour {
  return completes({ content: typeof content === "string" ? content : JSON.stringify(content) });
}

/** A whole answer about a trip that states only these fields. */
export function answer(fields: Partial<ModelAnswer> = {}): ModelAnswer {
  return {
    intent: "trip",
    intentSaid: null,
    origin: null,
    destination: null,
    date: null,
    returnDate: null,
    time: null,
    returnTime: null,
    onward: [],
    nights: null,
    shift: null,
    journey: null,
    cabin: null,
    stops: null,
    airline: null,
    hotel: null,
    budget: null,
    purpose: null,
    forWhom: null,
    pick: null,
    topic: null,
    wishes: [],
    ...fields,
  };
}

export function wish(
  kind: ModelWish["kind"],
  said: string,
  rest: Partial<ModelWish> = {},
): ModelWish {
  return { kind, said, stance: "want", name: null, value: null, label: null, about: null, ...rest };
}
