// Generates the TypeScript wrapper of a C function.

import type { Api, Member, Signature, Type } from "../api.ts";
import { formatDoc, toCamelCase, toPascalCase } from "./names.ts";
import { getElementType, getVisibleMembers, type ValueGenerator } from "./values.ts";

const scalarConversions: Record<string, (name: string) => string> = {
  urto_bool: (name) => `${name} ? 1 : 0`,
  double: (name) => `m.checkNumber(${name}, "${name}")`,
  int32_t: (name) => `m.checkInt32(${name}, "${name}")`,
  uint32_t: (name) => `m.checkUint32(${name}, "${name}")`,
  size_t: (name) => `m.checkUint32(${name}, "${name}")`,
  int64_t: (name) => name,
};

class WrapperBuilder {
  readonly #api: Api;
  readonly #values: ValueGenerator;
  readonly #parameters: string[] = [];
  readonly #prologue: string[] = [];
  /** By C parameter. Handles are read here, last, in case a getter in an argument disposes one. */
  readonly #arguments = new Map<string | undefined, string>();
  readonly #epilogue: string[] = [];
  #result: { type: string; statement: (call: string) => string } | undefined;
  #usesScratch = false;
  #shapeSlotCount = 0;

  constructor(api: Api, values: ValueGenerator) {
    this.#api = api;
    this.#values = values;
  }

  /** Declares a pointer to scratch memory, and returns its name. */
  #declarePointer(name: string, expression: string): string {
    this.#usesScratch = true;
    this.#prologue.push(`const ${name}Pointer = ${expression};`);
    return `${name}Pointer`;
  }

  #setResult(type: string, statement: (call: string) => string): void {
    if (this.#result) throw new Error(`a wrapper has two results: ${this.#result.type}, ${type}`);
    this.#result = { type, statement };
  }

  #addOutput(type: Type, formatCall: (call: string) => string): string {
    const read = `return ${this.#values.getReaderName(type)}(resultPointer);`;
    this.#setResult(this.#values.formatType(type, true), (call) => `${formatCall(call)}\n${read}`);
    return this.#declarePointer("result", `m.reserveScratch(${this.#values.getSize(type)})`);
  }

  #addList({ name, type, capacity, count }: Member): void {
    const element = getElementType(type);
    const size = this.#values.getSize(element);
    const isBytes = element.name === "uint8_t";
    const resultType = isBytes
      ? "Uint8Array"
      : `NonNullable<${this.#values.formatType(element, true)}>[]`;
    const read = isBytes
      ? "m.getBytes"
      : `(pointer, count) => m.getArray(pointer, count, ${size}, ${this.#values.getReaderName(element)}) as ${resultType}`;
    this.#setResult(
      resultType,
      (call) =>
        `return m.collectList(${size}, ${read}, (pointer, capacity, countPointer) => ${call});`,
    );
    this.#usesScratch = true;
    this.#arguments.set(name, "pointer").set(capacity, "capacity").set(count, "countPointer");
  }

  /** An output array is copied in as well, so that the elements that C leaves keep their values. */
  #addArray({ name, type, direction, count }: Member): void {
    const [key, element] = [toCamelCase(name), getElementType(type)];
    let [arrayType, copyIn] = ["Uint8Array | Uint8ClampedArray", `m.copyInBytes(${key}, "${key}")`];
    if (direction === "in") {
      arrayType = this.#values.formatArrayType(element);
      copyIn = this.#values.formatArrayCopy(element, key);
    } else if (element.name === "double") {
      [arrayType, copyIn] = ["Float64Array", `m.copyInFlat(${key}, 8, "f64", "${key}")`];
      this.#epilogue.push(`m.copyOutDoubles(${key}Pointer, ${key});`);
    } else if (this.#values.getSize(element) === 1) {
      this.#epilogue.push(`m.copyOutBytes(${key}Pointer, ${key});`);
    } else {
      throw new Error(`the output array ${name} must hold bytes or doubles, got ${element.name}`);
    }
    this.#parameters.push(`${key}: ${arrayType}`);
    this.#arguments.set(name, this.#declarePointer(key, copyIn)).set(count, `${key}Count`);
    this.#prologue.push(`const ${key}Count = m.copiedCount;`);
  }

  #addInput({ name, type, isNullable, isString, kinds }: Member): string {
    const key = toCamelCase(name);
    const typeText = this.#values.formatType(type, false);
    this.#parameters.push(`${key}: ${typeText}${isNullable ? " | undefined" : ""}`);
    if (type.kind === "handle") {
      const handle = this.#api.handles.find((candidate) => candidate.name === type.name);
      const acceptsShape = (kinds ?? handle?.kinds ?? [type.name]).includes("urto_shape");
      return acceptsShape
        ? `getShapeOrHandlePointer(${key}, ${this.#shapeSlotCount++}, "${key}")`
        : `getHandlePointer(${key}, "${key}")`;
    }
    if (type.kind === "enum") return `to${toPascalCase(type.name)}(${key}, "${key}")`;
    const convertScalar = type.pointerDepth ? undefined : scalarConversions[type.name];
    if (convertScalar) return convertScalar(key);
    // WebAssembly passes a struct by pointer, whether C takes it by pointer or by value.
    const pointee = { ...type, pointerDepth: 0 };
    const allocation = isString
      ? `m.copyInString(${key}, "${key}")`
      : `m.reserveScratch(${this.#values.getSize(pointee)})`;
    const pointer = this.#declarePointer(
      key,
      isNullable ? `${key} == null ? 0 : ${allocation}` : allocation,
    );
    const write = `${this.#values.getWriterName(pointee)}(${pointer}, ${key}, "${key}");`;
    if (!isString) this.#prologue.push(isNullable ? `if (${key} != null) ${write}` : write);
    return pointer;
  }

  buildWrapper({ name, doc, returns, parameters }: Signature): string {
    const hasStatus = returns.type.name === "urto_status";
    const formatCall = (call: string): string =>
      hasStatus ? `m.checkStatus(${call});` : `${call};`;
    // WebAssembly returns a struct through a hidden first parameter.
    const hiddenArguments = hasStatus ? [] : [this.#addOutput(returns.type, formatCall)];
    for (const parameter of getVisibleMembers(parameters)) {
      if (parameter.capacity) {
        this.#addList(parameter);
      } else if (parameter.count) {
        this.#addArray(parameter);
      } else {
        const argument =
          parameter.direction === "out"
            ? this.#addOutput(getElementType(parameter.type), formatCall)
            : this.#addInput(parameter);
        this.#arguments.set(parameter.name, argument);
      }
    }
    const visibleArguments = parameters.map((parameter) => this.#arguments.get(parameter.name));
    const call = `m.wasm.${name}(${[...hiddenArguments, ...visibleArguments].join(", ")})`;
    const statement = (this.#result?.statement ?? formatCall)(call);
    const body = [...this.#prologue, statement, ...this.#epilogue].join("\n");
    return `${formatDoc(doc)}export function ${toCamelCase(name)}(${this.#parameters.join(", ")}): ${this.#result?.type ?? "void"} {
      ${this.#usesScratch ? `const scope = m.scratchTop; try { ${body} } finally { m.releaseScratch(scope); }` : body}
    }`;
  }
}

/** Wraps every function that returns a status or a struct, except defaults and callback takers. */
export function generateWrappers(api: Api, values: ValueGenerator): string[] {
  const defaults = new Set(api.structs.map((struct) => struct.defaults));
  return api.functions
    .filter(({ name, takesCallback }) => !takesCallback && !defaults.has(name))
    .filter(({ returns: { type } }) => type.name === "urto_status" || type.kind === "struct")
    .map((signature) => new WrapperBuilder(api, values).buildWrapper(signature));
}
