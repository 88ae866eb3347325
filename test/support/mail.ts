// A real SMTP server on loopback, and just enough of a browser for pages that have no script.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { convert } from "html-to-text";
import { simpleParser, type ParsedMail } from "mailparser";
import { SMTPServer } from "smtp-server";
import type { Office } from "./office.js";

type Step = "login" | "sender" | "recipient";

export type MailServer = Awaited<ReturnType<typeof startMailServer>>;

const PASSWORD = "p@ss/word";

/** What a guest types on their page. */
export const GUEST_DETAILS = {
  givenName: "Jane",
  familyName: "Doe",
  birthDate: "1990-06-23",
  gender: "female",
  phone: "+16175550188",
};

/** `pem` has the key and the certificate. Without it, the server offers no TLS. */
export async function startMailServer(tls?: { how: "implicit" | "starttls"; pem: string }) {
  const logins: { isEncrypted: boolean }[] = [];
  const received: { to: string[]; mail: ParsedMail }[] = [];
  const refusals = new Map<Step, Error>();
  const server = new SMTPServer({
    ...(tls
      ? { secure: tls.how === "implicit", key: tls.pem, cert: tls.pem }
      : { disabledCommands: ["STARTTLS"] }),
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth({ username, password }, { secure }, done) {
      logins.push({ isEncrypted: secure });
      const refusal = password === PASSWORD ? refusals.get("login") : new Error("Wrong password");
      if (refusal) done(refusal);
      else done(null, { user: username });
    },
    onMailFrom: (_from, _session, done) => done(refusals.get("sender")),
    onRcptTo: (_to, _session, done) => done(refusals.get("recipient")),
    onData(stream, { envelope }, done) {
      const to = envelope.rcptTo.map(({ address }) => address);
      simpleParser(stream, (error, mail) => {
        if (mail) received.push({ to, mail });
        done(error);
      });
    },
  });
  // A client that distrusts the certificate hangs up in the middle of the handshake.
  if (tls) server.on("error", () => undefined);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.server.address() as AddressInfo;
  const scheme = tls?.how === "implicit" ? "smtps" : "smtp";
  const query = tls?.how === "starttls" ? "?tls=starttls" : "";
  return {
    port,
    logins,
    env: {
      WAYLEAVE_SMTP_URL: `${scheme}://wayleave:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}${query}`,
      WAYLEAVE_MAIL_FROM: "Acme Travel <travel@example.com>",
    },
    /** Oldest first. */
    to: (email: string) => received.filter(({ to }) => to.includes(email)).map(({ mail }) => mail),
    refuse(step: Step, responseCode: number, words: string) {
      refusals.set(step, Object.assign(new Error(words), { responseCode }));
    },
    recover: () => refusals.clear(),
    close: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}

export function linkIn(mail: ParsedMail | undefined): string {
  return /^https:\S+\/mail\/\S+$/m.exec(mail?.text ?? "")![0];
}

export type WebPage = {
  status: number;
  headers: Headers;
  html: string;
  text: string;
  buttons: string[];
  /** Sends the form that has this button, and follows a redirect once the office has settled. */
  press(label: RegExp, values?: Record<string, string>): Promise<WebPage>;
  /** Sends whatever it is given, as a form that the page does not have would. */
  post(fields: Record<string, string>): Promise<WebPage>;
};

const unescaped = (text: string) =>
  text.replace(/&#(\d+);/g, (_, code: string) => String.fromCharCode(Number(code)));

export async function visit(
  office: Office,
  link: string,
  body?: URLSearchParams,
): Promise<WebPage> {
  const url = office.url + new URL(link).pathname;
  const response = await fetch(url, { redirect: "manual", ...(body && { method: "POST", body }) });
  const html = await response.text();
  await office.settled();
  if (response.status === 303)
    return visit(office, new URL(response.headers.get("location")!, url).href);
  const forms = [...html.matchAll(/<form.*?<\/form>/gs)].map(([form]) => ({
    label: unescaped(/<button[^>]*>(.*?)<\/button>/.exec(form)![1]!),
    fields: [...form.matchAll(/<input [^>]*?name="(.*?)"[^>]*? value="(.*?)"/g)].map(
      ([, name, value]) => [name!, unescaped(value!)] as const,
    ),
  }));
  const text = convert(html, { wordwrap: false, selectors: [{ selector: "h1", format: "block" }] });
  const post = (fields: Record<string, string>) => visit(office, link, new URLSearchParams(fields));
  return {
    status: response.status,
    headers: response.headers,
    html,
    text,
    buttons: forms.map(({ label }) => label),
    post,
    press(label, values = {}) {
      const form = forms.find((one) => label.test(one.label));
      if (!form) throw new Error(`The page has no button ${String(label)}:\n${text}`);
      const typed = Object.entries(values).map(
        ([name, value]) => [`field.${name}`, value] as const,
      );
      return post(Object.fromEntries([...form.fields, ...typed]));
    },
  };
}
