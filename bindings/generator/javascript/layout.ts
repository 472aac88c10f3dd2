// Computes the sizes and offsets of the API's structs on wasm32.

import { execFileSync } from "node:child_process";
import type { Api, Type } from "../api.ts";

interface Measurement {
  size: number;
  alignment: number;
}

interface StructLayout extends Measurement {
  offsets: Map<string, number>;
}

const pointerSize = 4;
const scalarSizes: Record<string, number> = {
  uint8_t: 1,
  int32_t: 4,
  uint32_t: 4,
  size_t: pointerSize,
  int64_t: 8,
  uint64_t: 8,
  double: 8,
};

const alignUp = (offset: number, alignment: number): number =>
  Math.ceil(offset / alignment) * alignment;

export class Layout {
  readonly structs = new Map<string, StructLayout>();
  readonly #underlyingTypes: Map<string, string>;

  constructor(api: Api) {
    const aliases = [...api.aliases, ...api.enums];
    this.#underlyingTypes = new Map(aliases.map((alias) => [alias.name, alias.underlyingType]));
    for (const { name, fields } of api.structs) {
      const offsets = new Map<string, number>();
      let [size, alignment] = [0, 1];
      for (const field of fields) {
        const element = this.measureType(field.type);
        const offset = alignUp(size, element.alignment);
        offsets.set(field.name, offset);
        size = offset + element.size * (field.type.fixedLength ?? 1);
        alignment = Math.max(alignment, element.alignment);
      }
      this.structs.set(name, { size: alignUp(size, alignment), alignment, offsets });
    }
  }

  /** Measures one element if `type` is a fixed-length array. */
  measureType({ name, pointerDepth }: Type): Measurement {
    const struct = this.structs.get(name);
    if (struct && !pointerDepth) return struct;
    const size = pointerDepth ? pointerSize : scalarSizes[this.#underlyingTypes.get(name) ?? name];
    if (size === undefined) throw new Error(`the type ${name} has no known size on wasm32`);
    return { size, alignment: size };
  }

  /** Throws unless Clang computes the same sizes and offsets from the headers. */
  verifyWithClang(clang: string, includeDirectory: string): void {
    const conditions = [...this.structs].flatMap(([name, { size, offsets }]) => [
      `sizeof(${name}) == ${size}`,
      ...[...offsets].map(([field, offset]) => `offsetof(${name}, ${field}) == ${offset}`),
    ]);
    const assertions = conditions.map((condition) => `_Static_assert(${condition}, "");`);
    execFileSync(clang, ["--target=wasm32", "-fsyntax-only", `-I${includeDirectory}`, "-xc", "-"], {
      input: ["#include <urto/urto.h>", ...assertions].join("\n"),
    });
  }
}
