// The settings, one request, and the schedule of retries.
import { once } from "node:events";
import { createServer, type AddressInfo, type Socket } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { readWebhookSettings } from "../../src/app/settings/integrations/webhooks.js";
import { post, signatureOf } from "../../src/delivery/webhooks/request.js";
import { afterFailure, freshStart, waitAfter } from "../../src/delivery/webhooks/retries.js";
import { DAY_MS, MINUTE_MS } from "../../src/travel/dates.js";
import { isSignedWith, newSecret, useReceiver } from "./receiver.js";

const receiver = useReceiver();
const MESSAGE = { id: "msg_1", type: "webhook.test", at: new Date(0), data: { city: "São Paulo" } };
const FAULT = { code: "500", retryAfterMs: 0 };

const endpoint = (env = {}) => readWebhookSettings({ ...receiver.env(), ...env })!;

test("the signature is the one in the specification's own test", () => {
  const signature = signatureOf(
    ["whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"],
    "msg_p5jXN8AQM9LWM0D4loKWxJek",
    new Date(1_614_265_330_000),
    '{"test": 2432232314}',
  );

  expect(signature).toBe("v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
});

test("while a secret is replaced, a receiver with either one can verify", async () => {
  const next = newSecret();

  await post(endpoint({ WAYLEAVE_WEBHOOK_SECRET: `${next}, ${receiver.secret}` }), MESSAGE);

  const [request] = receiver.requests;
  const secrets = [next, receiver.secret, newSecret()];
  expect(secrets.map((secret) => isSignedWith(secret, request!))).toEqual([true, true, false]);
  expect(request!.body).toBe(
    '{"type":"webhook.test","timestamp":"1970-01-01T00:00:00.000Z","data":{"city":"São Paulo"}}',
  );
});

test("a user and password in the address are sent as Basic authentication", async () => {
  const url = receiver.url.replace("//", "//erp:p%40ss@");

  expect(await post(endpoint({ WAYLEAVE_WEBHOOK_URL: url }), MESSAGE)).toBeNull();

  expect(receiver.requests[0]!.headers.authorization).toBe(`Basic ${btoa("erp:p@ss")}`);
});

test("a redirect is a failure, and is not followed", async () => {
  receiver.answer = () => ({ status: 307, headers: { location: `${receiver.url}/moved` } });

  expect(await post(endpoint(), MESSAGE)).toEqual({ code: "307", retryAfterMs: 0 });
  expect(receiver.requests).toHaveLength(1);
});

test("Retry-After is read as seconds or as a date, and nonsense is ignored", async () => {
  const waitFor = async (header: string) => {
    receiver.answer = () => ({ status: 503, headers: { "retry-after": header } });
    return (await post(endpoint(), MESSAGE))!.retryAfterMs;
  };

  expect(await waitFor("120")).toBe(120_000);
  expect(await waitFor("Fri, 31 Dec 9999 23:59:59 GMT")).toBeGreaterThan(DAY_MS);
  expect(await waitFor("soon")).toBe(0);
});

test("silence, a dropped connection and a port with no TLS are told apart", async () => {
  async function listening(onRequest: (socket: Socket) => void) {
    const server = createServer((socket) =>
      socket
        .on("error", () => {})
        .once("data", () => onRequest(socket))
        .unref(),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }
  const codeAt = async (url: string, timeoutMs = 60_000) =>
    (await post({ ...endpoint(), url, timeoutMs }, MESSAGE))?.code;

  expect(await codeAt(await listening(() => {}), 20)).toBe("timeout");
  expect(await codeAt(await listening((socket) => socket.destroy()))).toBe("no_answer");
  expect(await codeAt(receiver.url.replace("http:", "https:"))).toBe("tls");
});

test("an event is retried for over three days, at times that chance spreads", () => {
  const waits = (chance: number) =>
    Array.from({ length: 12 }, (_, at) => waitAfter(at + 1, FAULT, chance)!);

  expect(waits(0).reduce((sum, ms) => sum + ms)).toBeGreaterThan(3 * DAY_MS);
  expect([waits(0)[0], waits(1)[0]]).toEqual([5000, 6000]);
  expect(waitAfter(13, FAULT, 0)).toBeNull();
  expect(waitAfter(1, { code: "503", retryAfterMs: 400 * DAY_MS }, 0)).toBe(DAY_MS);
});

test("a receiver that keeps failing is given longer rests, of five minutes at most", () => {
  let state = freshStart(null);
  const rests = Array.from({ length: 2000 }, () => {
    state = afterFailure(state, FAULT, 0);
    return state.restsUntilMs;
  });

  expect(rests.slice(0, 5)).toEqual([0, 0, 1000, 2000, 4000]);
  expect(rests.at(-1)).toBe(5 * MINUTE_MS);
});

test("webhooks are off with neither setting, and plain http is taken on loopback", () => {
  expect(readWebhookSettings({ WAYLEAVE_WEBHOOK_URL: " " })).toBeNull();
  for (const url of ["https://erp.example.com/in?key=1", "http://localhost:81/", "http://[::1]/"])
    expect(endpoint({ WAYLEAVE_WEBHOOK_URL: url }).url).toBe(url);
});

test.each([
  ["URL", "", /URL is not set/],
  ["URL", "erp.example.com/hidden", /URL is not valid/],
  ["URL", "ftp://erp.example.com/hidden", /URL is not valid/],
  ["URL", "http://erp.example.com/hidden", /URL is plain http/],
  ["URL", "http://localhost.example.com/hidden", /URL is plain http/],
  ["SECRET", "", /SECRET is not set/],
  ["SECRET", "hidden".repeat(6), /SECRET is not valid.*openssl/],
  ["SECRET", "whsec_hiddenAA", /SECRET is not valid/],
  ["SECRET", `whsec_${"hidden!!".repeat(5)}`, /SECRET is not valid/],
])("WAYLEAVE_WEBHOOK_%s=%s is refused, and not quoted", (name, value, message) => {
  const read = () => endpoint({ [`WAYLEAVE_WEBHOOK_${name}`]: value });

  expect(read).toThrow(message);
  expect(read).not.toThrow(/hidden/);
});
