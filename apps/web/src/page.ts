export interface Screen {
  /** Runs for each frame while the screen shows. */
  frame(seconds: number): void;
  key(event: KeyboardEvent, down: boolean): void;
}

export function getElement<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as T;
}

export function setText(id: string, value: string | number): void {
  const target = getElement(id);
  if (target.textContent !== String(value)) target.textContent = String(value);
}

export function formatTime(nanoseconds: number): string {
  const [scale, unit] =
    nanoseconds < 999.5 ? [1, "ns"] : nanoseconds < 999500 ? [1e3, "µs"] : [1e6, "ms"];
  return `${(nanoseconds / scale).toPrecision(3)} ${unit}`;
}

/** A canvas whose shorter side is always `span` world units, at any size and pixel ratio. */
export class Stage {
  readonly context: CanvasRenderingContext2D;
  width = 0;
  height = 0;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly span: number,
  ) {
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.resize();
  }

  /** Follows the canvas's size, and sets the transform from world units. */
  resize(): void {
    const { canvas } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const zoom = Math.min(width, height) / this.span;
    this.width = width / zoom;
    this.height = height / zoom;
    this.context.setTransform(zoom, 0, 0, zoom, 0, 0);
  }

  getPointerPosition({ clientX, clientY }: MouseEvent): { x: number; y: number } {
    const box = this.canvas.getBoundingClientRect();
    const scale = this.width / box.width;
    return { x: (clientX - box.x) * scale, y: (clientY - box.y) * scale };
  }
}

export function drawAt(
  context: CanvasRenderingContext2D,
  pose: { x: number; y: number; angle: number },
  draw: (context: CanvasRenderingContext2D) => void,
): void {
  context.save();
  context.translate(pose.x, pose.y);
  context.rotate(pose.angle);
  draw(context);
  context.restore();
}
