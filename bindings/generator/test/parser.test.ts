import assert from "node:assert/strict";
import { test } from "node:test";
import type { Api } from "../api.ts";
import { Parser } from "../parser.ts";
import { findAnnotationErrors } from "../validate.ts";

function parseSource(source: string): Api {
  const parser = new Parser();
  parser.parseHeader("base.h", "typedef struct urto_mask urto_mask; typedef void urto_handle;");
  parser.parseHeader("test.h", source);
  return JSON.parse(JSON.stringify(parser.api));
}

test("annotations and doc comments are recorded", () => {
  const api = parseSource(`
    typedef int32_t urto_side;
    enum { URTO_SIDE_LEFT, ///< Toward -x.
           URTO_SIDE_RIGHT };
    /// First line,
    /// second line.
    URTO_API void urto_list(URTO_OUT URTO_LIST(n, total) double* items, size_t n, URTO_OUT size_t* total);`);
  assert.deepEqual(findAnnotationErrors(api), []);
  assert.deepEqual(api.enums[0]?.constants, [
    { name: "URTO_SIDE_LEFT", value: 0, doc: "Toward -x." },
    { name: "URTO_SIDE_RIGHT", value: 1 },
  ]);
  assert.equal(api.functions[0]?.doc, "First line, second line.");
  assert.deepEqual(api.functions[0]?.parameters[0], {
    name: "items",
    type: { name: "double", kind: "scalar", pointerDepth: 1 },
    direction: "out",
    capacity: "n",
    count: "total",
  });
});

test("a missing or inconsistent annotation is an error", () => {
  for (const [source, expected] of [
    ["URTO_API void f(const urto_mask* mask);", /f: parameter mask needs URTO_IN/],
    ["URTO_API void f(URTO_OUT const double* x);", /is const/],
    ["URTO_API void f(URTO_OUT urto_mask** mask);", /needs URTO_OWNED/],
    ["URTO_API void f(URTO_IN const char* name);", /needs URTO_STRING/],
    ["URTO_API void f(URTO_IN const urto_handle* source);", /needs URTO_KINDS/],
    ["URTO_API void f(URTO_IN URTO_ARRAY(n) const double* x, double n);", /must be a size_t/],
    ["URTO_API urto_mask* f(void);", /return value needs URTO_OWNED/],
    ["typedef struct s { urto_mask* mask; } s;", /s: field mask needs URTO_OWNED/],
    ["typedef void (*callback)(void* context);", /parameter context needs/],
  ] as const) {
    assert.match(findAnnotationErrors(parseSource(source)).join(), expected);
  }
});

test("unsupported syntax is an error that gives its line", () => {
  assert.throws(() => parseSource("\nvoid f(void);"), /test.h:2: expected "typedef"/);
  assert.throws(() => parseSource("URTO_API void f(float x);"), /unknown type float/);
  assert.throws(() => parseSource("typedef int32_t e; enum { A = 2 };"), /got "="/);
});
