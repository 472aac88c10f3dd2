// The shooter's rules. Every collision comes from one world of captured drawings.

import { type Body, contact, type Drawing, Mask, type Vec2, World } from "urto";
import * as drawings from "./drawings.js";

export interface Appearance {
  draw: Drawing;
  mask: Mask;
}

export interface Entity {
  role: "ship" | "shot" | "junk";
  appearance: Appearance;
  x: number;
  y: number;
  angle: number;
  vx: number;
  vy: number;
  spin: number;
  /** For junk: the remaining number of splits. */
  size: number;
  age: number;
}

export interface Spark extends Vec2 {
  vx: number;
  vy: number;
  life: number;
}

export interface Controls {
  turn: number;
  thrust: boolean;
  fire: boolean;
}

const filters = {
  ship: { category: 1, mask: 4 },
  shot: { category: 2, mask: 4 },
  junk: { category: 4, mask: 1 | 2 },
};
const shieldSeconds = 2.5;
const randomInRange = (low: number, high: number): number => low + (high - low) * Math.random();
const captureAppearance = (draw: Drawing): Appearance => ({
  draw,
  mask: Mask.fromDrawing(draw, { resolution: 2 }),
});

export class Game {
  readonly world = new World();
  readonly entities = new Map<Body, Entity>();
  sparks: Spark[] = [];
  ship: Entity | undefined;
  score = 0;
  wave = 0;
  ships = 0;
  /** Milliseconds spent in urto so far. */
  collisionTime = 0;

  private reload = 0;
  private readonly shipAppearance = captureAppearance(drawings.drawShip);
  private readonly shotAppearance = captureAppearance(drawings.drawShot);
  private readonly junkAppearances = [0.36, 0.65, 1.15].map((scale) =>
    Object.values(drawings.junk).map((kind, i) =>
      captureAppearance(drawings.makeScaledDrawing(kind, 20 + 48 * i, scale)),
    ),
  );

  constructor(private readonly field: { width: number; height: number }) {
    this.startNextWave();
  }

  get shielded(): boolean {
    return (this.ship?.age ?? 0) < shieldSeconds;
  }

  start(): void {
    for (const body of this.entities.keys()) this.remove(body);
    this.score = this.wave = 0;
    this.ships = 3;
    this.spawnShip();
    this.startNextWave();
  }

  advance(seconds: number, controls: Controls, boxPairs: boolean): void {
    if (this.ship) this.steer(this.ship, seconds, controls);
    for (const [body, entity] of this.entities) this.advanceEntity(body, entity, seconds);

    const started = performance.now();
    this.world.step({ boxPairs });
    const pairs = this.world.pairs();
    this.collisionTime += performance.now() - started;
    for (const { a, b } of pairs) this.collide(a, b);

    if (![...this.entities.values()].some(({ role }) => role === "junk")) this.startNextWave();
    for (const spark of this.sparks) {
      spark.x += spark.vx * seconds;
      spark.y += spark.vy * seconds;
      spark.life -= seconds;
    }
    this.sparks = this.sparks.filter(({ life }) => life > 0);
  }

  private add(role: Entity["role"], appearance: Appearance, state: Partial<Entity>): Entity {
    const entity = {
      role,
      appearance,
      x: 0,
      y: 0,
      angle: 0,
      vx: 0,
      vy: 0,
      spin: 0,
      size: 0,
      age: 0,
      ...state,
    };
    const options = { filter: filters[role], fast: role === "shot" };
    this.entities.set(this.world.add(appearance.mask, entity, options), entity);
    return entity;
  }

  private remove(body: Body): void {
    this.world.remove(body);
    this.entities.delete(body);
  }

  private spawnShip(): void {
    const { width, height } = this.field;
    this.ship = this.add("ship", this.shipAppearance, {
      x: width / 2,
      y: height / 2,
      angle: -Math.PI / 2,
    });
  }

  private addJunk(x: number, y: number, size: number, kind: number): void {
    const appearances = this.junkAppearances[size] as Appearance[];
    const [heading, speed] = [randomInRange(0, 7), randomInRange(25, 60) + 25 * (2 - size)];
    const motion = {
      vx: speed * Math.cos(heading),
      vy: speed * Math.sin(heading),
      spin: randomInRange(-1.4, 1.4),
    };
    this.add("junk", appearances[kind % appearances.length] as Appearance, {
      x,
      y,
      size,
      angle: heading,
      ...motion,
    });
  }

  private startNextWave(): void {
    const { width, height } = this.field;
    const count = 6 + ++this.wave;
    for (let i = 0; i < count; i++) {
      const angle = (2 * Math.PI * i) / count;
      this.addJunk(
        width * (0.5 + 0.4 * Math.cos(angle)),
        height * (0.5 + 0.4 * Math.sin(angle)),
        2,
        i,
      );
    }
    if (this.ship) this.ship.age = 0;
  }

  private steer(ship: Entity, seconds: number, { turn, thrust, fire }: Controls): void {
    const [dx, dy] = [Math.cos(ship.angle), Math.sin(ship.angle)];
    const push = thrust ? 420 : 0;
    ship.spin = 4.2 * turn;
    ship.vx += (push * dx - 1.1 * ship.vx) * seconds;
    ship.vy += (push * dy - 1.1 * ship.vy) * seconds;
    this.reload -= seconds;
    if (!fire || this.reload > 0) return;
    this.reload = 0.16;
    const muzzle = { x: ship.x + 22 * dx, y: ship.y + 22 * dy, angle: ship.angle };
    this.add("shot", this.shotAppearance, {
      ...muzzle,
      vx: ship.vx + 760 * dx,
      vy: ship.vy + 760 * dy,
    });
  }

  private advanceEntity(body: Body, entity: Entity, seconds: number): void {
    entity.x += entity.vx * seconds;
    entity.y += entity.vy * seconds;
    entity.angle += entity.spin * seconds;
    entity.age += seconds;
    if (entity.role !== "shot") {
      const margin = 20 + 22 * entity.size;
      const wrap = (coordinate: number, span: number): number =>
        coordinate < -margin ? span + margin : coordinate > span + margin ? -margin : coordinate;
      entity.x = wrap(entity.x, this.field.width);
      entity.y = wrap(entity.y, this.field.height);
    }
    if (entity.role === "shot" && entity.age > 0.8) this.remove(body);
    else this.world.setPose(body, entity);
  }

  private collide(a: Body, b: Body): void {
    const [junkBody, otherBody] = this.entities.get(a)?.role === "junk" ? [a, b] : [b, a];
    const [junk, other] = [this.entities.get(junkBody), this.entities.get(otherBody)];
    if (!junk || !other || (other.role === "ship" && this.shielded)) return;

    // A fast shot may have passed right through since the last frame.
    const impactPoint =
      contact(this.world.body(junkBody), this.world.body(otherBody))?.centroid ?? other;
    for (let i = 0; i < (other.role === "ship" ? 70 : 16); i++) {
      this.sparks.push({
        x: impactPoint.x,
        y: impactPoint.y,
        vx: randomInRange(-170, 170),
        vy: randomInRange(-170, 170),
        life: randomInRange(0.2, 0.7),
      });
    }
    this.remove(junkBody);
    this.remove(otherBody);
    const kind = this.junkAppearances[junk.size]?.indexOf(junk.appearance) ?? 0;
    for (let i = 0; i < 2 && junk.size > 0; i++) this.addJunk(junk.x, junk.y, junk.size - 1, kind);
    if (other.role === "shot") this.score += 10 * (3 - junk.size);
    else if (--this.ships > 0) this.spawnShip();
    else this.ship = undefined;
  }
}
