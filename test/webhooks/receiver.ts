// A company's receiver on loopback. It checks signatures by the specification, with no webhook library.
import { createHmac, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

export type Received = {
  id: string;
  type: string;
  timestamp: string;
  // oxlint-disable-next-line typescript/no-explicit-any -- each type has its own shape
  data: Record<string, any>;
  body: string;
  headers: IncomingHttpHeaders;
  path: string;
  status: number;
};
type Answer = number | { status: number; headers: Record<string, string> };

export const PATH_SECRET = "s3cr3t-path";
export const ANSWER_BODY = "private words of the receiver";
const TOLERANCE_SECONDS = 300;

export const newSecret = () => `whsec_${randomBytes(32).toString("base64")}`;

export function isSignedWith(secret: string, { headers, body }: Received): boolean {
  const [id, timestamp] = [String(headers["webhook-id"]), String(headers["webhook-timestamp"])];
  const expected = createHmac("sha256", Buffer.from(secret.slice("whsec_".length), "base64"))
    .update(`${id}.${timestamp}.${body}`)
    .digest("base64");
  return (
    Math.abs(Date.now() / 1000 - Number(timestamp)) < TOLERANCE_SECONDS &&
    String(headers["webhook-signature"]).split(" ").includes(`v1,${expected}`)
  );
}

/** Call it before `useOffice`. A test fails if any request was not signed. */
export function useReceiver() {
  const receiver = {
    secret: newSecret(),
    url: "",
    requests: [] as Received[],
    answer: (_: Received): Answer | Promise<Answer> => 204,
    env: () => ({ WAYLEAVE_WEBHOOK_URL: receiver.url, WAYLEAVE_WEBHOOK_SECRET: receiver.secret }),
    /** What it has taken, of one trip or of all. */
    taken: (tripId?: string) =>
      receiver.requests.filter(
        ({ status, data }) =>
          status === 204 && (!tripId || data.id === tripId || data.tripId === tripId),
      ),
    types: (tripId?: string) => receiver.taken(tripId).map(({ type }) => type),
  };
  const server = createServer((request, response) => {
    void request.toArray().then(async (chunks) => {
      const { headers, url: path = "" } = request;
      const body = Buffer.concat(chunks).toString();
      const id = String(headers["webhook-id"]);
      const received: Received = { ...JSON.parse(body), id, body, headers, path, status: 0 };
      receiver.requests.push(received);
      const answer = await receiver.answer(received);
      const full = typeof answer === "number" ? { status: answer, headers: {} } : answer;
      received.status = full.status;
      response.writeHead(full.status, full.headers).end(ANSWER_BODY);
    });
  });
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    receiver.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${PATH_SECRET}`;
  });
  afterEach(() => {
    receiver.answer = () => 204;
    const all = receiver.requests.splice(0);
    expect(all.filter((one) => !isSignedWith(receiver.secret, one))).toEqual([]);
  });
  afterAll(() => {
    server.closeAllConnections();
    server.close();
  });
  return receiver;
}
