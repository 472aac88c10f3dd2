// Compares the package with bindings/api.json.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

const exclusionReasons = {
  urto_set_allocator: "The module has its own heap, which init({ maxMemory }) limits.",
  urto_get_allocated_bytes: "memoryInUse() measures the whole heap, and accounts for rollbacks.",
  urto_mask_from_predicate: "It takes a C callback. Mask.fromPredicate passes alpha bytes instead.",
  urto_sweep_poses: "sweepPoses calls urto_sweep_poses_with_motion, whose motion is optional.",
  urto_world_step_with_jobs: "It takes a C callback, and the module has no threads.",
};

const api = JSON.parse(
  readFileSync(join(process.env.URTO_ROOT ?? "", "bindings/api.json"), "utf8"),
);

test("every C function is reachable from the package's exports", () => {
  // The bundler has removed every wrapper that no export refers to.
  const script = readFileSync("node_modules/urto/dist/urto.js", "utf8");
  const module = new WebAssembly.Module(readFileSync("node_modules/urto/dist/urto.wasm"));
  const exported = new Set(WebAssembly.Module.exports(module).map(({ name }) => name));
  const unreachable = api.functions
    .map(({ name }) => name)
    .filter((name) => !(exported.has(name) && script.includes(`.${name}(`)));
  assert.deepEqual(unreachable.sort(), Object.keys(exclusionReasons).sort());
});
