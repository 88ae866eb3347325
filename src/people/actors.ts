// What stands in a record, in place of a person's id, when no known person did the thing.

export const COMMAND_LINE = "command-line";

const TOKEN = "token:";

export function tokenActor(name: string): string {
  return TOKEN + name;
}

export function isToken(id: string): boolean {
  return id.startsWith(TOKEN);
}

/** Null for a person's id. */
export function actorName(id: string): string | null {
  if (id === COMMAND_LINE) return "The command line";
  return isToken(id) ? `API token "${id.slice(TOKEN.length)}"` : null;
}
