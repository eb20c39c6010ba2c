// The axes on which two convex shapes can be told apart, with the shadows that they cast there.
import type { Piece, Pose, Shape, Vec } from "abut";

import { across, dot, length, minus, scaled, unit } from "../vec.js";

export interface Placed {
  shape: Shape;
  pose: Pose;
}

export interface Axis {
  direction: Vec;
  shadows: { min: number; max: number }[];
  /** How far either shape must move along the axis to be clear. Negative if there is a gap. */
  overlap: number;
}

/** Axes closer than this sine would be drawn as one. */
const PARALLEL = 1e-6;

function faceNormals({ vertices }: Piece): Vec[] {
  return vertices.map((at, i) => across(minus(vertices.at(i - 1) ?? at, at)));
}

/** Round corners have no faces. They can only part along the line between the nearest vertices. */
function nearestCorners(a: Piece, b: Piece): Vec[] {
  const ways = a.vertices.flatMap((from) => b.vertices.map((to) => minus(to, from)));
  return ways.sort((p, q) => length(p) - length(q)).slice(0, 1);
}

/** An axis may point either way, which decides on which side of the shapes it is drawn. */
function addOnEmptierSide(placed: Vec[], way: Vec): Vec[] {
  const crowding = (side: Vec): number => Math.max(...placed.map((other) => dot(side, other)));
  const back = scaled(way, -1);
  return [...placed, crowding(back) < crowding(way) - PARALLEL ? back : way];
}

export function findAxes(a: Placed, b: Placed): Axis[] {
  const [pieceA] = a.shape.pieces(a.pose);
  const [pieceB] = b.shape.pieces(b.pose);
  if (!pieceA || !pieceB) return [];
  const isRound = pieceA.radius + pieceB.radius > 0;
  return [...faceNormals(pieceA), ...faceNormals(pieceB), ...(isRound ? nearestCorners(pieceA, pieceB) : [])]
    .filter((way) => length(way) > 0)
    .map(unit)
    .filter((way, i, all) => all.findIndex((other) => Math.abs(dot(across(way), other)) < PARALLEL) === i)
    .reduce(addOnEmptierSide, [])
    .map((direction) => {
      const onA = a.shape.project(direction, a.pose);
      const onB = b.shape.project(direction, b.pose);
      return { direction, shadows: [onA, onB], overlap: Math.min(onA.max - onB.min, onB.max - onA.min) };
    });
}
