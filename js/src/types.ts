// The plain values that all parts share. x runs right and y down; angles are radians.

/** A point or a displacement. Any object with x and y will do. */
export interface Vec {
  x: number;
  y: number;
}

/** An axis-aligned rectangle, from its top-left corner to its bottom-right. */
export interface Bounds {
  min: Vec;
  max: Vec;
}

/** Where a shape stands. It is mirrored first, then turned about its origin, then moved. */
export interface Pose extends Vec {
  /** In radians, from +x towards +y. */
  angle?: number;
  /** The cosine and sine of the angle, in place of `angle`. Zero is no turn. */
  turn?: Vec;
  /** Flips the shape left to right. */
  mirror?: boolean;
}

export type Side = "top" | "bottom" | "left" | "right";

/** The handle of a body in a world, which also holds after a restore. Never 0. A removed body's
 * handle stays invalid, even when its slot is reused. */
export type Body = number;

/** A block of cells. */
export interface CellRange {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What a query leaves out or takes in, by category bits. By default it sees all that is solid. */
export interface Filter {
  /** Leaves out whatever has one of these bits. */
  ignore?: number;
  /** Takes in sensors and passable tiles that have one of these bits. */
  sense?: number;
}

/** Which tile a query met. */
export interface TileRef {
  layer: number;
  cell: Vec;
  /** The tile's id, without flags. 0 beyond a layer's solid edge. */
  id: number;
  category: number;
  /** The index in the tile's `shapes`. */
  part: number;
  user: number;
}

/** The hitbox or tile that a query met. */
export interface Found {
  /** 0 for a tile. */
  body: Body;
  /** The user value of the body or the tile. */
  user: number;
  category: number;
  part: number;
  hitbox: number;
  /** What was met is a sensor, or a tile that is not solid. */
  sensor: boolean;
  /** Null for a body. */
  tile: TileRef | null;
}
