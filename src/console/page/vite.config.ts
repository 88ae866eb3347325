import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  base: "/admin/",
  plugins: [react()],
  // The content security policy allows no data: URL.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 800, license: { fileName: "licenses.md" } },
});
