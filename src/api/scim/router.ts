// Serves SCIM 2.0 (RFC 7644) under /scim/v2.
import express, { type Request, type RequestHandler, type Response } from "express";
import { tokenActor } from "../../people/actors.js";
import { editsIn, readPatch } from "../../people/scim/edits.js";
import { ScimError } from "../../people/scim/errors.js";
import type { Privileged } from "../../people/scim/identity.js";
import { GROUP, type Resource } from "../../people/scim/schemas.js";
import { selected } from "../../people/scim/selection.js";
import { requireToken, type WithToken } from "../bearer.js";
import { faultyRequestStatus, HttpError, unexpected } from "../http/errors.js";
import type { StorageContext } from "../../admin/operation.js";
import { resourceTypes, schemas, serviceProviderConfig } from "./discovery.js";
import { locationOf, type Endpoint, type ScimContext } from "./endpoint.js";
import { groups } from "./groups.js";
import { listOf, search, selectionIn } from "./search.js";
import { users } from "./users.js";

const PATH = "/scim/v2";
/** Entra asks for 25 a second. */
const REQUESTS_A_MINUTE = 6000;
/** Okta can send a group with all its members, at about 100 bytes each. */
const LARGEST_BODY = "16mb";

/** Resolves to the answer's body, or to nothing for a 204. */
type Handler = (
  context: ScimContext,
  request: Request,
  response: Response,
) => Promise<Resource | void> | Resource;
type Routes = Record<string, Partial<Record<string, Handler>>>;

const idIn = (request: Request): string => String(request.params["id"]);

function catalogue(path: string, all: (baseUrl: string) => Resource[]): Routes {
  return {
    [path]: { GET: ({ baseUrl }) => listOf(all(baseUrl)) },
    [`${path}/:id`]: {
      GET({ baseUrl }, request) {
        const found = all(baseUrl).find(({ id }) => id === idIn(request));
        if (found) return found;
        throw new ScimError(404, `${path} has nothing with this id.`);
      },
    },
  };
}

function routesOf(endpoint: Endpoint): Routes {
  const { type } = endpoint;
  const show = async (
    context: ScimContext,
    request: Request,
    id = idIn(request),
  ): Promise<Resource> => {
    const selection = selectionIn(request.query);
    return selected(type, await endpoint.get(context, id, selection), selection);
  };
  return {
    [`/${type.name}s`]: {
      GET: (context, { query }) => search(context, [endpoint], query),
      async POST(context, request, response) {
        const id = await endpoint.create(context, editsIn(type.root, "replace", request.body));
        response.status(201).location(locationOf(context, type, id));
        return show(context, request, id);
      },
    },
    [`/${type.name}s/.search`]: { POST: (context, { body }) => search(context, [endpoint], body) },
    [`/${type.name}s/:id`]: {
      GET: (context, request) => show(context, request),
      async PUT(context, request) {
        await endpoint.update(
          context,
          idIn(request),
          editsIn(type.root, "replace", request.body),
          true,
        );
        return show(context, request);
      },
      async PATCH(context, request) {
        await endpoint.update(context, idIn(request), readPatch(type, request.body), false);
        // A group's members could run to megabytes, and neither Okta nor Entra wants them back.
        const isWanted = type !== GROUP || selectionIn(request.query).attributes.length > 0;
        return isWanted ? show(context, request) : undefined;
      },
      DELETE: (context, request) => endpoint.remove(context, idIn(request)),
    },
  };
}

const ROUTES: Routes = {
  "/ServiceProviderConfig": { GET: ({ baseUrl }) => serviceProviderConfig(baseUrl) },
  ...catalogue("/ResourceTypes", resourceTypes),
  ...catalogue("/Schemas", schemas),
  ...routesOf(users),
  ...routesOf(groups),
  "/": { GET: (context, { query }) => search(context, [users, groups], query) },
  "/.search": { POST: (context, { body }) => search(context, [users, groups], body) },
};

export function scimRouter(
  storage: StorageContext,
  { publicUrl, privileged }: { publicUrl: string | null; privileged: Privileged },
): express.Router {
  const router = express.Router();
  router.use(requireToken(storage, { scopes: ["scim"], requestsAMinute: REQUESTS_A_MINUTE }));
  router.use(express.json({ type: () => true, limit: LARGEST_BODY }));

  const serve =
    (methods: Routes[string]): RequestHandler =>
    async (request, response) => {
      const handle = methods[request.method === "HEAD" ? "GET" : request.method];
      if (!handle) {
        response.set("Allow", Object.keys(methods).join(", "));
        throw new ScimError(405, `This address takes only ${response.get("Allow")}.`);
      }
      // Before anything is written, so that a 400 never follows a change.
      selectionIn(request.query);
      const baseUrl = (publicUrl ?? `${request.protocol}://${request.get("Host")}`) + PATH;
      const { database, cipher, queue, log, nowMs } = storage;
      const actor = tokenActor((response.locals as WithToken).token.name);
      const body = await handle(
        { database, cipher, queue, log, nowMs, baseUrl, actor, privileged },
        request,
        response,
      );
      if (body) send(response, body);
      else response.status(204).end();
    };
  for (const [path, methods] of Object.entries(ROUTES)) router.all(path, serve(methods));
  router.use(({ path }) => {
    const status = /^\/(Bulk|Me)\b/i.test(path) ? 501 : 404;
    throw new ScimError(
      status,
      "There is nothing at this address. /ResourceTypes lists what there is.",
    );
  });

  router.use((error: unknown, _: Request, response: Response, _next: unknown) => {
    const { status, scimType, message } =
      asScimError(error) ??
      new ScimError(500, unexpected(storage.log, error, "SCIM could not answer").message);
    const schema = "urn:ietf:params:scim:api:messages:2.0:Error";
    send(response.status(status), {
      schemas: [schema],
      status: String(status),
      scimType,
      detail: message,
    });
  });
  return express.Router().use(PATH, router);
}

/** Not by `json`, which would add an ETag that no request is checked against. */
function send(response: Response, body: Resource): void {
  response
    .set({
      "Content-Type": "application/scim+json",
      "Cache-Control": "no-store",
      "X-Content-Type-Options": "nosniff",
    })
    .end(JSON.stringify(body));
}

/** Null for an error whose message is not meant for a client. The JSON parser's can quote a password. */
function asScimError(error: unknown): ScimError | null {
  if (error instanceof ScimError) return error;
  if (error instanceof HttpError) return new ScimError(error.status, error.message);
  const status = faultyRequestStatus(error);
  if (status === 413) return new ScimError(413, `A request can be ${LARGEST_BODY} at most.`);
  return status !== null
    ? new ScimError("invalidSyntax", "The request could not be read. Send a JSON object, in UTF-8.")
    : null;
}
