import { createHash } from "node:crypto";

/** The same text gives the same UUID. The queue, for one, ignores a job whose id it already has. */
export function repeatableId(text: string): string {
  const hex = createHash("sha256").update(text).digest("hex");
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}
