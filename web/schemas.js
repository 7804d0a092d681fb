// Writes Zod schemas for an OpenAPI document: node schemas.js OPENAPI_JSON FOLDER
import { createClient } from "@hey-api/openapi-ts";

const [input, path] = process.argv.slice(2);

await createClient({
  input,
  output: {
    path,
    entryFile: false,
    header: "// Generated from the server's OpenAPI by `make web`. Do not edit.",
  },
  logs: { level: "silent", file: false },
  plugins: [
    {
      name: "zod",
      requests: false,
      responses: false,
      dates: { offset: true, local: true },
      definitions: { types: { infer: { enabled: true, name: "{{name}}" } } },
    },
  ],
});
