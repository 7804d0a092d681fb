import react from "@vitejs/plugin-react";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  resolve: { alias: { "@": fileURLToPath(new URL("src", import.meta.url)) } },
  build: {
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
    reportCompressedSize: false,
    rolldownOptions: {
      // Libraries change seldom, so a change to a page leaves their file as it is, in git and in caches.
      output: { codeSplitting: { groups: [{ name: "libraries", test: /node_modules\/(?!lucide)/ }] } },
    },
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8000", changeOrigin: false } } },
});
