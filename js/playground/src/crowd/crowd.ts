// Circles and boxes that drift about a field, at the same density whatever their number.
import { World, box, circle } from "abut";
import type { Vec, WorldOptions } from "abut";

export type Broad = NonNullable<WorldOptions["broad"]>;

export const RADIUS = 4;
const AREA_EACH = 700;
const TOP_SPEED = 1;
const ROUND = circle(RADIUS);
const SQUARE = box(2 * RADIUS, 2 * RADIUS);

export const isRound = (index: number): boolean => index % 2 === 0;

export class Crowd {
  readonly field: Vec;
  /** Pairs of x and y. */
  readonly positions: Float64Array;
  /** 1 for each body that has a contact, and 0 for the others. */
  readonly hasContact: Uint8Array;
  contactCount = 0;
  private readonly velocities: Float64Array;
  private readonly bodies: Float64Array;
  private world: World;

  constructor(readonly count: number, aspect: number, broad: Broad) {
    const height = Math.sqrt((count * AREA_EACH) / aspect);
    this.field = { x: height * aspect, y: height };
    this.positions = new Float64Array(2 * count).map((_, i) => Math.random() * this.span(i));
    this.velocities = this.positions.map(() => (2 * Math.random() - 1) * TOP_SPEED);
    this.hasContact = new Uint8Array(count);
    this.bodies = new Float64Array(count);
    this.world = this.populate(broad);
    this.collide();
  }

  private span(index: number): number {
    return index % 2 === 0 ? this.field.x : this.field.y;
  }

  private populate(broad: Broad): World {
    const world = new World({ broad });
    for (let i = 0; i < this.count; i++) this.bodies[i] = world.add({ shape: isRound(i) ? ROUND : SQUARE, user: i });
    return world;
  }

  /** Puts the same bodies, where they are, into a world with another broad phase. */
  rebuild(broad: Broad): void {
    this.world.dispose();
    this.world = this.populate(broad);
    this.collide();
  }

  drift(): void {
    this.velocities.forEach((velocity, i) => {
      const next = (this.positions[i] ?? 0) + velocity;
      if (next < 0 || next > this.span(i)) this.velocities[i] = -velocity;
      else this.positions[i] = next;
    });
  }

  /** Finds the contacts, and returns how many milliseconds Abut took. */
  collide(): number {
    const start = performance.now();
    this.world.setPositions(this.bodies, this.positions);
    this.world.step();
    const ms = performance.now() - start;

    const { count, userA, userB } = this.world.contactArrays();
    this.contactCount = count;
    this.hasContact.fill(0);
    for (const users of [userA, userB]) for (const index of users.subarray(0, count)) this.hasContact[index] = 1;
    return ms;
  }

  dispose(): void {
    this.world.dispose();
  }
}
