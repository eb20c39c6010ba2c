// The hero's movement: all that Arcade Physics would have done, and ladders too.
import { box, type Body, type MoveOptions, type Vec, type World } from "abut";

export const LADDER = 2;
export const HERO_SIZE = { x: 8, y: 14 };
const GRAVITY = 0.125;
const JUMP_SPEED = 2;

// The girders rise a pixel at a time, which `step` and `snap` turn into a smooth walk.
const WALKING: MoveOptions = { up: { x: 0, y: -1 }, step: 2, snap: 2, pixel: 1 };

export class Hero {
  readonly #world: World;
  readonly #body: Body;
  #moved;
  #climbing = false;

  constructor(world: World, at: Vec) {
    this.#world = world;
    this.#body = world.add({ shape: box(HERO_SIZE.x, HERO_SIZE.y), pose: at });
    this.#moved = world.moveBody(this.#body, { x: 0, y: 0 }, WALKING);
  }

  get position(): Vec {
    return this.#moved.position;
  }

  /** Plays one sixtieth of a second. The x and y of `stick` are each -1, 0 or 1. */
  step(stick: Vec, jump: boolean): void {
    const { onGround, deflected } = this.#moved;
    if (onGround && stick.y !== 0) this.#takeLadder(stick.y < 0);
    if (this.#climbing) {
      this.#move({ x: 0, y: stick.y }, stick.y > 0 ? "underfoot" : "none");
      this.#climbing = !this.#moved.onGround;
    } else {
      const fall = onGround ? 0 : deflected.y;
      this.#move({ x: stick.x, y: onGround && jump ? -JUMP_SPEED : fall + GRAVITY });
    }
  }

  #move(delta: Vec, drop: MoveOptions["drop"] = "none"): void {
    const { remainder } = this.#moved;
    this.#moved = this.#world.moveBody(this.#body, delta, { ...WALKING, remainder, drop });
  }

  #takeLadder(upwards: boolean): void {
    const ladder = this.#world.probeLadder(this.#body, LADDER, WALKING);
    if (!ladder || ladder.distance > HERO_SIZE.x / 2) return;
    const leadsUp = ladder.height > HERO_SIZE.y;
    if (leadsUp === upwards) {
      this.#move({ x: ladder.position.x - this.position.x, y: 0 });
      this.#climbing = true;
    }
  }
}
