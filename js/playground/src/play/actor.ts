// A body with the state that a game keeps for the mover.
import type { Body, BodyOptions, MoveOptions, MoveResult, Shape, Vec, World } from "abut";

import { ZERO, between, scaled, unit } from "../vec.js";
import type { Keys } from "./pad.js";

export const UP = { x: 0, y: -1 };
/** In pixels and steps, for tiles of 8 pixels. */
export const GRAVITY = 0.125;

export class Actor {
  readonly body: Body;
  readonly shape: Shape;
  readonly category: number;
  velocity = ZERO;
  facing: Vec = { x: 1, y: 0 };
  moved: MoveResult | undefined;

  constructor(private readonly world: World, at: Vec, options: BodyOptions & { shape: Shape }) {
    this.shape = options.shape;
    this.category = options.category ?? 1;
    this.body = world.add({ ...options, pose: at });
  }

  /** The position comes from the world, since another body may have pushed this one. */
  get at(): Vec {
    const { x, y } = this.world.pose(this.body);
    return { x, y };
  }

  get onGround(): boolean {
    return this.moved?.onGround ?? false;
  }

  teleport(at: Vec): void {
    this.world.teleport(this.body, at);
    this.velocity = ZERO;
    this.moved = undefined;
  }

  /** Moves by `velocity`. With `pixel`, the fraction that is left is carried to the next move. */
  move(options: MoveOptions): MoveResult {
    const carried = options.pixel && this.moved ? { remainder: this.moved.remainder } : {};
    this.moved = this.world.moveBody(this.body, this.velocity, { ...options, ...carried });
    this.velocity = this.moved.deflected;
    return this.moved;
  }

  /** Runs, jumps and falls for one step, as in a platformer. `pace` scales all speeds. */
  moveSideView(keys: Keys, options: MoveOptions, pace = 1, jumpSpeed = 2): void {
    const jumps = keys.action && this.onGround;
    this.velocity = { x: keys.x * pace, y: jumps ? -jumpSpeed * pace : this.velocity.y + GRAVITY * pace };
    if (keys.x !== 0) this.facing = { x: keys.x, y: 0 };
    this.move(options);
  }

  /** Moves for one step as in a top-down game, easing towards the direction of the keys. */
  moveTopDown(keys: Keys, options: MoveOptions, speed: number): void {
    const direction = unit(keys);
    if (keys.x !== 0 || keys.y !== 0) this.facing = direction;
    this.velocity = between(this.velocity, scaled(direction, speed), 0.25);
    this.move(options);
  }
}
