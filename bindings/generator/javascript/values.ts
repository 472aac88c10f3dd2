// Generates the TypeScript that declares C values, and copies them to and from WebAssembly memory.

import type { Api, Enum, Member, Struct, Type } from "../api.ts";
import type { Layout } from "./layout.ts";
import { formatDoc, getConstantName, toCamelCase, toPascalCase } from "./names.ts";

/** The TypeScript type, and the suffix of the `get` and `set` functions in memory.ts. */
const scalars: Record<string, [type: string, codec: string]> = {
  urto_bool: ["boolean", "Bool"],
  uint8_t: ["number", "U8"],
  int32_t: ["number", "I32"],
  uint32_t: ["number", "U32"],
  size_t: ["number", "U32"],
  double: ["number", "F64"],
  int64_t: ["bigint", "U64"],
  uint64_t: ["number | bigint", "U64"],
};

/** Structs with a different representation in JavaScript, which marshal.ts converts. */
const customStructs = new Set(["urto_body", "urto_rect"]);

/** Structs whose arrays may be passed as flat arrays of numbers, with the view to copy into. */
const flatViews: Record<string, string> = {
  urto_vec2: "f64",
  urto_ray: "f64",
  urto_index_pair: "u32",
};

/** Required fields of structs that have defaults. A tile with no id would erase a cell. */
const requiredFields = new Set(["urto_tile.id"]);

/** Structs that may be a game's own object, with the function of placement.ts that validates each. */
const placementChecks: Record<string, string> = {
  urto_pose: "checkPose",
  urto_transform: "checkMatrix",
};

/** The type that a pointer points to, or an array's element type. */
export function getElementType({ fixedLength, pointerDepth = 0, ...type }: Type): Type {
  return { ...type, pointerDepth: fixedLength ? pointerDepth : pointerDepth - 1 };
}

/** Omits the lengths of arrays and the presence flags, which JavaScript does not see. */
export function getVisibleMembers(members: Member[]): Member[] {
  const hidden = new Set(members.flatMap(({ count, capacity, flag }) => [count, capacity, flag]));
  return members.filter(({ name, isFoundFlag }) => !isFoundFlag && !hidden.has(name));
}

export class ValueGenerator {
  readonly #api: Api;
  readonly #layout: Layout;

  constructor(api: Api, layout: Layout) {
    this.#api = api;
    this.#layout = layout;
  }

  #findStruct(name: string): Struct | undefined {
    return this.#api.structs.find((struct) => struct.name === name);
  }

  /** Whether the struct is an option object, which rejects unknown keys. */
  #isOptions(name: string): boolean {
    return !!this.#findStruct(name)?.defaults && !(name in placementChecks);
  }

  /** Whether some function reads the struct, directly or inside another. */
  #isInput(name: string): boolean {
    const passes = ({ type }: Member): boolean =>
      type.name === name && (type.isConst || !type.pointerDepth);
    const { functions, structs } = this.#api;
    return (
      functions.some(({ parameters }) => parameters.some(passes)) ||
      structs.some((outer) => outer.fields.some(passes) && this.#isInput(outer.name))
    );
  }

  getSize(type: Type): number {
    return this.#layout.measureType(type).size;
  }

  formatType(type: Type, isOutput: boolean): string {
    if (type.name === "char") return "string";
    if (type.kind === "handle") return isOutput ? "number" : "object";
    if (type.kind === "scalar") return scalars[type.name]?.[0] ?? "never";
    const name = type.name === "urto_rect" && isOutput ? "Bounds" : toPascalCase(type.name);
    const struct = this.#findStruct(type.name);
    if (isOutput && struct?.defaults) return `Required<${name}>`;
    return struct?.fields.some((field) => field.isFoundFlag) ? `${name} | null` : name;
  }

  formatArrayType(element: Type): string {
    const { name } = element;
    if (name === "uint8_t") return "Uint8Array | Uint8ClampedArray";
    if (name === "urto_body" || name === "int32_t") return "ArrayLike<number>";
    const flat = name in flatViews || name === "urto_pose" ? " | ArrayLike<number>" : "";
    return `readonly ${this.formatType(element, false)}[]${flat}`;
  }

  /** The function that reads a value of this type through a pointer. */
  getReaderName(type: Type): string {
    if (type.name === "char") return "m.getString";
    if (type.pointerDepth) return "m.getU32";
    if (type.kind === "scalar") return `m.get${scalars[type.name]?.[1]}`;
    return `${customStructs.has(type.name) ? "marshal." : ""}get${toPascalCase(type.name)}`;
  }

  /** The function that takes a pointer, a value, and its name for error messages. */
  getWriterName(type: Type): string {
    if (type.kind === "handle") return "setHandle";
    return this.getReaderName(type).replace("get", "set");
  }

  /** An expression that copies the array `name` in, and gives its pointer. It sets `m.copiedCount`. */
  formatArrayCopy(element: Type, name: string): string {
    const size = this.getSize(element);
    if (element.name === "uint8_t") return `m.copyInBytes(${name}, "${name}")`;
    if (element.name === "urto_body") return `marshal.copyInBodies(${name}, "${name}")`;
    const objectCopy = `m.copyInArray(${name}, ${size}, ${this.getWriterName(element)}, "${name}")`;
    const view = flatViews[element.name];
    const flatCopy =
      element.name === "urto_pose"
        ? `marshal.copyInPoses(${name}, "${name}")`
        : view && `m.copyInFlat(${name}, ${size}, "${view}", "${name}")`;
    return flatCopy ? `m.isFlat(${name}) ? ${flatCopy} : ${objectCopy}` : objectCopy;
  }

  generateEnumType({ name, doc, constants }: Enum): string {
    const literals = constants.map((constant) => `"${getConstantName(name, constant.name)}"`);
    const constantDocs = constants.map(({ doc }, i) => doc && `- \`${literals[i]}\`: ${doc}`);
    const declaration = `export type ${toPascalCase(name)} = ${literals.join(" | ")};`;
    return formatDoc(doc, ...constantDocs) + declaration;
  }

  generateEnumCodec({ name, constants }: Enum): string {
    const [typeName, table] = [toPascalCase(name), `${toCamelCase(name)}Names`];
    const literals = constants.map((constant) => getConstantName(name, constant.name));
    return `const ${table}: ${typeName}[] = ${JSON.stringify(literals)};
      export const get${typeName} = (pointer: number): ${typeName} => ${table}[m.getI32(pointer)] as ${typeName};
      export const to${typeName} = (value: ${typeName}, name: string): number => m.checkEnum(${table}, value, name);
      export const set${typeName} = (pointer: number, value: ${typeName}, name: string): void => m.setI32(pointer, to${typeName}(value, name), name);`;
  }

  generateStructType({ name, doc, defaults, fields }: Struct): string {
    if (customStructs.has(name)) return "";
    const lines = getVisibleMembers(fields).map((field) => {
      const { type } = field;
      // A frame is also an input, whose bounds need not have `right` and `bottom`.
      const isOutput = !defaults && name !== "urto_frame" && !type.isConst;
      let text = this.formatType(type, isOutput);
      if (type.fixedLength) text = `${toPascalCase(type.name)}[]`;
      else if (field.count) text = this.formatArrayType(getElementType(type));
      const isOptional = defaults && !requiredFields.has(`${name}.${field.name}`);
      return `${formatDoc(field.doc)}${toCamelCase(field.name)}${isOptional ? "?" : ""}: ${text};`;
    });
    return `${formatDoc(doc)}export interface ${toPascalCase(name)} {\n${lines.join("\n")}\n}`;
  }

  /** The table for `checkKeys`. C declares a nested struct first, so its table precedes this one. */
  generateKeyTable(struct: Struct): string {
    if (!this.#isOptions(struct.name)) return "";
    const entries = getVisibleMembers(struct.fields).map(({ name, type, count }) => {
      const isNested = !count && this.#isOptions(type.name);
      return `${toCamelCase(name)}: ${isNested ? `${toCamelCase(type.name)}Keys` : "null"}`;
    });
    return `export const ${toCamelCase(struct.name)}Keys = { ${entries.join(", ")} };`;
  }

  #formatFieldPointer(struct: Struct, field: string): string {
    return `pointer + ${this.#layout.structs.get(struct.name)?.offsets.get(field)}`;
  }

  generateStructReader(struct: Struct): string {
    if (customStructs.has(struct.name)) return "";
    const properties = getVisibleMembers(struct.fields).map(({ name, type, count }) => {
      const [key, pointer] = [toCamelCase(name), this.#formatFieldPointer(struct, name)];
      if (!count) return `${key}: ${this.getReaderName(type)}(${pointer})`;
      const element = getElementType(type);
      const first = type.fixedLength ? pointer : `m.getU32(${pointer})`;
      const length = `m.getU32(${this.#formatFieldPointer(struct, count)})`;
      return `${key}: m.getArray(${first}, ${length}, ${this.getSize(element)}, ${this.getReaderName(element)})`;
    });
    const found = struct.fields.find((field) => field.isFoundFlag);
    const guard = found
      ? `!m.getBool(${this.#formatFieldPointer(struct, found.name)}) ? null : `
      : "";
    const result = this.formatType({ name: struct.name, kind: "struct" }, true);
    return `export const get${toPascalCase(struct.name)} = (pointer: number): ${result} => ${guard}({ ${properties.join(", ")} }) as unknown as ${result};`;
  }

  generateStructWriter(struct: Struct): string {
    if (customStructs.has(struct.name) || !this.#isInput(struct.name)) return "";
    const fields = getVisibleMembers(struct.fields);
    const expectedShape = `{ ${fields.map(({ name }) => toCamelCase(name)).join(", ")} }`;
    const statements = fields.map(({ name, type, count, flag }) => {
      const [key, pointer] = [toCamelCase(name), this.#formatFieldPointer(struct, name)];
      let write = count
        ? `m.setU32(${pointer}, ${this.formatArrayCopy(getElementType(type), key)}, ""); m.setU32(${this.#formatFieldPointer(struct, count)}, m.copiedCount, "");`
        : `${this.getWriterName(type)}(${pointer}, ${key}, "${key}");`;
      if (flag) write += `m.setBool(${this.#formatFieldPointer(struct, flag)}, true);`;
      if (struct.defaults && !requiredFields.has(`${struct.name}.${name}`)) {
        write = `if (${key} != null) { ${write} }`;
      } else if (!count && scalars[type.name]?.[0] === "number") {
        write = `if (${key} === undefined) m.rejectMissingField(value, label, "${key}", "${expectedShape}"); ${write}`;
      }
      return `const ${key} = value.${key};\n${write}`;
    });
    const validation = this.#isOptions(struct.name)
      ? `checkKeys(value, ${toCamelCase(struct.name)}Keys, label);`
      : `${placementChecks[struct.name] ?? "m.checkObject"}(value, label);`;
    const typeName = toPascalCase(struct.name);
    return `export function set${typeName}(pointer: number, value: ${typeName}, label: string): void {
      ${validation}
      ${struct.defaults ? `m.wasm.${struct.defaults}(pointer);` : ""}
      ${statements.join("\n")}
    }`;
  }
}
