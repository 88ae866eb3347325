// Redraws the state diagram in the manual from the machine.
import { readFileSync, writeFileSync } from "node:fs";
import { machineAsMermaid } from "../src/trip/diagram.js";

const page = new URL("../docs/architecture.md", import.meta.url);
const drawn = readFileSync(page, "utf8").replace(
  /```mermaid\n[^`]*```/,
  `\`\`\`mermaid\n${machineAsMermaid()}\n\`\`\``,
);
writeFileSync(page, drawn);
