// The module's memory, and the scratch space through which arguments and results pass.

import { type ErrorCode, rejectArgument, throwInvalidArgument, UrtoError } from "./error.js";
import { type FunctionName, statusNames } from "./generated/layout.js";

type Exports = Record<
  FunctionName | "malloc" | "free" | "getHeapBytes" | "_initialize",
  (...values: (number | bigint)[]) => number
> & { __stack_pointer: WebAssembly.Global };

export let wasm = /* @__PURE__ */ new Proxy({} as Exports, {
  get() {
    throw new UrtoError("notInitialized", "call `await init()` before using urto");
  },
});

// Memory growth detaches these views, so compute a value before reading the view that stores it.
let u8: Uint8Array;
let i32: Int32Array;
export let u32: Uint32Array;
let f64: Float64Array;
let u64: BigUint64Array;

const scratchBytes = 1 << 18;
/** Scratch space is a stack, as a getter in an argument may itself call urto. */
export let scratchTop = 0;
let scratchEnd = 0;
/** Heap blocks that did not fit in scratch space, each followed by its value of `scratchTop`. */
const overflowBlocks: number[] = [];
/** The length of the array that was last copied in. */
export let copiedCount = 0;

export async function instantiateModule(
  module: WebAssembly.Module,
  maxBytes: number,
): Promise<void> {
  const memory = new WebAssembly.Memory({ initial: 20, maximum: Math.floor(maxBytes / 65536) });
  const refreshViews = (): void => {
    const { buffer } = memory;
    u8 = new Uint8Array(buffer);
    i32 = new Int32Array(buffer);
    u32 = new Uint32Array(buffer);
    f64 = new Float64Array(buffer);
    u64 = new BigUint64Array(buffer);
  };
  const outOfMemory = (): never => {
    wasm.__stack_pointer.value = initialStackPointer;
    return throwOutOfMemory();
  };
  const instance = await WebAssembly.instantiate(module, {
    env: { memory, refreshViews, outOfMemory },
  });
  const missingExports = new Proxy(
    {},
    {
      get(_, name) {
        throw new UrtoError("unsupported", `${String(name)} is only in the full urto.wasm`);
      },
    },
  );
  wasm = { __proto__: missingExports, ...instance.exports } as unknown as Exports;
  const initialStackPointer = wasm.__stack_pointer.value;
  refreshViews();
  wasm._initialize();
  scratchTop = wasm.malloc(scratchBytes);
  scratchEnd = scratchTop + scratchBytes;
}

function throwOutOfMemory(): never {
  throw new UrtoError("outOfMemory", "out of memory");
}

export function checkStatus(status: number): void {
  if (status !== 0)
    throw new UrtoError(statusNames[status] as ErrorCode, decodeString(wasm.urto_last_error()));
}

function allocateOverflowBlock(bytes: number): number {
  const pointer = (bytes < 2 ** 31 && wasm.malloc(bytes)) || throwOutOfMemory();
  scratchTop += 8;
  overflowBlocks.push(pointer, scratchTop);
  return pointer;
}

export function reserveScratch(bytes: number): number {
  const pointer = scratchTop;
  if (bytes > scratchEnd - pointer) return allocateOverflowBlock(bytes);
  scratchTop = (pointer + bytes + 7) & ~7;
  return pointer;
}

/** Frees everything that was reserved since `scratchTop` had the value `scope`. */
export function releaseScratch(scope: number): void {
  scratchTop = scope;
  while (
    overflowBlocks.length > 0 &&
    (overflowBlocks[overflowBlocks.length - 1] as number) > scope
  ) {
    overflowBlocks.pop();
    wasm.free(overflowBlocks.pop() as number);
  }
}

export function checkNumber(value: number, name: string): number {
  return typeof value === "number" ? value : rejectArgument(name, "a number", value);
}

export function checkInt32(value: number, name: string): number {
  return (checkNumber(value, name) | 0) === value
    ? value
    : rejectArgument(name, "a 32-bit integer", value);
}

export function checkUint32(value: number, name: string): number {
  return checkNumber(value, name) >>> 0 === value
    ? value
    : rejectArgument(name, "an unsigned 32-bit integer", value);
}

export function checkEnum(names: string[], value: string, name: string): number {
  const index = names.indexOf(value);
  return index >= 0 ? index : rejectArgument(name, `one of: ${names.join(", ")}`, value);
}

export function checkObject(value: unknown, name: string): void {
  if (typeof value !== "object" || value === null) rejectArgument(name, "an object", value);
}

/** For a struct with no optional fields, such as a point. */
export function rejectMissingField(
  value: object,
  name: string,
  key: string,
  expectedShape: string,
): never {
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    throwInvalidArgument(`${name} must be ${expectedShape}, not an array`);
  return throwInvalidArgument(`${name}.${key} must be a number: pass ${expectedShape}`);
}

export const getU8 = (pointer: number): number => u8[pointer] as number;
export const getBool = (pointer: number): boolean => u8[pointer] !== 0;
export const getI32 = (pointer: number): number => i32[pointer >> 2] as number;
export const getU32 = (pointer: number): number => u32[pointer >> 2] as number;
export const getF64 = (pointer: number): number => f64[pointer >> 3] as number;
export const getU64 = (pointer: number): bigint => u64[pointer >> 3] as bigint;
export const getBytes = (pointer: number, count: number): Uint8Array =>
  u8.slice(pointer, pointer + count);
export const getString = (pointer: number): string => decodeString(getU32(pointer));

export function decodeString(pointer: number): string {
  if (u8[pointer] === 0) return "";
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(
    u8.subarray(pointer, u8.indexOf(0, pointer)),
  );
}

export function getArray<T>(
  pointer: number,
  count: number,
  size: number,
  get: (pointer: number) => T,
): T[] {
  const items = new Array<T>(count);
  for (let i = 0; i < count; i++) items[i] = get(pointer + i * size);
  return items;
}

export function setBool(pointer: number, value: boolean, _name?: string): void {
  u8[pointer] = value ? 1 : 0;
}

export function setU8(pointer: number, value: number, name: string): void {
  u8[pointer] = checkUint32(value, name) < 256 ? value : rejectArgument(name, "0 to 255", value);
}

export function setI32(pointer: number, value: number, name: string): void {
  i32[pointer >> 2] = checkInt32(value, name);
}

export function setU32(pointer: number, value: number, name: string): void {
  u32[pointer >> 2] = checkUint32(value, name);
}

export function setF64(pointer: number, value: number, name: string): void {
  f64[pointer >> 3] = checkNumber(value, name);
}

/** A negative number has all its high bits set, so `~4` is every bit but one. */
export function setU64(pointer: number, value: number | bigint, name: string): void {
  const isInteger = typeof value === "bigint" || Number.isSafeInteger(value);
  u64[pointer >> 3] = isInteger
    ? BigInt(value)
    : rejectArgument(name, "a safe integer or a bigint", value);
}

export function setString(pointer: number, value: string, name: string): void {
  setU32(pointer, copyInString(value, name), name);
}

export function copyInString(value: string, name: string): number {
  if (typeof value !== "string" || value.includes("\0"))
    rejectArgument(name, "a string with no NUL", value);
  return copyInBytes(new TextEncoder().encode(`${value}\0`), name);
}

export function copyInBytes(bytes: Uint8Array | Uint8ClampedArray, name: string): number {
  if (bytes?.BYTES_PER_ELEMENT !== 1)
    rejectArgument(name, "a Uint8Array or Uint8ClampedArray", bytes);
  const pointer = reserveScratch(bytes.length);
  u8.set(bytes, pointer);
  copiedCount = bytes.length;
  return pointer;
}

export function copyInArray<T>(
  items: ArrayLike<T>,
  size: number,
  set: (pointer: number, item: T, name: string) => void,
  name: string,
): number {
  const count = items?.length >= 0 ? items.length : rejectArgument(name, "an array", items);
  const pointer = reserveScratch(count * size);
  for (let i = 0; i < count; i++) set(pointer + i * size, items[i] as T, name);
  copiedCount = count;
  return pointer;
}

export function isFlat(items: ArrayLike<unknown>): items is ArrayLike<number> {
  return typeof items?.[0] === "number";
}

export function copyInFlat(
  numbers: ArrayLike<number>,
  size: number,
  view: "f64" | "u32",
  name: string,
): number {
  const bytesPerNumber = view === "f64" ? 8 : 4;
  const numbersPerElement = size / bytesPerNumber;
  if (numbers.length % numbersPerElement !== 0)
    rejectArgument(`${name}.length`, `a multiple of ${numbersPerElement}`, numbers.length);
  const pointer = reserveScratch(numbers.length * bytesPerNumber);
  copiedCount = numbers.length / numbersPerElement;
  if (view === "f64") f64.set(numbers, pointer / bytesPerNumber);
  else if (numbers instanceof Uint32Array) u32.set(numbers, pointer / bytesPerNumber);
  else for (let i = 0; i < numbers.length; i++) setU32(pointer + 4 * i, numbers[i] as number, name);
  return pointer;
}

export function copyOutBytes(pointer: number, array: Uint8Array | Uint8ClampedArray): void {
  array.set(u8.subarray(pointer, pointer + array.length));
}

export function copyOutDoubles(pointer: number, array: Float64Array): void {
  array.set(f64.subarray(pointer / 8, pointer / 8 + array.length));
}

/** Calls a function that outputs a list, and retries once if the scratch space was too small. */
export function collectList<T>(
  size: number,
  read: (pointer: number, count: number) => T,
  call: (pointer: number, capacity: number, countPointer: number) => number,
): T {
  const countPointer = reserveScratch(4);
  for (let capacity = Math.floor(Math.max(scratchEnd - scratchTop, 0) / size); ;) {
    const pointer = reserveScratch(capacity * size);
    checkStatus(call(pointer, capacity, countPointer));
    const count = getU32(countPointer);
    if (count <= capacity) return read(pointer, count);
    capacity = count;
  }
}
