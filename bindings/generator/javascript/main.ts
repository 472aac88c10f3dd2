// Generates the JavaScript package's raw layer from api.json. Clang only verifies the struct layouts.
// Usage: main API_JSON OUTPUT_DIRECTORY CLANG INCLUDE_DIRECTORY

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Api } from "../api.ts";
import { generateWrappers } from "./functions.ts";
import { Layout } from "./layout.ts";
import { getConstantName, toCamelCase, toPascalCase } from "./names.ts";
import { ValueGenerator } from "./values.ts";

const [apiPath = "", outputDirectory = "", clang = "", includeDirectory = ""] =
  process.argv.slice(2);
const api = JSON.parse(readFileSync(apiPath, "utf8")) as Api;
const layout = new Layout(api);
layout.verifyWithClang(clang, includeDirectory);
const values = new ValueGenerator(api, layout);

const { enums, structs, functions } = api;
const typeNames = [...enums, ...structs].map(({ name }) => toPascalCase(name));
const statusNames = enums
  .find(({ name }) => name === "urto_status")
  ?.constants.map(({ name }) => getConstantName("urto_status", name));

const files: Record<string, string[]> = {
  "types.ts": [
    'import type { Body, Bounds, Rect } from "../marshal.js";',
    "export type { Body, Bounds, Rect };",
    ...enums.map((enumeration) => values.generateEnumType(enumeration)),
    ...structs.map((struct) => values.generateStructType(struct)),
  ],
  "layout.ts": [
    `export type FunctionName = ${functions.map(({ name }) => `"${name}"`).join(" | ")};`,
    `export const statusNames = ${JSON.stringify(statusNames)} as const;`,
    ...[...layout.structs].flatMap(([name, { size, offsets }]) => [
      `export const sizeOf${toPascalCase(name)} = ${size};`,
      ...[...offsets].map(
        ([field, offset]) => `export const ${toCamelCase(`${name}_${field}`)} = ${offset};`,
      ),
    ]),
  ],
  "calls.ts": [
    'import * as marshal from "../marshal.js";',
    'import * as m from "../memory.js";',
    'import { checkKeys } from "../options.js";',
    'import { checkMatrix, checkPose } from "../placement.js";',
    'import { getHandlePointer, setHandle } from "../resource.js";',
    'import { getShapeOrHandlePointer } from "../shapes.js";',
    `import type { Bounds, ${typeNames.join(", ")} } from "./types.js";`,
    ...enums.map((enumeration) => values.generateEnumCodec(enumeration)),
    ...structs.map((struct) => values.generateKeyTable(struct)),
    ...structs.map((struct) => values.generateStructReader(struct)),
    ...structs.map((struct) => values.generateStructWriter(struct)),
    ...generateWrappers(api, values),
  ],
};
mkdirSync(outputDirectory, { recursive: true });
for (const [name, parts] of Object.entries(files)) {
  writeFileSync(join(outputDirectory, name), `// Generated from api.json.\n${parts.join("\n")}\n`);
}
