import { defineConfig } from "vite";

/** With these a page may share memory with its workers. public/_headers has them for static hosts. */
const headers = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** The built page may load its own files, and send nothing. The dev server needs its socket. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; " +
  "img-src data:; base-uri 'none'; form-action 'none'";

export default defineConfig({
  base: "./",
  server: { headers },
  preview: { headers },
  worker: {
    // So that the Parquet and Arrow readers are fetched only for such files.
    format: "es",
    // Messages name the class of a cell that cannot be used.
    rolldownOptions: { output: { keepNames: true } },
  },
  build: { modulePreload: { polyfill: false } },
  plugins: [
    {
      name: "content-security-policy",
      apply: "build",
      transformIndexHtml: () => [
        { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } },
      ],
    },
  ],
});
