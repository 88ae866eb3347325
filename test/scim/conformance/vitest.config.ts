import { defineConfig } from "vitest/config";
import { common, reporters } from "../../../vitest.config.js";

export default defineConfig({
  test: { ...common, reporters, include: ["test/scim/conformance/*.test.ts"] },
});
