// A drawing function runs once, against a recorder. The recording is then measured and replayed, so
// a function that uses random numbers or has side effects is still captured completely.

import { rejectArgument, throwInvalidArgument } from "../error.js";
import type { Rect } from "../generated/types.js";
import { type Context2D, createContext, getSourceSize } from "./pixels.js";

/** A call, or the setting of a property to `values[0]`. */
export interface CanvasCommand {
  name: string;
  values: unknown[];
  isCall: boolean;
}

type Members = Record<string, (...values: unknown[]) => unknown>;

export const paintMethods = /^(fill|stroke)(Rect|Text)?$|^drawImage$/;
/** Glows and shadows are not part of a shape, and would not scale with the resolution. */
const effectProperties = /^shadow|^filter$/;
const queryMethods = /^(get|is|create|measure)/;

const contextPool: Context2D[] = [];

/** Calls `use` with a blank pooled context, whose pixels are never read. */
export function withContext<T>(use: (context: Context2D) => T): T {
  const context = contextPool.pop() ?? createContext(1, 1);
  try {
    return use(context);
  } finally {
    // WebKit's resize leaves a context that was scaled by zero unable to draw.
    context.resetTransform();
    context.canvas.width = 1;
    contextPool.push(context);
  }
}

export function executeCommand(
  context: Context2D,
  { name, values, isCall }: CanvasCommand,
): unknown {
  const members = context as unknown as Members;
  return isCall ? members[name]?.(...values) : Reflect.set(context, name, values[0]);
}

/** A copy of an argument that the function might change after passing it. */
function copyArgument(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Path2D) return new Path2D(value);
  if (Array.isArray(value)) return [...value];
  if (!("getContext" in value)) return value;
  const { width, height } = value as OffscreenCanvas;
  const copy = createContext(width, height);
  copy.drawImage(value as OffscreenCanvas, 0, 0);
  return copy.canvas;
}

/** The stand-in for `context.canvas`, as the real canvas has an unrelated size. */
function createCanvasStub(bounds: Rect | undefined): { width: number; height: number } {
  const size = (): Rect =>
    bounds ??
    throwInvalidArgument("a drawing that reads the size of context.canvas needs options.bounds");
  return {
    get width() {
      return size().width;
    },
    get height() {
      return size().height;
    },
  };
}

export function recordDrawing(
  draw: (context: CanvasRenderingContext2D) => unknown,
  bounds?: Rect,
): CanvasCommand[] {
  if (typeof draw !== "function") rejectArgument("draw", "a function", draw);
  return withContext((context) => {
    const commands: CanvasCommand[] = [];
    const call = (name: string, values: unknown[]): unknown => {
      if (name.endsWith("tImageData"))
        throwInvalidArgument(`a drawing must not call ${name}: use Mask.fromImage`);
      if (name === "drawImage" || name === "createPattern")
        getSourceSize(values[0] as CanvasImageSource);
      const command = { name, values, isCall: true };
      const result = paintMethods.test(name) ? undefined : executeCommand(context, command);
      if (name === "setTransform") command.values = [context.getTransform()];
      if (name === "reset") commands.length = 0;
      else if (!queryMethods.test(name)) {
        command.values = command.values.map(copyArgument);
        commands.push(command);
      }
      return result;
    };
    const recorder = new Proxy(context, {
      get(_, name: string) {
        if (name === "canvas") return createCanvasStub(bounds);
        const member = Reflect.get(context, name);
        return typeof member === "function" ? (...values: unknown[]) => call(name, values) : member;
      },
      set(_, name: string, value) {
        if (!effectProperties.test(name)) commands.push({ name, values: [value], isCall: false });
        return Reflect.set(context, name, value);
      },
    });
    if (draw(recorder as CanvasRenderingContext2D) instanceof Promise)
      throwInvalidArgument("draw must be synchronous, but returned a Promise");
    return commands;
  });
}

/** Replays the commands as if the context's current state were that of a new canvas. */
export function replayCommands(context: Context2D, commands: CanvasCommand[]): void {
  const base = context.getTransform();
  let saveDepth = 0;
  context.save();
  context.beginPath();
  for (const command of commands) {
    if (command.name === "restore" && saveDepth === 0) continue;
    saveDepth += Number(command.name === "save") - Number(command.name === "restore");
    if (command.name === "setTransform" || command.name === "resetTransform")
      context.setTransform(base.multiply(command.values[0] as DOMMatrix));
    else executeCommand(context, command);
  }
  for (; saveDepth >= 0; saveDepth--) context.restore();
}
