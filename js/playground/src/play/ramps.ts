// The ramp stage: climb to the top while barrels roll down it. It is a port of examples/ramps.c.
import { Level, World, box, circle, turn } from "abut";
import type { Bounds, MapPiece, MoveOptions, TileMap, Vec } from "abut";

import { ZERO, plus, scaled } from "../vec.js";
import { INK } from "../view.js";
import type { View } from "../view.js";
import { Actor, GRAVITY, UP } from "./actor.js";
import { drawActor, drawHero } from "./draw.js";
import type { Keys } from "./pad.js";
import type { Stage } from "./stage.js";

const [LADDER, HERO, BARREL, PRIZE] = [2, 4, 8, 16];
const [LADDER_LAYER, GIRDER_LAYER, LADDER_TILE] = [1, 2, 24];
const LADDER_REACH = 4;
const MOST_BARRELS = 12;
const STEPS_PER_BARREL = 150;
const ROLL_SPEED = 1.25;
const ROLLING: MoveOptions = { ignore: HERO, up: UP, step: 2, snap: 2, pixel: 1 };

export class Ramps implements Stage {
  readonly name = "The ramp stage";
  readonly about = "The girders rise a pixel at a time. Set step to 0, and each pixel is a wall.";
  readonly action = "Jump";
  readonly settings = { gravity: "always", step: 2, snap: 2, nudge: 0, pixel: true } as const;
  readonly tileLayers = [GIRDER_LAYER, LADDER_LAYER];
  readonly map: TileMap;
  readonly bounds: Bounds;
  readonly hero: Actor;
  news = "Climb to the top";
  private readonly level: Level;
  private readonly world: World;
  private readonly prize: Actor;
  private readonly barrels = new Set<Actor>();
  private climbing = false;
  private won = false;
  private clock = 0;

  constructor(baked: ArrayBuffer) {
    this.level = new Level(baked);
    ({ map: this.map, bounds: this.bounds } = this.level);
    this.map.defineTiles(LADDER_LAYER, LADDER_TILE, { passable: true, category: LADDER });
    this.world = new World({ map: this.map });
    this.hero = new Actor(this.world, this.place("start"), { shape: box(8, 14), category: HERO });
    this.prize = new Actor(this.world, this.place("prize"), { shape: circle(5), category: PRIZE, sensor: true });
  }

  /** Returns the position of one of the level's point objects. */
  private place(name: string): Vec {
    const found = this.level.objects.find((object) => object.name === name);
    if (!found) throw new Error(`the ramp stage has no object "${name}"`);
    return found.position;
  }

  step(keys: Keys, options: MoveOptions): void {
    if (!this.climbing && this.hero.onGround && keys.y !== 0) this.takeLadder(keys);
    if (this.climbing) this.climb(keys);
    else this.hero.moveSideView(keys, options);
    this.rollBarrels();
    this.world.step();
    for (const { begin, a, b } of this.world.events()) {
      if (!begin || a !== this.hero.body) continue; // The first body added is always `a`.
      this.won ||= b === this.prize.body;
      if (b === this.prize.body) this.news = "Reached the top";
      else this.startOver("Hit by a barrel");
    }
    if (this.hero.at.y > this.bounds.max.y) this.startOver("Fell off the stage");
    this.clock++;
  }

  private startOver(why: string): void {
    this.hero.teleport(this.place("start"));
    this.climbing = false;
    this.news = why;
  }

  private takeLadder(keys: Keys): void {
    const ladder = this.world.probeLadder(this.hero.body, LADDER, ROLLING);
    if (!ladder || ladder.distance > LADDER_REACH) return;
    const leadsUp = ladder.height > this.level.tileSize.y;
    if (leadsUp !== keys.y < 0) return;
    this.hero.velocity = { x: ladder.position.x - this.hero.at.x, y: 0 };
    this.hero.moved = undefined;
    this.hero.move(ROLLING);
    this.climbing = true;
  }

  private climb(keys: Keys): void {
    this.hero.velocity = { x: 0, y: keys.y };
    if (this.hero.move({ ...ROLLING, drop: keys.y > 0 ? "underfoot" : "none" }).onGround) {
      this.climbing = false;
      this.hero.velocity = ZERO;
      this.news = keys.y < 0 ? "Climbed up" : "Climbed down";
    }
  }

  private rollBarrels(): void {
    if (this.clock % STEPS_PER_BARREL === 0 && this.barrels.size < MOST_BARRELS && !this.won) {
      const barrel = new Actor(this.world, this.place("chute"), { shape: circle(4), category: BARREL, sensor: true });
      barrel.facing = { x: -1, y: 0 };
      this.barrels.add(barrel);
    }
    const drum = this.place("drum");
    for (const barrel of this.barrels) {
      barrel.velocity = { x: barrel.facing.x * ROLL_SPEED, y: barrel.velocity.y + GRAVITY };
      const { onLeftWall, onRightWall, position } = barrel.move(ROLLING);
      if (barrel.facing.x < 0 ? onLeftWall : onRightWall) barrel.facing = scaled(barrel.facing, -1);
      if ((position.x <= drum.x && position.y >= drum.y) || position.y > this.bounds.max.y) {
        this.world.remove(barrel.body);
        this.barrels.delete(barrel);
      }
    }
  }

  inkOf({ tile }: MapPiece): string {
    return tile.category === LADDER ? "#3aa8c4" : "#3d3470";
  }

  draw(view: View): void {
    for (const barrel of this.barrels) {
      drawActor(view, barrel, "#e8893c");
      view.dot(plus(barrel.at, scaled(turn(barrel.at.x / 4), 2)), "#6b3a14", view.scale);
    }
    drawActor(view, this.prize, this.won ? INK.green : "#ffe14d");
    drawHero(view, this.hero);
  }

  dispose(): void {
    this.world.dispose();
    this.level.dispose();
  }
}
