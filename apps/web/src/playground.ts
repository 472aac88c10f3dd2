import { contact, debugDraw, distance, type Vec2 } from "urto";
import { type HuedDrawing, junk, makeScaledDrawing } from "./drawings.js";
import { drawAt, getElement, type Screen, Stage, setText } from "./page.js";
import { PlaygroundShape } from "./playground_shape.js";
import { Timings } from "./timings.js";

const presets: Record<string, HuedDrawing> = junk;
const keyDeltas: Record<string, [x: number, y: number, angle: number]> = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  KeyQ: [0, 0, -1],
  KeyE: [0, 0, 1],
};

export class Playground implements Screen {
  private readonly stage = new Stage(getElement("table"), 480);
  private readonly shapes = [
    new PlaygroundShape(195, -62, 12, 0.25),
    new PlaygroundShape(22, 92, 14, -0.3),
  ] as const;
  private readonly timings = new Timings();
  private readonly slider = getElement<HTMLInputElement>("angle");
  private readonly choices = [...document.querySelectorAll<HTMLInputElement>("[name=shape]")];
  /** The strokes so far, while the selected shape is being drawn. */
  private sketch: Path2D | undefined;
  private drag: ((point: Vec2) => void) | undefined;

  constructor() {
    this.shapes[0].setDrawing(makeScaledDrawing(junk.horseshoe, this.shapes[0].hue, 2.2));
    this.shapes[1].setDrawing(makeScaledDrawing(junk.star, this.shapes[1].hue, 1.9));
    this.bindCanvasEvents();
    this.bindPanelEvents();
  }

  key(event: KeyboardEvent, down: boolean): void {
    if (!down || event.target instanceof HTMLSelectElement) return;
    const index = ["Digit1", "Digit2"].indexOf(event.code);
    if (index >= 0) this.select(this.shapes[index] as PlaygroundShape);
    const delta = keyDeltas[event.code];
    if (!delta || (event.target instanceof HTMLInputElement && delta[2] === 0)) return;
    event.preventDefault();
    const step = event.shiftKey ? 1 : 5;
    this.moveSelected(this.selected.x + delta[0] * step, this.selected.y + delta[1] * step);
    this.selected.angle += (delta[2] * step * Math.PI) / 180;
  }

  frame(): void {
    const [a, b] = this.shapes;
    for (const shape of this.shapes) shape.sprite.setPose(shape);
    const touch = contact(a.sprite, b.sprite);
    const gap = distance(a.sprite, b.sprite);
    setText("verdict", touch ? "Touching" : "Apart");
    getElement("verdict").dataset.hit = String(touch !== null);
    const apart = gap ? `The gap is ${gap.distance.toFixed(1)} px.` : "One shape is empty.";
    setText("detail", touch ? `They share ${touch.area.toFixed(1)} px².` : apart);
    const { angle } = this.selected;
    this.slider.valueAsNumber = (Math.atan2(Math.sin(angle), Math.cos(angle)) * 180) / Math.PI;
    this.timings.measure(a, b);
    this.draw(gap && !touch ? [gap.pointA, gap.pointB] : []);
  }

  private get selected(): PlaygroundShape {
    return this.shapes[this.choices[1]?.checked ? 1 : 0];
  }

  private select(shape: PlaygroundShape): void {
    (this.choices[this.shapes.indexOf(shape)] as HTMLInputElement).checked = true;
  }

  private moveSelected(x: number, y: number): void {
    const clampToSpan = (coordinate: number, span: number): number =>
      Math.max(-span / 2, Math.min(span / 2, coordinate));
    Object.assign(this.selected, {
      x: clampToSpan(x, this.stage.width),
      y: clampToSpan(y, this.stage.height),
    });
  }

  private getPointerPosition(event: MouseEvent): Vec2 {
    const { x, y } = this.stage.getPointerPosition(event);
    return { x: x - this.stage.width / 2, y: y - this.stage.height / 2 };
  }

  private selectNearest(point: Vec2): void {
    const [first = 0, second = 0] = this.shapes.map(
      ({ sprite }) => distance(point, sprite)?.distance ?? Infinity,
    );
    this.select(this.shapes[first < second ? 0 : 1]);
  }

  private bindCanvasEvents(): void {
    const { canvas } = this.stage;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      const point = this.getPointerPosition(event);
      this.drag = this.sketch ? this.beginStroke(this.sketch, point) : this.beginDrag(point);
    };
    canvas.onpointermove = (event) => this.drag?.(this.getPointerPosition(event));
    canvas.onlostpointercapture = () => {
      this.drag = undefined;
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.selected.angle += Math.sign(event.deltaY) * 0.06;
    };
    canvas.ondragover = (event) => event.preventDefault();
    canvas.ondrop = (event) => {
      event.preventDefault();
      this.selectNearest(this.getPointerPosition(event));
      void this.open(event.dataTransfer?.files[0]);
    };
  }

  private bindPanelEvents(): void {
    const preset = getElement<HTMLSelectElement>("preset");
    preset.append(
      new Option("Replace…", ""),
      ...Object.keys(presets).map((name) => new Option(name)),
    );
    preset.onchange = () => {
      const drawing = presets[preset.value];
      if (drawing) this.selected.setDrawing(makeScaledDrawing(drawing, this.selected.hue, 2));
    };
    preset.onblur = () => {
      preset.value = "";
    };
    const file = getElement<HTMLInputElement>("file");
    getElement("open").onclick = () => file.click();
    file.onchange = () => void this.open(file.files?.[0]);
    getElement("draw").onclick = () => this.toggleSketch();
    this.slider.oninput = () => {
      this.selected.angle = (this.slider.valueAsNumber * Math.PI) / 180;
    };
  }

  private beginDrag(start: Vec2): (point: Vec2) => void {
    const rotated = this.shapes.find(
      ({ knob }) => Math.hypot(knob.x - start.x, knob.y - start.y) < 26,
    );
    if (rotated) {
      this.select(rotated);
      return ({ x, y }) => {
        rotated.angle = Math.atan2(x - rotated.x, rotated.y - y);
      };
    }
    this.selectNearest(start);
    const [dx, dy] = [this.selected.x - start.x, this.selected.y - start.y];
    return ({ x, y }) => this.moveSelected(x + dx, y + dy);
  }

  private beginStroke(sketch: Path2D, start: Vec2): (point: Vec2) => void {
    sketch.moveTo(start.x, start.y);
    sketch.lineTo(start.x + 0.1, start.y);
    return ({ x, y }) => sketch.lineTo(x, y);
  }

  private makeSketchDrawing(
    sketch: Path2D,
    shift: Vec2,
  ): (context: CanvasRenderingContext2D) => void {
    const strokeStyle = `hsl(${this.selected.hue} 75% 60%)`;
    return (context) => {
      context.translate(-shift.x, -shift.y);
      Object.assign(context, { strokeStyle, lineWidth: 12, lineCap: "round", lineJoin: "round" });
      context.stroke(sketch);
    };
  }

  private toggleSketch(): void {
    const { sketch, selected } = this;
    this.sketch = sketch ? undefined : new Path2D();
    getElement("draw").ariaPressed = String(!sketch);
    setText("draw", sketch ? "Draw" : "Done");
    if (!sketch) return;
    const before = { draw: selected.draw, x: selected.x, y: selected.y, angle: selected.angle };
    Object.assign(selected, { x: 0, y: 0, angle: 0 }).setDrawing(
      this.makeSketchDrawing(sketch, { x: 0, y: 0 }),
    );
    const { x, y, radius } = selected.sprite.boundingCircle;
    if (radius > 0)
      Object.assign(selected, { x, y }).setDrawing(this.makeSketchDrawing(sketch, { x, y }));
    else Object.assign(selected, before).setDrawing(before.draw);
  }

  private async open(file: File | undefined): Promise<void> {
    if (!file) return;
    const image = new Image();
    image.src = URL.createObjectURL(file);
    try {
      await image.decode();
      const scale = 220 / Math.max(image.width, image.height);
      const [width, height] = [image.width * scale, image.height * scale];
      this.selected.setDrawing((context) => {
        context.imageSmoothingEnabled = scale < 1;
        context.drawImage(image, -width / 2, -height / 2, width, height);
      });
      setText("problem", "");
    } catch {
      setText("problem", `${file.name} is not an image that this browser can read.`);
    } finally {
      URL.revokeObjectURL(image.src);
    }
  }

  private draw(gap: Vec2[]): void {
    this.stage.resize();
    const { context, width, height } = this.stage;
    const { sketch, selected } = this;
    context.fillStyle = "#0d1326";
    context.fillRect(0, 0, width, height);
    context.fillStyle = "#27314f";
    for (let y = 12; y < height; y += 24)
      for (let x = 12; x < width; x += 24) context.fillRect(x, y, 1.5, 1.5);
    context.translate(width / 2, height / 2);

    for (const shape of this.shapes)
      if (!sketch || shape !== selected) drawAt(context, shape, shape.draw);
    if (sketch) {
      const origin = { x: 0, y: 0, angle: 0 };
      drawAt(context, origin, this.makeSketchDrawing(sketch, origin));
      return;
    }
    if (getElement<HTMLInputElement>("outlines").checked)
      debugDraw(context, [this.shapes[0].sprite, this.shapes[1].sprite]);
    context.lineWidth = 2;
    context.strokeStyle = "#7dffb0";
    context.beginPath();
    for (const { x, y } of gap) context.lineTo(x, y);
    context.stroke();
    for (const shape of this.shapes) {
      context.beginPath();
      context.arc(shape.knob.x, shape.knob.y, 8, 0, 2 * Math.PI);
      context.strokeStyle = context.fillStyle = `hsl(${shape.hue} 90% 70%)`;
      if (shape === selected) context.fill();
      context.stroke();
    }
  }
}
