// The separating axis test, for display: the candidate axes of two convex shapes, and each shape's
// projection onto them.
import type { Piece, Pose, Shape, Vec } from "abut";

import { across, dot, length, minus, scaled, unit } from "../vec.js";

export interface Placed {
  shape: Shape;
  pose: Pose;
}

export interface Axis {
  direction: Vec;
  projections: { min: number; max: number }[];
  /** How far either shape must move along the axis to be clear. Negative if there is a gap. */
  overlap: number;
}

/** Two axes count as one if the sine of the angle between them is less than this. */
const PARALLEL = 1e-6;

function faceNormals({ vertices }: Piece): Vec[] {
  return vertices.map((at, i) => across(minus(vertices.at(i - 1) ?? at, at)));
}

/** A round corner has no face to give an axis. Its axis is the line between the two nearest
 * vertices. */
function nearestCorners(a: Piece, b: Piece): Vec[] {
  const offsets = a.vertices.flatMap((from) => b.vertices.map((to) => minus(to, from)));
  return offsets.sort((p, q) => length(p) - length(q)).slice(0, 1);
}

/** Adds an axis, pointing whichever way is farther from the axes so far. Its direction decides on
 * which side of the shapes it is drawn. */
function addOnEmptierSide(placed: Vec[], axis: Vec): Vec[] {
  const crowding = (side: Vec): number => Math.max(...placed.map((other) => dot(side, other)));
  const back = scaled(axis, -1);
  return [...placed, crowding(back) < crowding(axis) - PARALLEL ? back : axis];
}

export function findAxes(a: Placed, b: Placed): Axis[] {
  const [pieceA] = a.shape.pieces(a.pose);
  const [pieceB] = b.shape.pieces(b.pose);
  if (!pieceA || !pieceB) return [];
  const isRound = pieceA.radius + pieceB.radius > 0;
  return [...faceNormals(pieceA), ...faceNormals(pieceB), ...(isRound ? nearestCorners(pieceA, pieceB) : [])]
    .filter((axis) => length(axis) > 0)
    .map(unit)
    .filter((axis, i, all) => all.findIndex((other) => Math.abs(dot(across(axis), other)) < PARALLEL) === i)
    .reduce(addOnEmptierSide, [])
    .map((direction) => {
      const onA = a.shape.project(direction, a.pose);
      const onB = b.shape.project(direction, b.pose);
      return { direction, projections: [onA, onB], overlap: Math.min(onA.max - onB.min, onB.max - onA.min) };
    });
}
