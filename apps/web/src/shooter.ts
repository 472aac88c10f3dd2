// The shooter's input and rendering.

import { debugDraw, type Vec2 } from "urto";
import { drawFlame, drawSky } from "./drawings.js";
import { type Controls, Game } from "./game.js";
import { drawAt, formatTime, getElement, type Screen, Stage, setText } from "./page.js";

const actions: Record<string, string> = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowUp: "thrust",
  KeyW: "thrust",
  Space: "fire",
};

export class Shooter implements Screen {
  private readonly stage = new Stage(getElement("space"), 620);
  private readonly game = new Game(this.stage);
  private readonly overlay = getElement<HTMLInputElement>("overlay");
  private readonly held = new Set<string>();
  /** A tap fires even if it ends before the next frame. */
  private tapped = false;
  private pointer: Vec2 | undefined;
  private clock = 0;
  private frames = 0;

  constructor() {
    const { canvas } = this.stage;
    getElement("start").onclick = () => this.start();
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.pointer = this.stage.getPointerPosition(event);
      this.tapped = true;
    };
    canvas.onpointermove = (event) => {
      this.pointer &&= this.stage.getPointerPosition(event);
    };
    canvas.onlostpointercapture = () => {
      this.pointer = undefined;
    };
    for (const type of ["blur", "hashchange"]) addEventListener(type, () => this.held.clear());
  }

  key(event: KeyboardEvent, down: boolean): void {
    const action = actions[event.code];
    const onControl = event.target !== document.body && event.target !== this.stage.canvas;
    if (action && !down) this.held.delete(action);
    if (!down) return;
    if (event.code === "KeyO" && !event.repeat) this.overlay.checked = !this.overlay.checked;
    const starts = event.code === "Enter" || action === "fire";
    if (!this.game.ship && starts && !onControl && !event.repeat) this.start();
    if (this.game.ship && action) {
      this.held.add(action);
      this.tapped ||= action === "fire";
    }
    if (action && (this.game.ship || !onControl)) event.preventDefault();
  }

  frame(seconds: number): void {
    const { game } = this;
    this.stage.resize();
    this.clock += seconds;
    const controls = this.controls();
    game.advance(seconds, controls, this.overlay.checked);
    this.draw(controls);

    setText("score", game.score);
    setText("wave", game.wave);
    setText("ships", game.ships);
    getElement("banner").hidden = game.ship !== undefined;
    if (++this.frames % 60 === 0) {
      setText(
        "cost",
        `${game.world.size} bodies, ${formatTime((game.collisionTime / 60) * 1e6)} a step`,
      );
      game.collisionTime = 0;
    }
  }

  private start(): void {
    this.game.start();
    this.stage.canvas.focus({ preventScroll: true });
    setText("banner-title", "Out of ships");
    setText("start", "Play again");
  }

  private controls(): Controls {
    const { held, pointer, tapped } = this;
    const { ship } = this.game;
    this.tapped = false;
    if (!pointer || !ship) {
      const turn = Number(held.has("right")) - Number(held.has("left"));
      return { turn, thrust: held.has("thrust"), fire: tapped || held.has("fire") };
    }
    const [dx, dy] = [pointer.x - ship.x, pointer.y - ship.y];
    const angleError = Math.atan2(dy, dx) - ship.angle;
    const turn = Math.max(
      -1.5,
      Math.min(1.5, 3 * Math.atan2(Math.sin(angleError), Math.cos(angleError))),
    );
    return { turn, thrust: Math.hypot(dx, dy) > 190 && Math.abs(turn) < 1, fire: true };
  }

  private draw(controls: Controls): void {
    const { context, width, height } = this.stage;
    const { entities, ship, sparks, shielded, world } = this.game;
    drawSky(context, width, height, this.clock);
    if (ship && controls.thrust) drawAt(context, ship, drawFlame);
    context.globalAlpha = this.overlay.checked ? 0.6 : 1;
    for (const entity of entities.values()) drawAt(context, entity, entity.appearance.draw);
    context.globalAlpha = 1;
    if (ship && shielded) {
      context.beginPath();
      context.arc(ship.x, ship.y, 30, 0, 2 * Math.PI);
      context.strokeStyle = `rgb(90 209 255 / ${0.5 + 0.3 * Math.sin(this.clock * 14)})`;
      context.lineWidth = 2;
      context.stroke();
    }
    for (const { x, y, life } of sparks) {
      context.fillStyle = `hsl(${15 + 60 * life} 100% 65% / ${2.5 * life})`;
      context.fillRect(x - 1.5, y - 1.5, 3, 3);
    }
    if (this.overlay.checked) debugDraw(context, world);
  }
}
