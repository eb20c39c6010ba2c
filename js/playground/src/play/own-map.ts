// A visitor's baked map, with a hero sized to its tiles.
import { Level, World, box } from "abut";
import type { Bounds, MapPiece, MoveOptions, Shape, TileMap, Vec } from "abut";

import { counted } from "../page.js";
import { between, plus } from "../vec.js";
import type { View } from "../view.js";
import { Actor } from "./actor.js";
import { drawHero } from "./draw.js";
import type { Keys } from "./pad.js";
import type { Stage } from "./stage.js";

const START_NAMES = /spawn|start|player|hero/i;
/** How many columns and rows are searched for a place to stand. */
const MOST_SEARCHED = 100;
/** The tile size to assume for a level with no grid. */
const DEFAULT_TILE = 16;
const JUMP_SPEED = 2.6;

export class OwnMap implements Stage {
  readonly about: string;
  readonly action = "Jump";
  readonly settings = { gravity: "optional", step: 2, snap: 2, nudge: 2, pixel: false } as const;
  readonly tileLayers: number[];
  readonly map: TileMap;
  readonly bounds: Bounds;
  readonly hero: Actor;
  readonly news: string;
  private readonly level: Level;
  private readonly world: World;
  private readonly tile: number;
  private readonly start: Vec;

  constructor(readonly name: string, baked: ArrayBuffer) {
    const level = (this.level = new Level(baked));
    ({ map: this.map, bounds: this.bounds } = level);
    this.tileLayers = level.layers.filter(({ kind, layer }) => kind !== "objects" && layer !== 0).map(({ layer }) => layer);
    this.tile = Math.min(level.tileSize.x, level.tileSize.y) || DEFAULT_TILE;
    this.about = `Layers: ${counted(level.layers.length)}. Objects: ${counted(level.objects.length)}. Turn gravity off for a map that is seen from above.`;
    this.news = level.warnings[0] ?? "Opened";
    const shape = box(0.625 * this.tile, 0.875 * this.tile);
    this.start = this.findStart(shape);
    this.world = new World({ map: this.map });
    this.hero = new Actor(this.world, this.start, { shape });
  }

  /** Returns the centre of an object that is named like a spawn point, or else the first free cell
   * with a floor under it, or else a point above the map. */
  private findStart(shape: Shape): Vec {
    const { tile, bounds, map } = this;
    const mark = this.level.objects.find(({ name, className }) => START_NAMES.test(`${name} ${className}`));
    if (mark) return between(mark.bounds.min, mark.bounds.max, 0.5);
    for (let column = 0; column < MOST_SEARCHED; column++) {
      for (let row = 0; row < MOST_SEARCHED; row++) {
        const at = plus(bounds.min, { x: (column + 0.5) * tile, y: (row + 0.5) * tile });
        if (!map.overlap(shape, at) && map.cast(shape, at, { x: 0, y: tile })) return at;
      }
    }
    return { x: (bounds.min.x + bounds.max.x) / 2, y: bounds.min.y - tile / 2 };
  }

  step(keys: Keys, options: MoveOptions): void {
    const pace = this.tile / 8;
    if (options.up) this.hero.moveSideView(keys, { ...options, drop: keys.y > 0 ? "underfoot" : "none" }, pace, JUMP_SPEED);
    else this.hero.moveTopDown(keys, options, pace);
    if (this.hero.at.y > this.bounds.max.y + 4 * this.tile) this.hero.teleport(this.start);
  }

  inkOf({ solid }: MapPiece): string {
    return solid ? "#2c3558" : "#232b44";
  }

  draw(view: View): void {
    drawHero(view, this.hero);
  }

  dispose(): void {
    this.world.dispose();
    this.level.dispose();
  }
}
