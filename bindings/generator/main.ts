// Writes api.json from the annotated C headers. With --check, fails if the file is stale.
// Usage: main [--check] INCLUDE_DIRECTORY API_JSON

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Api } from "./api.ts";
import { Parser } from "./parser.ts";
import { findAnnotationErrors } from "./validate.ts";

function readApi(includeDirectory: string): Api {
  const parser = new Parser();
  const visited = new Set<string>();
  const visitHeader = (name: string): void => {
    if (visited.has(name)) return;
    visited.add(name);
    const path = join(includeDirectory, name);
    const source = readFileSync(path, "utf8");
    for (const [included] of source.matchAll(/(?<=^#include <)urto\/[^>]+/gm))
      visitHeader(included);
    parser.parseHeader(path, source);
  };
  visitHeader("urto/urto.h");
  return parser.api;
}

/** Puts each parameter, field and constant on one line, so that diffs are short. */
function formatJson(value: unknown, indent = ""): string {
  const isLeaf = typeof value !== "object" || "type" in (value as object);
  if (isLeaf || indent.length >= 8) return JSON.stringify(value);
  const inner = `${indent}  `;
  const isArray = Array.isArray(value);
  const lines = Object.entries(value as object)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `\n${inner}${isArray ? "" : `"${key}": `}${formatJson(item, inner)}`);
  const body = lines.length > 0 ? `${lines.join(",")}\n${indent}` : "";
  return isArray ? `[${body}]` : `{${body}}`;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { check: { type: "boolean" } },
});
const [includeDirectory = "", apiPath = ""] = positionals;
const api = readApi(includeDirectory);
const json = `${formatJson(api)}\n`;
const errors = findAnnotationErrors(api);
if (values.check && readFileSync(apiPath, "utf8") !== json)
  errors.push(`${apiPath} does not match the headers: run ./dev format js`);
if (errors.length > 0) {
  console.error(errors.join("\n"));
  process.exitCode = 1;
} else if (!values.check) {
  writeFileSync(apiPath, json);
}
