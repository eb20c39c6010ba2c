// The crowd of the C benchmark's `pairs_10k` (bench/scene.c), from the same seed.
import { turn, type Vec } from "abut";

const COVERAGE = 0.2;
const SIZES_A_STEP = 0.1;

export interface CrowdBody {
  /** The diameter of the smallest circle about the body's origin that holds it. */
  size: number;
  /** Empty for a circle. */
  corners: Vec[];
  angle: number;
}

export interface Crowd {
  members: CrowdBody[];
  /** The x and y of every body at the start. `steps` has them after each step. */
  start: Float64Array;
  steps: Float64Array[];
}

/** SplitMix64, as in common/random.h. */
class Random {
  #state = 1n;

  #bits(): bigint {
    this.#state = BigInt.asUintN(64, this.#state + 0x9e3779b97f4a7c15n);
    let bits = this.#state;
    bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
    bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
    return bits ^ (bits >> 31n);
  }

  int(low: number, high: number): number {
    return low + Number(this.#bits() % BigInt(high - low + 1));
  }

  between(low: number, high: number): number {
    return low + (high - low) * (Number(this.#bits() >> 11n) / 2 ** 53);
  }
}

function polar(angle: number, length: number): Vec {
  const { x, y } = turn(angle);
  return { x: x * length, y: y * length };
}

function randomBody(random: Random): CrowdBody {
  const isCircle = random.int(0, 1) === 1;
  const size = random.between(1, 2);
  if (isCircle) return { size, corners: [], angle: 0 };
  const length = random.int(3, 8);
  const corners = Array.from({ length }, (_, i) =>
    polar((2 * Math.PI * (i + random.between(-0.3, 0.3))) / length, size / 2),
  );
  return { size, corners, angle: random.between(-Math.PI, Math.PI) };
}

function areaOf({ size, corners }: CrowdBody): number {
  if (corners.length === 0) return (Math.PI * size * size) / 4;
  const twice = corners.reduce((sum, from, i) => {
    const to = corners[(i + 1) % corners.length];
    return sum + (from.x * to.y - from.y * to.x);
  }, 0);
  return twice / 2;
}

export function makeCrowd(bodyCount: number, stepCount: number): Crowd {
  const random = new Random();
  const velocities = new Float64Array(2 * bodyCount);
  const members = Array.from({ length: bodyCount }, (_, i) => {
    const member = randomBody(random);
    const { x, y } = polar(random.between(-Math.PI, Math.PI), SIZES_A_STEP * member.size);
    velocities.set([x, y], 2 * i);
    return member;
  });
  const side = Math.sqrt(members.reduce((sum, member) => sum + areaOf(member), 0) / COVERAGE);
  const start = velocities.map(() => random.between(0, side));

  let last = start;
  const steps = Array.from({ length: stepCount }, () => {
    last = last.map((at, i) => {
      if (at + velocities[i] < 0 || at + velocities[i] > side) velocities[i] = -velocities[i];
      return at + velocities[i];
    });
    return last;
  });
  return { members, start, steps };
}
