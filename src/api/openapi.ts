// The OpenAPI 3.1 file, made from the schemas that read the requests and type the answers.
import { z } from "zod";
import { moneySchema } from "../travel/money.js";
import { errorSchema, MAX_BODY_BYTES } from "./errors.js";
import { BASE, COMPONENTS, named, type Route } from "./route.js";

const uri = (id: string): string => `#/components/schemas/${id}`;

named("Error", errorSchema);
named("Money", moneySchema);

/** Client generators fail on a pattern for what they type as a date, and take a bare integer for 32 bits. */
function override({ jsonSchema: schema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (schema.format === "date" || schema.format === "date-time") delete schema.pattern;
  if (schema.type !== "integer" || schema.maximum !== Number.MAX_SAFE_INTEGER) return;
  schema.format = "int64";
  delete schema.maximum;
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
}

export function openApiFile(routes: Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) (paths[BASE + route.path] ??= {})[route.method] = operationOf(route);
  // As inputs, the answers' objects stay open to the fields that a later release adds.
  const { schemas } = z.toJSONSchema(COMPONENTS, { uri, io: "input", override });
  for (const schema of Object.values(schemas)) {
    delete schema.$id;
    delete schema.$schema;
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "Wayleave",
      version: "1",
      description:
        "Trips, approvals, people and transactions. Nothing here approves, declines, buys or cancels.",
    },
    servers: [{ url: "/" }],
    paths,
    components: {
      schemas,
      securitySchemes: {
        token: {
          type: "http",
          scheme: "bearer",
          description: "From `wayleave token create`. The scope write includes read.",
        },
      },
    },
  };
}

function operationOf(route: Route): object {
  const { method, path, operationId, summary, description, params, query, body, conflict } = route;
  const refusal = (when: string): object => ({ description: when, content: asJson(errorSchema) });
  return {
    operationId,
    summary,
    description,
    tags: [path.split("/")[1]],
    security: [{ token: [method === "get" ? "read" : "write"] }],
    parameters: [...parametersOf(params, "path"), ...parametersOf(query, "query")],
    requestBody: body && { required: true, content: asJson(body) },
    responses: {
      200: { description: "Done.", content: asJson(route.answer) },
      400: refusal("A parameter or field is unknown, missing or wrong."),
      401: refusal("The token is missing, wrong or revoked."),
      403: refusal("The token's scope does not allow this."),
      404: params && refusal("The path names nothing that exists."),
      409: conflict && refusal(conflict),
      413: body && refusal(`The body is over ${MAX_BODY_BYTES} bytes.`),
      429: {
        ...refusal("Too many requests."),
        headers: {
          "Retry-After": { description: "Seconds to wait.", schema: { type: "integer" } },
        },
      },
      500: refusal("The server failed."),
    },
  };
}

function asJson(schema: z.ZodType): object {
  const id = COMPONENTS.get(schema)?.id;
  if (!id) throw new Error("Each body and answer of the API needs a name.");
  return { "application/json": { schema: { $ref: uri(id) } } };
}

/** As outputs, so that a number or a flag is described as one, and not as its text. */
function parametersOf(object: z.ZodObject | undefined, place: "path" | "query"): object[] {
  const { properties = {} } = object ? z.toJSONSchema(object, { io: "output", override }) : {};
  return Object.entries(properties).map(([name, property]) => {
    const { description, ...schema } = property as z.core.JSONSchema.BaseSchema;
    return { name, in: place, required: place === "path", description, schema };
  });
}
