import * as c from "./generated/calls.js";
import type * as t from "./generated/types.js";
import type { Body } from "./marshal.js";
import { pickOptions, readOptions } from "./options.js";
import { RawHandle, Resource } from "./resource.js";
import type { World } from "./world.js";

export interface CharacterOptions extends t.MoverOptions, t.ControllerOptions {}

/** Validates the keys, and returns a deep copy without the options that are unset. */
function copyOptions(options: CharacterOptions | undefined): CharacterOptions {
  const copy = readOptions(options, { ...c.moverOptionsKeys, ...c.controllerOptionsKeys });
  if (copy.up?.x !== undefined) copy.up = Object.freeze({ x: copy.up.x, y: copy.up.y });
  return Object.freeze(copy);
}

function splitOptions(options: CharacterOptions): [t.MoverOptions, t.ControllerOptions] {
  return [pickOptions(options, c.moverOptionsKeys), pickOptions(options, c.controllerOptionsKeys)];
}

/**
 * Moves one body of a world as `moveAndSlide` does. It also stays on the floor across changes of
 * frame, rides platforms and corrects corners. It keeps the world's contents alive.
 */
export class CharacterController extends Resource {
  #options: CharacterOptions;

  /** Each move validates the body and the ranges of the options. */
  constructor(world: World, body: Body, options?: CharacterOptions) {
    const copy = copyOptions(options);
    super(new RawHandle(c.controllerCreate(world, body, ...splitOptions(copy))));
    this.#options = copy;
  }

  /**
   * Moves the body with its platform and then by `motion`, and sets its position. The result's
   * `offset` includes both. Call it once a frame, after moving the platforms.
   */
  moveBody(motion: t.Vec2): t.Move {
    return c.controllerMoveBody(this, motion);
  }

  /** The next move falls through the one-way surface that the body stands on, and no other. */
  dropThroughPlatform(): void {
    c.controllerDropThroughPlatform(this);
  }

  get body(): Body {
    return c.controllerGetInfo(this).body;
  }

  /** The options that are set, frozen. Assigning replaces them all, and keeps the state. */
  get options(): Readonly<CharacterOptions> {
    return this.#options;
  }

  set options(options: CharacterOptions) {
    const copy = copyOptions(options);
    c.controllerSetOptions(this, ...splitOptions(copy));
    this.#options = copy;
  }

  /** The direction of `up` for the next move. Assigning also overrides that of a followed floor. */
  get up(): Readonly<t.Vec2> {
    return c.controllerGetInfo(this).up;
  }

  set up(up: t.Vec2) {
    this.options = { ...this.#options, up };
    this.state = { ...this.state, up: { x: 0, y: 0 } };
  }

  /** How far the floor carried the body in the last move. Add it to the velocity of a jump. */
  get platformVelocity(): t.Vec2 {
    return this.state.platformVelocity;
  }

  /** The body that is crushing this one, or 0. */
  get crushedBy(): Body {
    return this.state.crushedBy;
  }

  /** A copy of all that is kept between moves, which JSON can hold. Assign it to roll back. */
  get state(): Readonly<t.ControllerState> {
    return c.controllerGetState(this);
  }

  set state(state: t.ControllerState) {
    c.controllerSetState(this, state);
  }
}
