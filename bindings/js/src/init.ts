import { rejectArgument, UrtoError } from "./error.js";
import * as m from "./memory.js";
import { type KeysOf, readOptions } from "./options.js";

export interface InitOptions {
  /** The URL, bytes or module of `urto-small.wasm`, or of an `urto.wasm` in another location. */
  wasm?: string | URL | BufferSource | WebAssembly.Module;
  /** The memory limit in bytes, from 4 MiB up to the default of 2 GiB. */
  maxMemory?: number;
}

const initKeys: KeysOf<InitOptions> = { wasm: null, maxMemory: null };

let initialization: Promise<void> | undefined;

async function fetchModule(url: string | URL): Promise<BufferSource> {
  // Not an import, which bundlers would try to follow for the browser.
  const fileSystem = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (fileSystem && !/^(https?|data|blob):/.test(String(url))) {
    return fileSystem.readFile(String(url).startsWith("file:") ? new URL(url) : url);
  }
  const response = await fetch(url);
  // Many servers respond to a missing file with the index page.
  if (response.ok && !response.headers.get("content-type")?.startsWith("text/html"))
    return response.arrayBuffer();
  const description = response.ok ? "a web page" : `status ${response.status}`;
  throw new UrtoError(
    "badData",
    `${url} returned ${description}; serve urto.wasm there, or pass init({ wasm })`,
  );
}

async function loadModule({ wasm, maxMemory = 2 ** 31 }: InitOptions): Promise<void> {
  if (!(maxMemory >= 2 ** 22 && maxMemory <= 2 ** 31))
    rejectArgument("maxMemory", "4 MiB to 2 GiB", maxMemory);
  let source = wasm ?? new URL("./urto.wasm", import.meta.url);
  if (typeof source === "string" || source instanceof URL) source = await fetchModule(source);
  if (!(source instanceof WebAssembly.Module)) source = await WebAssembly.compile(source);
  await m.instantiateModule(source, maxMemory);
}

/** Loads the WebAssembly module. Once it has succeeded, later calls do nothing. */
export async function init(options?: InitOptions): Promise<void> {
  const checked = readOptions(options, initKeys);
  initialization ??= loadModule(checked).catch((error: unknown) => {
    initialization = undefined;
    throw error;
  });
  return initialization;
}

export const version = (): string => m.decodeString(m.wasm.urto_version());
export const simdTarget = (): string => m.decodeString(m.wasm.urto_simd_target());
/** Bytes held by everything that has not been disposed or collected. */
export const memoryInUse = (): number => m.wasm.getHeapBytes();
