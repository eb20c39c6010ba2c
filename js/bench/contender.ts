// What every library is asked to do, and how its answers are compared.

const FIELDS = 5;

/** The contacts of one step. The object is reused, so that recording them allocates nothing. */
export class Contacts {
  count = 0;
  readonly #values = new Float64Array(FIELDS << 16);

  /** Records that bodies `a` and `b` overlap by `depth`, along a normal of either sign. */
  add(a: number, b: number, depth: number, normalX: number, normalY: number): void {
    const at = FIELDS * this.count++;
    this.#values[at] = a;
    this.#values[at + 1] = b;
    this.#values[at + 2] = depth;
    this.#values[at + 3] = normalX;
    this.#values[at + 4] = normalY;
  }

  depthsByPair(): Map<string, number> {
    const depths = new Map<string, number>();
    for (let at = 0; at < FIELDS * this.count; at += FIELDS) {
      const [a, b, depth] = this.#values.subarray(at, at + 3);
      depths.set(a < b ? `${a},${b}` : `${b},${a}`, depth);
    }
    return depths;
  }
}

export interface Contender {
  library: string;
  route: string;
  /** How far the library's depths may be from the true values. */
  slop: number;
  /** Moves every body, then finds and reads every contact. */
  step(positions: Float64Array, found: Contacts): void;
}

/** The pairs whose depths differ by more than `slop`. A pair that is missing has a depth of 0. */
export function differingPairs(
  ours: Map<string, number>,
  theirs: Map<string, number>,
  slop: number,
): string[] {
  return [...new Set([...ours.keys(), ...theirs.keys()])].filter(
    (pair) => !(Math.abs((ours.get(pair) ?? 0) - (theirs.get(pair) ?? 0)) <= slop),
  );
}
