// Shape, and the functions that build one.
import { applyPose } from "./base.js";
import { bytes, core } from "./core.js";
import { AbutError, checkResult, error, throwError } from "./errors.js";
import * as layout from "./generated/layout.js";
import {
  readBounds,
  readDisc,
  readInterval,
  readPiece,
  writeShapeDesc,
} from "./generated/structs.js";
import * as s from "./scratch.js";
import type { Bounds, Pose, Vec } from "./types.js";
import * as v from "./values.js";

export interface ShapeOptions {
  /** Grows the shape by this much all round. */
  radius?: number;
  /** Lets the edges of a polygon or an outline cross, and fills it by the even-odd rule. */
  evenOdd?: boolean;
}

/** A convex polygon, segment or point, grown by a radius. */
export interface Piece {
  /** The vertices, clockwise on screen. One vertex is a point, and two are a segment. */
  vertices: Vec[];
  radius: number;
  /** The index of the compound's part, mesh's triangle or chain's segment that the piece is
   * from. */
  part: number;
}

const origin: Pose = { x: 0, y: 0 };
const size = layout.shape.sizeOf;

// A shape's C struct is kept on JavaScript's heap. Only a large shape also refers to memory in the
// wasm module, which is released when the Shape is collected.
const finalizers = new FinalizationRegistry<Uint8Array>((struct) =>
  s.call(() => {
    const at = s.reserve(size);
    bytes.set(struct, at);
    core.abut_shape_release(at);
  }),
);

/** A shape, from one of the builders such as box(). It never changes, and needs no clean-up. */
export class Shape {
  readonly #struct: Uint8Array;

  private constructor(struct: Uint8Array) {
    if (!(struct instanceof Uint8Array))
      throw new TypeError("shapes come from builders, such as box()");
    this.#struct = struct;
  }

  /** @internal Takes over the C shape at an address. */
  static adopt(at: number, mayShare: boolean): Shape {
    const shape = new Shape(bytes.slice(at, at + size));
    if (mayShare) finalizers.register(shape, shape.#struct);
    return shape;
  }

  /** @internal */
  static write(at: number, shape: unknown, name: string): void {
    bytes.set((shape instanceof Shape ? shape : v.wrong(name, "a Shape", shape)).#struct, at);
  }

  /** The tightest bounds. */
  bounds(pose: Pose = origin): Bounds {
    return this.#measure(pose, undefined, readBounds, core.abut_shape_bounds);
  }

  /** The area that the shape covers. Where parts overlap, the area counts once. */
  area(): number {
    const area = s.call(() => core.abut_shape_area(shapeAt(this)));
    return Number.isNaN(area) ? tooTangled() : area;
  }

  /** The centre of the shape's area. For a shape with no area, the centre of its length or of its
   * points. */
  center(pose: Pose = origin): Vec {
    return this.#measure(pose, undefined, v.getVec, core.abut_shape_center);
  }

  /** The smallest circle that holds the shape. */
  boundingCircle(pose: Pose = origin): { center: Vec; radius: number } {
    return this.#measure(pose, undefined, readDisc, core.abut_shape_bounding_circle);
  }

  /** The point that lies farthest along `direction`. */
  support(direction: Vec, pose: Pose = origin): Vec {
    return this.#measure(
      pose,
      v.asOptions(direction, "direction"),
      v.getVec,
      core.abut_shape_support,
    );
  }

  /** The range of the dot product of `axis` with the shape's points. */
  project(axis: Vec, pose: Pose = origin): { min: number; max: number } {
    return this.#measure(pose, v.asOptions(axis, "axis"), readInterval, core.abut_shape_project);
  }

  /** Whether a point is inside the shape or on its boundary. */
  contains(point: Vec, pose: Pose = origin): boolean {
    return s.call(() =>
      s.verdict((result) =>
        core.abut_contains(result, shapeAt(this), s.pose(pose), s.vec(point, "point")),
      ),
    );
  }

  /** The shape's convex pieces, for drawing. A convex shape has one. */
  pieces(pose?: Pose): Piece[] {
    return s.call(() => {
      const [shape, piece] = [shapeAt(this), s.reserve(layout.piece.sizeOf)];
      if (pose !== undefined) this.contains(origin, pose); // Throws for a bad pose.
      return Array.from({ length: core.abut_shape_piece_count(shape) }, (_, index) => {
        core.abut_shape_piece(piece, shape, index);
        const read = readPiece(piece);
        if (pose !== undefined)
          read.vertices = read.vertices.map((vertex) => applyPose(pose, vertex));
        if (pose?.mirror) read.vertices.reverse();
        return read;
      });
    });
  }

  /** A copy with a pose built in. */
  copy(pose: Pose = origin, options?: ShapeOptions): Shape {
    return buildWithOptions(options, (result, desc) =>
      core.abut_shape_copy(result, shapeAt(this), s.pose(pose), desc, error),
    );
  }

  /** A copy, scaled about its origin and then grown by `radius`. A factor below zero mirrors it.
   * Under an uneven scale round parts stay round: a circle becomes a capsule, not an ellipse. */
  scaled(scale: Vec, options?: ShapeOptions): Shape {
    return buildWithOptions(options, (result, desc) =>
      core.abut_shape_scaled(result, shapeAt(this), s.vec(scale, "scale"), desc, error),
    );
  }

  // The C functions answer bad input with NaN and no status. So after a NaN, contains() is called
  // with the same input, to throw the error that names the cause.
  #measure<T>(
    pose: Pose,
    direction: object | undefined,
    read: (at: number) => T,
    measure: (result: number, shape: number, pose: number, direction: number) => void,
  ): T {
    return s.call(() => {
      const along = (direction ?? origin) as Vec;
      const result = s.reserve(layout.bounds.sizeOf);
      measure(result, shapeAt(this), s.pose(pose), s.vec(along, "direction"));
      if (!Number.isNaN(v.getNumber(result))) return read(result);
      this.contains(along, pose);
      if (direction) throw new AbutError("BAD_ARGUMENT", "the direction has no length");
      return tooTangled();
    });
  }
}

function tooTangled(): never {
  throw new AbutError("OVER_LIMIT", "too many of the shape's pieces may overlap to measure it");
}

/** @internal Copies a shape into scratch memory, and returns its address. */
export function shapeAt(shape: Shape, name = "shape"): number {
  const at = s.reserve(size);
  Shape.write(at, shape, name);
  return at;
}

/** @internal */
export const shapesAt = (shapes: readonly Shape[], name: string) =>
  s.array(shapes, name, size, Shape.write);

/** @internal Makes a Shape from a C shape that belongs to a world or a level, by taking a reference
 * to it. */
export function retained(at: number): Shape {
  return s.call(() => {
    const result = s.reserve(size);
    core.abut_shape_retain(result, at);
    return Shape.adopt(result, true);
  });
}

/** Runs a C builder whose shapes own no memory. */
function buildSimple(build: (result: number) => void): Shape {
  return s.call(() => {
    const result = s.reserve(size);
    build(result);
    checkResult(result);
    return Shape.adopt(result, false);
  });
}

/** Runs a C builder that takes options, and whose shapes may own memory. */
function buildWithOptions(
  options: ShapeOptions | undefined,
  build: (result: number, desc: number) => void,
): Shape {
  return s.call(() => {
    const result = s.reserve(size);
    build(result, s.options(layout.shapeDesc, writeShapeDesc, options));
    if (v.getBits(result + layout.shape.status) !== 0) throwError();
    return Shape.adopt(result, true);
  });
}

const sides = (width: number, height: number) =>
  [v.asNumber(width, "width"), v.asNumber(height, "height")] as const;

/** A point at the origin. */
export function point(): Shape {
  return buildSimple(core.abut_point);
}

/** A circle centred on the origin. */
export function circle(radius: number): Shape {
  return buildSimple((result) => core.abut_circle(result, v.asNumber(radius, "radius")));
}

/** A box centred on the origin. */
export function box(width: number, height: number): Shape {
  return buildSimple((result) => core.abut_box(result, ...sides(width, height)));
}

/** A box given by its top-left corner. */
export function rect(left: number, top: number, width: number, height: number): Shape {
  return buildSimple((result) =>
    core.abut_rect(
      result,
      v.asNumber(left, "left"),
      v.asNumber(top, "top"),
      ...sides(width, height),
    ),
  );
}

/** A box centred on the origin, of this outer size, whose corners are rounded off. */
export function roundedBox(width: number, height: number, radius: number): Shape {
  return buildSimple((result) =>
    core.abut_rounded_box(result, ...sides(width, height), v.asNumber(radius, "radius")),
  );
}

/** The capsule that fills a box centred on the origin: upright if the box is tall, else lying. */
export function pill(width: number, height: number): Shape {
  return buildSimple((result) => core.abut_pill(result, ...sides(width, height)));
}

/** The line from `a` to `b`. */
export function segment(a: Vec, b: Vec): Shape {
  return buildSimple((result) => core.abut_segment(result, s.vec(a, "a"), s.vec(b, "b")));
}

/** Everything within `radius` of the line from `a` to `b`. */
export function capsule(a: Vec, b: Vec, radius: number): Shape {
  return buildSimple((result) =>
    core.abut_capsule(result, s.vec(a, "a"), s.vec(b, "b"), v.asNumber(radius, "radius")),
  );
}

function fromPoints(
  build: typeof core.abut_hull,
  points: readonly Vec[],
  options?: ShapeOptions,
): Shape {
  return buildWithOptions(options, (result, desc) =>
    build(result, s.vecs(points, "points"), points.length, desc, error),
  );
}

/** The convex hull of loose points. */
export function hull(points: readonly Vec[], options?: ShapeOptions): Shape {
  return fromPoints(core.abut_hull, points, options);
}

/** The area inside an outline, convex or not, in either winding. It may cross itself only with
 * `evenOdd`. */
export function polygon(points: readonly Vec[], options?: ShapeOptions): Shape {
  return fromPoints(core.abut_polygon, points, options);
}

/** An open line through the points, for terrain. It has no inside. */
export function chain(points: readonly Vec[], options?: ShapeOptions): Shape {
  return fromPoints(core.abut_chain, points, options);
}

/** The area inside the first ring and outside the others, which are its holes. */
export function outline(rings: readonly (readonly Vec[])[], options?: ShapeOptions): Shape {
  return buildWithOptions(options, (result, desc) => {
    const sizes = s.array(rings, "rings", 4, (at, ring, name) =>
      v.setWord(at, v.asList(ring, name).length),
    );
    core.abut_outline(result, s.vecs(rings.flat(), "a ring"), sizes, rings.length, desc, error);
  });
}

/** Triangles as one solid. Each three indices make one, and results name it as the part. */
export function mesh(
  vertices: readonly Vec[],
  indices: ArrayLike<number>,
  options?: ShapeOptions,
): Shape {
  return buildWithOptions(options, (result, desc) => {
    const [points, corners] = [
      s.vecs(vertices, "vertices"),
      s.array(indices, "indices", 4, v.setSize),
    ];
    core.abut_mesh(result, points, vertices.length, corners, indices.length, desc, error);
  });
}

/** Several shapes as one, each under its pose. Results name the part by its index. */
export function compound(
  parts: readonly Shape[],
  poses?: readonly Pose[],
  options?: ShapeOptions,
): Shape {
  return buildWithOptions(options, (result, desc) => {
    const shapes = shapesAt(parts, "parts");
    const placed = poses === undefined ? 0 : s.array(poses, "poses", layout.pose.sizeOf, v.setPose);
    if (poses && poses.length !== parts.length) {
      throw new TypeError(`there are ${parts.length} parts, but ${poses.length} poses`);
    }
    core.abut_compound(result, shapes, placed, parts.length, desc, error);
  });
}

/** @internal Two posed shapes as the arguments of a C function. */
export const pairAt = (a: Shape, poseA: Pose, b: Shape, poseB: Pose) =>
  [shapeAt(a, "a"), s.pose(poseA, "poseA"), shapeAt(b, "b"), s.pose(poseB, "poseB")] as const;

/** Every point of `a` added to every point of `b`, as they stand under their poses. */
export function minkowskiSum(
  a: Shape,
  poseA: Pose,
  b: Shape,
  poseB: Pose,
  options?: ShapeOptions,
): Shape {
  return buildWithOptions(options, (result, desc) =>
    core.abut_minkowski_sum(result, ...pairAt(a, poseA, b, poseB), desc, error),
  );
}

/** Every point of `a` minus every point of `b`. Convex shapes overlap when this holds the origin. */
export function minkowskiDifference(
  a: Shape,
  poseA: Pose,
  b: Shape,
  poseB: Pose,
  options?: ShapeOptions,
): Shape {
  return buildWithOptions(options, (result, desc) =>
    core.abut_minkowski_difference(result, ...pairAt(a, poseA, b, poseB), desc, error),
  );
}
