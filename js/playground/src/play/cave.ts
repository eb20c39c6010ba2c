// The cave: dig for gems, seen from above. It is a port of examples/cave.c.
import { TileMap, World, circle, hull } from "abut";
import type { MapPiece, MoveOptions, Shape } from "abut";

import layoutRows from "../../../../examples/cave_layout.txt";
import { ZERO, length, minus, scaled } from "../vec.js";
import type { View } from "../view.js";
import { Actor } from "./actor.js";
import { drawActor, drawHero } from "./draw.js";
import type { Keys } from "./pad.js";
import type { Stage } from "./stage.js";

const [TILE, LAYER] = [16, 1];
const [ROCK, EARTH] = [1, 2];
const [MINER, SLIME, BOULDER, BAT, GEM] = [2, 4, 8, 16, 32];

// The C example includes the same file, so its rows are quoted and have commas between them.
// # rock, % earth, m miner, s slime, o boulder, b bat, * gem
const LAYOUT = JSON.parse(`[${layoutRows}]`) as string[];
const MARKS = LAYOUT.flatMap((row, y) => Array.from(row, (mark, x) => ({ mark, at: scaled({ x: x + 0.5, y: y + 0.5 }, TILE) })));
const TILES: Partial<Record<string, number>> = { "#": ROCK, "%": EARTH };
const DIAMOND = hull([{ x: 0, y: -5 }, { x: 4, y: 0 }, { x: 0, y: 5 }, { x: -4, y: 0 }]);
const ENTITY_KINDS: Partial<Record<string, { ink: string; shape: Shape; category: number; sensor?: true }>> = {
  s: { ink: "#6fdc6a", shape: circle(5), category: SLIME },
  o: { ink: "#9298ac", shape: circle(7), category: BOULDER },
  b: { ink: "#b884f0", shape: circle(3), category: BAT, sensor: true },
  "*": { ink: "#4fe8e0", shape: DIAMOND, category: GEM, sensor: true },
};
const PICK = circle(2);
const PUSHING = { push: BOULDER | SLIME };

export class Cave implements Stage {
  readonly name = "The cave";
  readonly about = "Dig through the brown earth for gems, and push the boulders. Nudge slips you into a tunnel that you just miss.";
  readonly action = "Dig";
  readonly settings = { gravity: "never", step: 0, snap: 0, nudge: 4, pixel: false } as const;
  readonly tileLayers = [LAYER];
  readonly map = new TileMap({ cellSize: TILE, cells: LAYOUT.map((row) => Array.from(row, (mark) => TILES[mark] ?? 0)) });
  readonly bounds = this.map.layerInfo(LAYER).bounds;
  private readonly world = new World({ map: this.map });
  private readonly start = MARKS.find(({ mark }) => mark === "m")?.at ?? ZERO;
  readonly hero = new Actor(this.world, this.start, { shape: circle(6), category: MINER });
  /** Everything but the miner, each with its colour. */
  private readonly entities = new Map<Actor, string>();

  constructor() {
    for (const { mark, at } of MARKS) {
      const kind = ENTITY_KINDS[mark];
      if (!kind) continue;
      const { ink, ...body } = kind;
      const entity = new Actor(this.world, at, body);
      if (entity.category === BAT) entity.velocity = { x: 1, y: 0.75 };
      this.entities.set(entity, ink);
    }
  }

  get news(): string {
    const left = [...this.entities.keys()].filter(({ category }) => category === GEM).length;
    return left > 0 ? `Gems left: ${left}` : "Found every gem";
  }

  step(keys: Keys, options: MoveOptions): void {
    if (keys.action) this.dig();
    this.hero.moveTopDown(keys, { ...options, ...PUSHING }, 1.5);
    // The miner has left the map through an erased wall.
    if (!this.map.tileAt(LAYER, this.hero.at)) this.hero.teleport(this.start);
    for (const entity of this.entities.keys()) {
      if (entity.category === BAT) entity.move({ response: "bounce" });
      if (entity.category === SLIME) this.followMiner(entity);
    }
    this.world.step();
    for (const { begin, a, b } of this.world.events()) {
      if (!begin || a !== this.hero.body) continue; // The first body added is always `a`.
      const met = [...this.entities.keys()].find(({ body }) => body === b);
      if (met?.category === GEM && this.entities.delete(met)) this.world.remove(b);
    }
  }

  private dig(): void {
    const wall = this.map.cast(PICK, this.hero.at, scaled(this.hero.facing, 8));
    if (wall?.tile.layer === LAYER && wall.tile.id === EARTH) this.map.setCell(LAYER, wall.tile.cell, 0);
  }

  /** A slime follows the miner while it has a line of sight. */
  private followMiner(slime: Actor): void {
    const offset = minus(this.hero.at, slime.at);
    const distance = length(offset);
    const follows = distance > 28 && distance < 120 && !this.map.rayAny(slime.at, offset);
    slime.velocity = follows ? scaled(offset, 0.6 / distance) : ZERO;
    slime.move(PUSHING);
  }

  inkOf({ tile }: MapPiece): string {
    return tile.id === EARTH ? "#6b4729" : "#272d48";
  }

  draw(view: View): void {
    for (const [entity, ink] of this.entities) drawActor(view, entity, ink);
    drawHero(view, this.hero);
  }

  dispose(): void {
    this.world.dispose();
    this.map.dispose();
  }
}
