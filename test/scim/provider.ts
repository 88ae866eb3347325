// An identity provider, as far as SCIM's requests go.
import { expect } from "vitest";
import { createToken } from "../../src/admin/tokens.js";
import type { Office } from "../support/office.js";

export const USER = "urn:ietf:params:scim:schemas:core:2.0:User";
export const WORK = "urn:ietf:params:scim:schemas:extension:enterprise:2.0:User";

// oxlint-disable-next-line typescript/no-explicit-any -- what a server sent, for a test to look into
export type Body = Record<string, any>;
export type Provider = Awaited<ReturnType<typeof connect>>;

export async function connect(office: Office) {
  const { token } = await createToken(office.context, { name: "Okta", scope: "scim" });
  const base = `${office.url}/scim/v2`;
  async function send(method: string, path: string, body?: object | string, headers = {}) {
    const response = await fetch(base + path, {
      method,
      headers: {
        Authorization: `Bearer ${token}`,
        "Content-Type": "application/scim+json",
        ...headers,
      },
      ...(body !== undefined && { body: typeof body === "string" ? body : JSON.stringify(body) }),
    });
    const text = await response.text();
    return {
      status: response.status,
      headers: response.headers,
      body: JSON.parse(text || "{}") as Body,
    };
  }
  async function ok(method: string, path: string, body?: object): Promise<Body> {
    const answer = await send(method, path, body);
    expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
    return answer.body;
  }
  const patchOf = (Operations: object[]) => ({
    schemas: ["urn:ietf:params:scim:api:messages:2.0:PatchOp"],
    Operations,
  });
  const pathOf = ({ id, userName }: Body) => `/${userName ? "Users" : "Groups"}/${id}`;
  return {
    base,
    token,
    send,
    ok,
    /** As "409 uniqueness: Why not". */
    async refusal(method: string, path: string, body?: object | string) {
      const answer = await send(
        method,
        path,
        Array.isArray(body) ? patchOf(body as object[]) : body,
      );
      return `${answer.status} ${answer.body.scimType}: ${answer.body.detail}`;
    },
    /** With a given and a family name, from "Ana Silva". */
    create(userName: string, name: string, more: object = {}) {
      const [givenName, familyName] = name.split(" ");
      return ok("POST", "/Users", {
        schemas: [USER],
        userName,
        name: { givenName, familyName },
        ...more,
      });
    },
    group: (displayName: string, ...members: Body[]) =>
      ok("POST", "/Groups", { displayName, members: members.map(({ id }) => ({ value: id })) }),
    read: (resource: Body, query = "") => ok("GET", pathOf(resource) + query),
    patch: (resource: Body, ...operations: object[]) =>
      ok("PATCH", pathOf(resource), patchOf(operations)),
    async find(filter: string, endpoint = "Users") {
      const { Resources } = await ok("GET", `/${endpoint}?filter=${encodeURIComponent(filter)}`);
      return (Resources as Body[]).map(({ id }) => id as string);
    },
    personOf: ({ id }: Body) => office.engine.db.person.findUniqueOrThrow({ where: { id } }),
  };
}

export const replace = (path: string, value: unknown) => ({ op: "Replace", path, value });
export const workEmail = (value: string) => ({ emails: [{ type: "work", primary: true, value }] });
export const managedBy = (manager: unknown) => ({ [WORK]: { manager } });
