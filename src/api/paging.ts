// A list is read a page at a time, from the sort key of the last row seen, so a row that arrives
// meanwhile makes no other slip or repeat. The cursor carries the filters too.
import { z } from "zod";
import type { Page } from "../store/db/page.js";
import { badInput, refuseUnstorable } from "./http/errors.js";
import { readInput } from "./input.js";
import { BASE, named, type Caller, type Route } from "./route.js";

const MOST_ROWS = 200;
const A_LIMIT = `Give a whole number from 1 to ${MOST_ROWS}.`;

const PAGING = {
  limit: z.coerce
    .number(A_LIMIT)
    .int(A_LIMIT)
    .min(1, A_LIMIT)
    .max(MOST_ROWS, A_LIMIT)
    .default(100)
    .describe("The most items on a page."),
  cursor: z.string().optional().describe("The page before's `next`, whole or only its cursor."),
};

/** Of a sort key. */
export const timeKey = z.int().min(0).max(Date.parse("9999-01-01"));

type ListSpec<Filters extends z.ZodRawShape, Item, Key> = Pick<
  Route,
  "path" | "operationId" | "summary" | "description"
> & { filters: Filters; name: string; item: z.ZodType<Item>; key: z.ZodType<Key> };

export function listRoute<Filters extends z.ZodRawShape, Item, Key>(
  { filters, name, item, key, ...spec }: ListSpec<Filters, Item, Key>,
  find: (
    caller: Caller,
    wanted: z.output<z.ZodObject<Filters>> & { limit: number; after: Key | undefined },
  ) => Promise<Page<Item, Key>>,
): Route {
  const query = z.strictObject({ ...(filters as z.ZodRawShape), ...PAGING });
  const cursorSchema = z.tuple([z.literal(name), z.record(z.string(), z.string()), key]);
  const next = z.string().nullable().describe("The path of the next page. Null on the last.");

  function open(cursor: string): z.output<typeof cursorSchema> {
    try {
      const text = Buffer.from(cursor.replace(/^.*cursor=/, ""), "base64url").toString();
      const opened = cursorSchema.parse(JSON.parse(text));
      refuseUnstorable(opened);
      return opened;
    } catch {
      throw badInput("cursor: This list did not give it. Use a page's `next` as it came.");
    }
  }

  return {
    ...spec,
    method: "get",
    query,
    answer: named(`${name}Page`, z.object({ data: z.array(named(name, item)), next })),
    async handle(caller, sent) {
      const { cursor } = readInput(query, sent.query, "query");
      const { cursor: _, ...given } = sent.query as Record<string, string>;
      const [, carried, after] = cursor ? open(cursor) : [name, given, undefined];
      const texts = { ...carried, ...given };
      const changed = Object.keys(given).find((it) => it !== "limit" && given[it] !== carried[it]);
      if (changed) {
        throw badInput(
          `${changed} is not as it was on the first page. Leave it out, or start again with no cursor.`,
        );
      }
      const wanted = { ...readInput(query, texts, "query"), after };
      const { items, last } = await find(caller, wanted as Parameters<typeof find>[1]);
      const onward = Buffer.from(JSON.stringify([name, texts, last])).toString("base64url");
      return { data: items, next: last === null ? null : `${BASE}${spec.path}?cursor=${onward}` };
    },
  };
}
