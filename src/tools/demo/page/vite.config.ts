import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  build: {
    // The bundle ships in the package, so the licences of what it holds must go with it.
    license: { fileName: "licenses.md" },
    // It only ever travels over loopback.
    chunkSizeWarningLimit: 1000,
  },
});
