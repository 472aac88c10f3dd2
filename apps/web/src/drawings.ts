// Every shape is a function of canvas calls. The same function is shown and captured.

import type { Drawing } from "urto";

type Context = CanvasRenderingContext2D;

/** Draws a shape about 100 units across, centered on the origin, in a hue. */
export type HuedDrawing = (context: Context, hue: number) => void;

const fullTurn = 2 * Math.PI;

function fillShaded(context: Context, hue: number, rule?: CanvasFillRule): void {
  const shade = context.createLinearGradient(-45, -45, 45, 45);
  shade.addColorStop(0, `hsl(${hue} 70% 62%)`);
  shade.addColorStop(1, `hsl(${hue + 25} 60% 30%)`);
  context.fillStyle = shade;
  context.fill(rule);
  strokeOutline(context, `hsl(${hue} 90% 80%)`, 1.5);
}

function strokeOutline(context: Context, color: string, width: number): void {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.lineCap = context.lineJoin = "round";
  context.stroke();
}

function traceRadialPolygon(context: Context, points: number, radius: (i: number) => number): void {
  context.beginPath();
  for (let i = 0; i < points; i++) {
    const angle = (i / points) * fullTurn;
    context.lineTo(radius(i) * Math.cos(angle), radius(i) * Math.sin(angle));
  }
  context.closePath();
}

export const junk = {
  gear(context, hue) {
    traceRadialPolygon(context, 40, (i) => (i % 4 < 2 ? 48 : 36));
    context.moveTo(19, 0);
    context.arc(0, 0, 19, 0, fullTurn);
    fillShaded(context, hue, "evenodd");
  },
  horseshoe(context, hue) {
    context.beginPath();
    context.arc(0, 0, 50, 0.75, fullTurn - 0.75);
    context.arc(8, 0, 32, fullTurn - 0.85, 0.85, true);
    context.closePath();
    fillShaded(context, hue);
  },
  star(context, hue) {
    traceRadialPolygon(context, 14, (i) => (i % 2 ? 17 : 55));
    fillShaded(context, hue);
  },
  satellite(context, hue) {
    context.beginPath();
    context.moveTo(-30, 0);
    context.lineTo(30, 0);
    context.moveTo(0, 0);
    context.lineTo(0, -42);
    context.moveTo(16, -46);
    context.quadraticCurveTo(0, -22, -16, -46);
    strokeOutline(context, `hsl(${hue} 40% 78%)`, 3);
    context.beginPath();
    for (const x of [-60, -42, 26, 44]) context.rect(x, -17, 16, 34);
    context.roundRect(-13, -16, 26, 40, 7);
    fillShaded(context, hue);
  },
  spring(context, hue) {
    context.beginPath();
    for (let t = 0; t <= 15; t += 0.1)
      context.lineTo((5 + 3 * t) * Math.cos(t), (5 + 3 * t) * Math.sin(t));
    strokeOutline(context, `hsl(${hue} 60% 42%)`, 8);
    strokeOutline(context, `hsl(${hue} 90% 76%)`, 3);
  },
  letter(context, hue) {
    context.font = "bold 110px Georgia, serif";
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = `hsl(${hue} 70% 58%)`;
    context.fillText("&", 0, 4);
  },
  rock(context, hue) {
    traceRadialPolygon(context, 17, (i) => 38 + 9 * Math.sin(i * 2.1) + 6 * Math.cos(i * 0.75));
    fillShaded(context, hue);
    context.fillStyle = "#0003";
    for (const [x, y, radius] of [
      [-10, -8, 9],
      [13, 10, 6],
      [-6, 17, 4],
    ] as const) {
      context.beginPath();
      context.arc(x, y, radius, 0, fullTurn);
      context.fill();
    }
  },
} satisfies Record<string, HuedDrawing>;

export function makeScaledDrawing(drawing: HuedDrawing, hue: number, scale: number): Drawing {
  return (context) => {
    context.scale(scale, scale);
    drawing(context, hue);
  };
}

export function drawShip(context: Context): void {
  context.beginPath();
  context.moveTo(22, 0);
  context.quadraticCurveTo(4, -6, -14, -16);
  context.quadraticCurveTo(-4, 0, -14, 16);
  context.quadraticCurveTo(4, 6, 22, 0);
  context.fillStyle = "#eef4ff";
  context.fill();
  strokeOutline(context, "#5ad1ff", 1.5);
  context.beginPath();
  context.ellipse(4, 0, 6, 2.5, 0, 0, fullTurn);
  context.fillStyle = "#1b6f9c";
  context.fill();
}

export function drawFlame(context: Context): void {
  context.beginPath();
  context.moveTo(-9, -5);
  context.lineTo(-22 - 12 * Math.random(), 0);
  context.lineTo(-9, 5);
  context.fillStyle = "#ffb347";
  context.fill();
}

export function drawShot(context: Context): void {
  context.beginPath();
  context.moveTo(-6, 0);
  context.lineTo(6, 0);
  strokeOutline(context, "#fff3a8", 3);
}

export function drawSky(context: Context, width: number, height: number, seconds: number): void {
  const glow = context.createRadialGradient(
    width * 0.7,
    height * 0.2,
    0,
    width * 0.7,
    height * 0.2,
    width,
  );
  glow.addColorStop(0, "#221c4d");
  glow.addColorStop(1, "#060914");
  context.fillStyle = glow;
  context.fillRect(0, 0, width, height);
  for (let i = 1; i < 140; i++) {
    const depth = 1 + (i % 3);
    const x = (Math.abs(Math.sin(i * 12.99)) * 43758 + seconds * depth * 2) % width;
    context.fillStyle = `rgb(210 225 255 / ${depth * 0.22})`;
    context.fillRect(x, (Math.abs(Math.sin(i * 78.2)) * 24634) % height, depth * 0.7, depth * 0.7);
  }
}
