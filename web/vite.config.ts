import { type Plugin, defineConfig } from "vite";

/** The browser itself then refuses any request to another site, and any script but the page's own. */
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "img-src 'self' data:",
  "worker-src blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } }],
};

export default defineConfig({
  // Relative addresses let the page stand in any folder of a site.
  base: "./",
  plugins: [contentSecurityPolicy],
  // The package carries its WebAssembly inline.
  build: { chunkSizeWarningLimit: 1500, license: { fileName: "licenses.txt" } },
  server: { fs: { allow: [".", "../crates/js"] } },
});
