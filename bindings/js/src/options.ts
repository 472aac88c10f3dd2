// Validation of option objects. Their fields are optional, so a wrong key would be ignored.

import { throwInvalidArgument } from "./error.js";
import { checkObject } from "./memory.js";

/** @internal The valid keys of an option object. A nested option object maps to its own keys. */
export interface Keys {
  readonly [key: string]: Keys | null;
}

/** @internal The keys of `T`, so that the compiler keeps a table complete. */
export type KeysOf<T> = Record<keyof T, Keys | null>;

function rejectKey(key: string, keys: Keys, name: string): never {
  const valid = Object.keys(keys);
  const parent = valid.find((outer) => Object.hasOwn(keys[outer] ?? {}, key));
  const advice = parent ? ` (pass ${parent}: { ${key} })` : "";
  throwInvalidArgument(
    `${name} has the unknown key "${key}"${advice}; the valid keys are ${valid.join(", ")}`,
  );
}

/** A class's accessors are not enumerable. Its methods are not options. */
function checkAccessors(prototype: object | null, keys: Keys, name: string): void {
  const parent = prototype && Object.getPrototypeOf(prototype);
  if (!parent) return;
  for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (get && !Object.hasOwn(keys, key)) rejectKey(key, keys, name);
  }
  checkAccessors(parent, keys, name);
}

/** @internal Throws if `options` has a key, own or inherited, that is not in `keys`. */
export function checkKeys(options: object, keys: Keys, name: string): void {
  checkObject(options, name);
  const prototype = Object.getPrototypeOf(options);
  const isPlain = prototype === Object.prototype;
  if (!isPlain && (Array.isArray(options) || ArrayBuffer.isView(options)))
    throwInvalidArgument(
      `${name} must be an object, not an array; the valid keys are ${Object.keys(keys).join(", ")}`,
    );
  for (const key in options) if (!Object.hasOwn(keys, key)) rejectKey(key, keys, name);
  if (!isPlain) checkAccessors(prototype, keys, name);
}

/** @internal A plain object of the options in `keys` that are set, inherited ones included. */
export function pickOptions<T extends object>(options: T, keys: Keys): T {
  const picked: Record<string, unknown> = {};
  for (const key in keys) {
    const value = (options as Record<string, unknown>)[key];
    if (value != null) picked[key] = value;
  }
  return picked as T;
}

/** @internal Checks the keys, and returns a copy that is safe to spread or destructure. */
export function readOptions<T extends object>(
  options: T | undefined,
  keys: Keys,
  name = "options",
): T {
  if (options == null) return {} as T;
  checkKeys(options, keys, name);
  return pickOptions(options, keys);
}
