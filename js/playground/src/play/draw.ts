// Draws a stage from its collision geometry alone, so the picture shows exactly what can be hit.
import type { Vec } from "abut";

import { between, clamp, length, minus, plus, scaled } from "../vec.js";
import { INK, addConvex, addLine, shapePath } from "../view.js";
import type { View } from "../view.js";
import type { Actor } from "./actor.js";
import type { Stage } from "./stage.js";

/** The least height of the hero on screen. If the whole map does not fit at that scale, it
 * scrolls. */
const LEAST_HERO_PX = 15;
const MOST_HERO_PX = 48;
const NORMAL_PX = 7;
const PAINT_INK = "#2a6658";
const EVERY_CATEGORY = 0xffffffff;

const heightOf = ({ shape }: Actor): number => shape.bounds().max.y - shape.bounds().min.y;

export function drawActor(view: View, actor: Actor, ink: string): void {
  view.fill(shapePath(actor.shape, actor.at), ink);
}

/** Draws the hero, with the normals of the surfaces that it touches. */
export function drawHero(view: View, hero: Actor): void {
  const { at, moved } = hero;
  const height = heightOf(hero);
  drawActor(view, hero, INK.amber);
  const eye = plus(scaled(hero.facing, 0.15 * height), { x: 0, y: -0.18 * height });
  view.dot(plus(at, eye), INK.grid, 0.1 * height * view.scale);
  for (const surface of [moved?.ground, moved?.ceiling, moved?.leftWall, moved?.rightWall]) {
    if (!surface) continue;
    const from = plus(at, scaled(surface.normal, 0.6 * height));
    view.arrow(from, plus(from, scaled(surface.normal, 20 / view.scale)), INK.red);
  }
}

/** Shows all of the stage if it fits, and else follows the hero. */
export function aimCamera(view: View, { bounds, hero }: Stage): void {
  const height = heightOf(hero);
  const fit = 0.94 * view.scaleToFit(minus(bounds.max, bounds.min));
  const scale = clamp(fit, LEAST_HERO_PX / height, MOST_HERO_PX / height);
  const follow = (axis: keyof Vec): number => {
    const half = view.size[axis] / 2 / scale;
    const [least, most] = [bounds.min[axis] + half, bounds.max[axis] - half];
    return least < most ? clamp(hero.at[axis], least, most) : (least + most) / 2;
  };
  view.begin({ x: follow("x"), y: follow("y") }, scale);
}

/** The part of a map that is in sight, as paths. They are kept until the map or the view changes. */
export class MapPicture {
  faceCount = 0;
  private traced = "";
  private tiles = new Map<string, { path: Path2D; solid: boolean }>();
  private faces = new Path2D();
  private oneWayFaces = new Path2D();
  private normals = new Path2D();

  constructor(private readonly stage: Stage, private readonly paintLayer: number) {}

  private trace(view: View): void {
    const { stage } = this;
    this.tiles = new Map();
    for (const piece of stage.map.pieces(view.bounds, { filter: { sense: EVERY_CATEGORY } })) {
      const ink = piece.tile.layer === this.paintLayer ? PAINT_INK : stage.inkOf(piece);
      const batch = this.tiles.get(ink) ?? { path: new Path2D(), solid: piece.solid };
      addConvex(batch.path, piece);
      this.tiles.set(ink, batch);
    }
    [this.faces, this.oneWayFaces, this.normals] = [new Path2D(), new Path2D(), new Path2D()];
    const faces = stage.map.outline(view.bounds);
    this.faceCount = faces.length;
    for (const { from, to, normal, oneWay } of faces) {
      addLine(oneWay ? this.oneWayFaces : this.faces, from, to);
      if (length(minus(to, from)) * view.scale < NORMAL_PX) continue;
      const middle = between(from, to, 0.5);
      addLine(this.normals, middle, plus(middle, scaled(normal, NORMAL_PX / view.scale)));
    }
  }

  draw(view: View, withNormals: boolean): void {
    const state = JSON.stringify([this.stage.map.revision, view.bounds]);
    if (state !== this.traced) this.trace(view);
    this.traced = state;
    for (const [ink, { path, solid }] of this.tiles) {
      if (solid) view.fill(path, ink);
      else view.stroke(path, ink);
    }
    view.stroke(this.faces, "#a5b4f5", 1.25);
    view.stroke(this.oneWayFaces, INK.amber, 1.5);
    if (withNormals) view.stroke(this.normals, INK.green);
  }
}
