import { z } from "zod";

/** Something that the agent can do. Bad arguments get an error as the tool's result. */
export type Tool = {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
  run(json: string): Promise<unknown>;
};

/** A mistake of the agent's, which it is told of and can put right. */
export class ToolMisuse extends Error {}

export function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>) => Promise<unknown>,
): Tool {
  const schema = z.object(shape);
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(schema, { io: "input" });
  return {
    name,
    description,
    parameters,
    async run(json) {
      const input = schema.safeParse(parsed(json));
      if (!input.success) return { error: z.prettifyError(input.error) };
      return run(input.data).catch((error: unknown) => {
        if (error instanceof ToolMisuse) return { error: error.message };
        throw error;
      });
    },
  };
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}
