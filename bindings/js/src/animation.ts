import { type ImageSource, toImage } from "./capture/pixels.js";
import * as c from "./generated/calls.js";
import type { Clip, FrameDef, FrameInfo, SheetOptions } from "./generated/types.js";
import { Mask } from "./mask.js";
import { adoptOrCreate, Resource, wrapHandle } from "./resource.js";

/** A frame to put in an animation or an atlas, which copies the mask. */
export interface MaskFrame extends FrameDef {
  mask: Mask;
}

const toFrames = (frames: readonly (Mask | MaskFrame)[]): MaskFrame[] =>
  frames.map((frame) => (frame instanceof Mask ? { mask: frame } : frame));
const createArray = <T>(length: number, get: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => get(index));

/** Frames, clips and a playback position. It loops over all its frames until a clip is played. */
export class Animation extends Resource {
  constructor(frames: readonly (Mask | MaskFrame)[], clips: readonly Clip[] = []) {
    super(adoptOrCreate(frames, () => c.animationCreate(toFrames(frames), clips)));
  }

  /** From a grid of frames, numbered in row-major order from the top left. */
  static fromSheet(source: ImageSource, options: SheetOptions): Animation {
    return wrapHandle(Animation, c.animationFromSheet(toImage(source), options));
  }

  /** From one row of `count` frames of equal width. */
  static fromStrip(source: ImageSource, count: number, options?: SheetOptions): Animation {
    return wrapHandle(Animation, c.animationFromStrip(toImage(source), count, options));
  }

  /** The copy shares the frames, and has its own playback position. */
  clone(): Animation {
    return wrapHandle(Animation, c.animationCopy(this));
  }

  get frameCount(): number {
    return c.animationGetInfo(this).frameCount;
  }

  /** The index of the current frame. */
  get frame(): number {
    return c.animationGetInfo(this).frame;
  }

  set frame(frame: number) {
    c.animationSetFrame(this, frame);
  }

  /** Seconds since the start of the clip, excluding completed loops. */
  get time(): number {
    return c.animationGetTime(this);
  }

  /** The name of the clip that is playing. */
  get clip(): string | null {
    const { clip } = c.animationGetInfo(this);
    return clip < 0 ? null : c.animationGetClip(this, clip).name;
  }

  /** Whether a clip with a repeat count has ended. */
  get finished(): boolean {
    return c.animationGetInfo(this).finished;
  }

  clips(): Required<Clip>[] {
    return createArray(c.animationGetInfo(this).clipCount, (index) =>
      c.animationGetClip(this, index),
    );
  }

  frameInfo(frame: number = this.frame): FrameInfo {
    return c.animationGetFrame(this, frame);
  }

  /** A copy of a frame's mask. */
  mask(frame: number = this.frame): Mask {
    return wrapHandle(Mask, c.animationMask(this, frame));
  }

  /** A mask that covers every frame, or every frame of a clip. */
  unionMask(clip?: string): Mask {
    return wrapHandle(Mask, c.animationUnionMask(this, clip));
  }

  /** Starts a clip from its beginning, unless it is the one playing and has not finished. */
  play(clip: string): void {
    c.animationPlay(this, clip);
  }

  restart(): void {
    c.animationRestart(this);
  }

  advance(seconds: number): void {
    c.animationAdvance(this, seconds);
  }
}

const toBytes = (bytes: Uint8Array | ArrayBuffer): Uint8Array =>
  bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;

/** Named masks and clips: the contents of a baked file. */
export class Atlas extends Resource {
  constructor(frames: readonly MaskFrame[], clips: readonly Clip[] = []) {
    super(adoptOrCreate(frames, () => c.atlasCreate(frames, clips)));
  }

  /** Each frame's name is its index. */
  static fromAnimation(animation: Animation): Atlas {
    return wrapHandle(Atlas, c.atlasFromAnimation(animation));
  }

  static isBaked(bytes: Uint8Array | ArrayBuffer): boolean {
    return c.isBaked(toBytes(bytes));
  }

  /**
   * Reads a `.urto` file, which may be untrusted. `maxPixels` limits its unpacked size; 0 means
   * 2^30.
   */
  static fromBaked(bytes: Uint8Array | ArrayBuffer, maxPixels = 0): Atlas {
    return wrapHandle(Atlas, c.atlasReadBaked(toBytes(bytes), BigInt(maxPixels)));
  }

  /** The bytes of a `.urto` file. */
  bake(): Uint8Array {
    return c.atlasWriteBaked(this);
  }

  frames(): FrameInfo[] {
    return createArray(c.atlasGetInfo(this).frameCount, (index) => c.atlasGetFrame(this, index));
  }

  clips(): Required<Clip>[] {
    return createArray(c.atlasGetInfo(this).clipCount, (index) => c.atlasGetClip(this, index));
  }

  /** A copy of the mask of the frame with this name or index. */
  mask(frame: string | number): Mask {
    const index = typeof frame === "string" ? c.atlasFind(this, frame) : frame;
    return wrapHandle(Mask, c.atlasMask(this, index));
  }

  animation(): Animation {
    return wrapHandle(Animation, c.atlasAnimation(this));
  }
}
