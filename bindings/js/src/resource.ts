/// <reference lib="esnext.disposable" preserve="true" />

import { rejectArgument, throwInvalidArgument, UrtoError } from "./error.js";
import { setU32, wasm } from "./memory.js";

const finalizationRegistry = /* @__PURE__ */ new FinalizationRegistry<number>((pointer) =>
  wasm.urto_destroy(pointer),
);

/** @internal A new handle from the C API, to be passed to a constructor. */
export class RawHandle {
  constructor(readonly pointer: number) {}
}

/** @internal */
export let getHandlePointer: (resource: object, name: string) => number;

/**
 * Owns WebAssembly memory until `dispose()`, or else until it is garbage collected. Objects that
 * were created from it remain valid after that.
 */
export abstract class Resource {
  declare [Symbol.dispose]: () => void;
  #pointer: number;

  static {
    getHandlePointer = (resource, name) => {
      if (typeof resource !== "object" || resource === null || !(#pointer in resource)) {
        return rejectArgument(name, "one of urto's objects", resource);
      }
      const pointer = (resource as Resource).#pointer;
      if (pointer === 0) throw new UrtoError("disposed", `${name} has been disposed`);
      return pointer;
    };
    // Where a browser lacks the symbol, bundlers compile `using` with this one.
    const key = Symbol.dispose ?? Symbol.for("Symbol.dispose");
    Object.assign(Resource.prototype, { [key]: Resource.prototype.dispose });
  }

  /** @internal */
  constructor(handle: RawHandle) {
    this.#pointer =
      handle instanceof RawHandle
        ? handle.pointer
        : throwInvalidArgument("this class has no public constructor: use a factory method");
    finalizationRegistry.register(this, this.#pointer, this);
  }

  get disposed(): boolean {
    return this.#pointer === 0;
  }

  /** Frees the memory immediately. Any further use throws, except another `dispose()`. */
  dispose(): void {
    finalizationRegistry.unregister(this);
    wasm.urto_destroy(this.#pointer);
    this.#pointer = 0;
  }
}

/** @internal Constructs a `type` around an existing handle, bypassing its public parameters. */
export function wrapHandle<T extends Resource>(type: { prototype: T }, pointer: number): T {
  return new (type as unknown as new (handle: RawHandle) => T)(new RawHandle(pointer));
}

/**
 * @internal Returns the handle that `wrapHandle` passed as `firstArgument`, or else creates one.
 */
export function adoptOrCreate(firstArgument: unknown, create: () => number): RawHandle {
  return firstArgument instanceof RawHandle ? firstArgument : new RawHandle(create());
}

/** @internal */
export function setHandle(pointer: number, resource: object, name: string): void {
  setU32(pointer, getHandlePointer(resource, name), name);
}
