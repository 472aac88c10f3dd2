export type ErrorCode =
  | "invalidArgument"
  | "tooLarge"
  | "staleId"
  | "badData"
  | "unsupported"
  | "outOfMemory"
  | "disposed"
  | "notInitialized"
  | "taintedSource"
  | "imageNotLoaded";

/** What urto throws. A call that throws has changed nothing. */
export class UrtoError extends Error {
  override name = "UrtoError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

function describeValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (Object(value) !== value) return String(value);
  return `an instance of ${(value as object).constructor?.name || "Object"}`;
}

/** @internal */
export function throwInvalidArgument(message: string): never {
  throw new UrtoError("invalidArgument", message);
}

/** @internal */
export function rejectArgument(name: string, expected: string, value: unknown): never {
  return throwInvalidArgument(`${name} must be ${expected}, got ${describeValue(value)}`);
}
