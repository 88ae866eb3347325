// One row of the API's table. The router and the OpenAPI file are both made from these.
import { z } from "zod";
import type { Engine } from "../engine/engine.js";
import type { AdminAction } from "../store/access/admin-actions.js";
import { readInput } from "./input.js";

export const BASE = "/api/v1";

/** The schemas that the OpenAPI file names. Every body and answer is one of them. */
export const COMPONENTS = z.registry<{ id: string }>();

export function named<Schema extends z.ZodType>(id: string, schema: Schema): Schema {
  COMPONENTS.add(schema, { id });
  return schema;
}

export type Caller = {
  engine: Engine;
  /** Stands for the token in every record, where a person's id would. */
  actor: string;
  audit(action: AdminAction): Promise<void>;
};

export type Route = {
  /** A `get` needs the scope read or write, and any other needs write. */
  method: "get" | "post" | "put" | "patch" | "delete";
  /** As OpenAPI writes it: /trips/{id} */
  path: string;
  operationId: string;
  summary: string;
  description?: string;
  params?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodObject;
  answer: z.ZodType;
  /** When it answers 409. */
  conflict?: string;
  handle(caller: Caller, sent: Record<"params" | "query" | "body", unknown>): Promise<unknown>;
};

const NOTHING = z.strictObject({});

export function route<
  Params extends z.ZodObject,
  Body extends z.ZodObject,
  Answer extends z.ZodType,
>(
  spec: Omit<Route, "handle" | "query" | "body"> & { params: Params; body?: Body; answer: Answer },
  run: (
    caller: Caller,
    params: z.output<Params>,
    body: z.output<Body>,
  ) => Promise<z.output<Answer>>,
): Route {
  return {
    ...spec,
    handle(caller, { params, query, body }) {
      readInput(NOTHING, query, "query");
      const fields = readInput(spec.body ?? NOTHING, body ?? {}, "body") as z.output<Body>;
      return run(caller, readInput(spec.params, params, "path"), fields);
    },
  };
}
