import { type Drawing, Mask, Sprite, transformPoint, type Vec2 } from "urto";
import { Posed } from "./baselines.js";

/** One of the playground's two shapes. Its position is measured from the canvas center. */
export class PlaygroundShape {
  readonly sprite = new Sprite(Mask.blank(0, 0));
  draw: Drawing = () => {};
  private mask = Mask.blank(0, 0);
  private solid = new Uint8ClampedArray();

  constructor(
    readonly hue: number,
    public x: number,
    public y: number,
    public angle: number,
  ) {}

  /** The position of the rotation handle. */
  get knob(): Vec2 {
    const knobDistance = Math.max(-this.mask.frame.bounds.y, 30) + 28;
    return {
      x: this.x + knobDistance * Math.sin(this.angle),
      y: this.y - knobDistance * Math.cos(this.angle),
    };
  }

  setDrawing(draw: Drawing): void {
    const mask = Mask.fromDrawing(draw);
    this.mask.dispose();
    this.mask = mask;
    this.draw = draw;
    this.solid = mask.toAlpha();
    this.sprite.set(mask, this);
  }

  /** The same shape and pose, for the baselines. */
  makePosed(): Posed {
    const { offset } = this.mask.frame;
    const { transform } = this.sprite;
    const corner = transformPoint(transform, offset);
    return new Posed(
      this.solid,
      this.mask,
      { ...transform, e: corner.x, f: corner.y },
      (context) => {
        context.translate(-offset.x, -offset.y);
        this.draw(context);
      },
    );
  }
}
