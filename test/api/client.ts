// Another system, calling the API. Every answer is checked against the OpenAPI file that is served.
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect } from "vitest";
import { z } from "zod";
import { createToken } from "../../src/admin/tokens.js";
import type { Scope } from "../../src/store/access/tokens.js";
import type { Office } from "../support/office.js";

export type Listed<Item> = { data: Item[]; next: string | null };
type Described = {
  paths: Record<string, Record<string, { responses: Record<number, Answered | undefined> }>>;
};
type Answered = { content: { "application/json": { schema: { $ref: string } } } };

export type Client = Awaited<ReturnType<typeof clientOf>>;

export async function clientOf(office: Office, name: string, scope: Scope) {
  const { token } = await createToken(office.context, { name, scope });
  const file = (await (await fetch(`${office.url}/api/v1/openapi.json`)).json()) as Described;
  const formats = { date: z.regexes.date, "date-time": z.regexes.datetime({ offset: true }) };
  const ajv = new Ajv2020({ strict: false, formats, logger: false }).addSchema(file, "api");

  /** What is no operation of the file must still be refused in its one shape. */
  function refOf(method: string, { pathname }: URL, status: number): string | undefined {
    const operation = Object.entries(file.paths).find(([path]) =>
      new RegExp(`^${path.replace(/\{\w+\}/, "[^/]+")}$`).test(pathname),
    )?.[1][method.toLowerCase()];
    if (!operation) return "#/components/schemas/Error";
    return operation.responses[status]?.content["application/json"].schema.$ref;
  }

  async function send(method: string, path: string, body?: unknown) {
    const url = new URL(path.startsWith("/api/") ? path : `/api/v1${path}`, office.url);
    const response = await fetch(url, {
      method,
      headers: { Authorization: `Bearer ${token}` },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const { status, headers } = response;
    const answer: unknown = await response.json();
    const ref = refOf(method, url, status);
    expect(ref, `${status} from ${method} ${path} is described`).toBeDefined();
    expect(ajv.validate(`api${ref}`, answer) || ajv.errorsText(), `${method} ${path}`).toBe(true);
    return { status, headers, answer };
  }

  async function ok<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
    const { status, answer } = await send(method, path, body);
    expect(status, JSON.stringify(answer)).toBe(200);
    return answer as Answer;
  }

  return {
    file,
    send,
    ok,
    get: <Answer>(path: string) => ok<Answer>("GET", path),
    /** Follows `next` to the end. `meanwhile` runs once, after the first page. */
    async all<Item>(path: string, meanwhile?: () => Promise<unknown>): Promise<Item[]> {
      let page = await ok<Listed<Item>>("GET", path);
      const items = [...page.data];
      await meanwhile?.();
      while (page.next !== null) {
        page = await ok<Listed<Item>>("GET", page.next);
        items.push(...page.data);
      }
      return items;
    },
    /** As "409 not_reassigned: Why not". */
    async refusal(method: string, path: string, body?: unknown) {
      const { status, answer } = await send(method, path, body);
      const { error } = answer as { error?: { code: string; message: string } };
      return `${status} ${error?.code}: ${error?.message}`;
    },
  };
}
