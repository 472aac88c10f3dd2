import { fileURLToPath } from "node:url";

export default {
  base: "./",
  build: { emptyOutDir: true },
  resolve: {
    alias: { urto: fileURLToPath(new URL("../../bindings/js/dist/urto.js", import.meta.url)) },
  },
};
