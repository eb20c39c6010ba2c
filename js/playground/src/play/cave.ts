// The cave: dig for gems, seen from above.
import { TileMap, World, circle, hull } from "abut";
import type { MapPiece, MoveOptions, Shape } from "abut";

import { ZERO, length, minus, scaled } from "../vec.js";
import type { View } from "../view.js";
import { Actor } from "./actor.js";
import { drawActor, drawHero } from "./draw.js";
import type { Keys } from "./pad.js";
import type { Stage } from "./stage.js";

const [TILE, LAYER] = [16, 1];
const [ROCK, EARTH] = [1, 2];
const [MINER, SLIME, BOULDER, BAT, GEM] = [2, 4, 8, 16, 32];

// # rock, % earth, s slime, o boulder, b bat, * gem
const PLAN = [
  "########################################",
  "###....######%%%####......######%%%#####",
  "##.......###%%%%%##...b.....###%%...####",
  "#........##%%%%%%%.......*...%%%%..*.###",
  "#.......*..%%%%%%%....##.....%%%%....###",
  "##.......##%%%%%%##..####..b..#%%%..####",
  "###....#####%%%####...##......##%%%#####",
  "####.##########%####.........####%%#####",
  "####.#########%%%######.#########%%#####",
  "###...######%%%%%%#####.########%%%%####",
  "##..s..####%%%%%%%%###...######......###",
  "##.....%%%%%%...%%%%......o......b....##",
  "##..*..%%%%%..*..%%%..s.....###....s..##",
  "###...####%%%...%%%##....s..###..##...##",
  "####%######%%%%%%%####..o..####..##.*.##",
  "###%%%#######%%%#######...######......##",
  "###%%%%%%%%%%%%%%%%%%%%%%%%%%%%%...o.###",
  "####%%%%%%%#######%%%%%%%%%%%%####..####",
  "######%%%###########%%%%################",
  "########################################",
];
const TILES: Partial<Record<string, number>> = { "#": ROCK, "%": EARTH };
const DIAMOND = hull([{ x: 0, y: -5 }, { x: 4, y: 0 }, { x: 0, y: 5 }, { x: -4, y: 0 }]);
const DWELLERS: Partial<Record<string, { ink: string; shape: Shape; category: number; sensor?: true }>> = {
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
  readonly map = new TileMap({ cellSize: TILE, cells: PLAN.map((row) => Array.from(row, (mark) => TILES[mark] ?? 0)) });
  readonly bounds = this.map.layerInfo(LAYER).bounds;
  private readonly world = new World({ map: this.map });
  private readonly start = { x: 56, y: 56 };
  readonly hero = new Actor(this.world, this.start, { shape: circle(6), category: MINER });
  /** Each with its colour. */
  private readonly dwellers = new Map<Actor, string>();

  constructor() {
    PLAN.forEach((row, y) => {
      Array.from(row).forEach((mark, x) => {
        const kind = DWELLERS[mark];
        if (!kind) return;
        const { ink, ...body } = kind;
        const dweller = new Actor(this.world, scaled({ x: x + 0.5, y: y + 0.5 }, TILE), body);
        if (dweller.category === BAT) dweller.velocity = { x: 1, y: 0.75 };
        this.dwellers.set(dweller, ink);
      });
    });
  }

  get news(): string {
    const left = [...this.dwellers.keys()].filter(({ category }) => category === GEM).length;
    return left > 0 ? `Gems left: ${left}` : "Found every gem";
  }

  step(keys: Keys, options: MoveOptions): void {
    if (keys.action) this.dig();
    this.hero.roam(keys, { ...options, ...PUSHING }, 1.5);
    if (!this.map.tileAt(LAYER, this.hero.at)) this.hero.put(this.start); // Out through an erased wall.
    for (const dweller of this.dwellers.keys()) {
      if (dweller.category === BAT) dweller.move({ response: "bounce" });
      if (dweller.category === SLIME) this.tagAlong(dweller);
    }
    this.world.step();
    for (const { begin, a, b } of this.world.events()) {
      if (!begin || a !== this.hero.body) continue; // The first body added is always `a`.
      const met = [...this.dwellers.keys()].find(({ body }) => body === b);
      if (met?.category === GEM && this.dwellers.delete(met)) this.world.remove(b);
    }
  }

  private dig(): void {
    const wall = this.map.cast(PICK, this.hero.at, scaled(this.hero.facing, 8));
    if (wall?.tile.layer === LAYER && wall.tile.id === EARTH) this.map.setCell(LAYER, wall.tile.cell, 0);
  }

  /** Slimes follow while they can see the miner. */
  private tagAlong(slime: Actor): void {
    const way = minus(this.hero.at, slime.at);
    const far = length(way);
    const follows = far > 28 && far < 120 && !this.map.rayAny(slime.at, way);
    slime.velocity = follows ? scaled(way, 0.6 / far) : ZERO;
    slime.move(PUSHING);
  }

  inkOf({ tile }: MapPiece): string {
    return tile.id === EARTH ? "#6b4729" : "#272d48";
  }

  draw(view: View): void {
    for (const [dweller, ink] of this.dwellers) drawActor(view, dweller, ink);
    drawHero(view, this.hero);
  }

  dispose(): void {
    this.world.dispose();
    this.map.dispose();
  }
}
