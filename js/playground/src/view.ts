// A canvas that is drawn on in world coordinates. Line widths and marks are in CSS pixels.
import type { Bounds, Pose, Shape, Vec } from "abut";

import { element } from "./page.js";
import { ZERO, across, minus, plus, scaled, unit } from "./vec.js";

export const INK = {
  blue: "#5cc8ff",
  amber: "#ffc45c",
  red: "#ff5468",
  green: "#5fe3a1",
  violet: "#b49aff",
  white: "#e8ecf6",
  quiet: "#9aa5bf",
  edge: "#2b344d",
  grid: "#181e31",
};

/** A convex polygon, segment or point, grown by a radius. The vertices run clockwise on screen. */
export interface Convex {
  readonly vertices: readonly Vec[];
  readonly radius: number;
}

export class View {
  readonly canvas: HTMLCanvasElement;
  readonly pen: CanvasRenderingContext2D;
  /** CSS pixels for each world unit. */
  scale = 1;
  private center = ZERO;

  constructor(id: string) {
    this.canvas = element(id, HTMLCanvasElement);
    const pen = this.canvas.getContext("2d");
    if (!pen) throw new Error("this browser cannot draw on a canvas");
    this.pen = pen;
  }

  get size(): Vec {
    return { x: this.canvas.clientWidth, y: this.canvas.clientHeight };
  }

  /** The part of the world that is in sight. */
  get bounds(): Bounds {
    const half = scaled(this.size, 0.5 / this.scale);
    return { min: minus(this.center, half), max: plus(this.center, half) };
  }

  /** The largest scale that shows all of something of this size. */
  scaleToFit(size: Vec): number {
    return Math.min(this.size.x / size.x, this.size.y / size.y);
  }

  /** Clears the canvas, and sets its transform to show the world about `center` at `scale`. */
  begin(center: Vec, scale: number): void {
    const { canvas, pen } = this;
    const width = Math.round(this.size.x * devicePixelRatio);
    const height = Math.round(this.size.y * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.center = center;
    this.scale = scale;
    const zoom = scale * devicePixelRatio;
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.setTransform(zoom, 0, 0, zoom, width / 2 - center.x * zoom, height / 2 - center.y * zoom);
    pen.lineJoin = "round";
  }

  toWorld(event: MouseEvent): Vec {
    const box = this.canvas.getBoundingClientRect();
    return plus(this.bounds.min, scaled({ x: event.clientX - box.left, y: event.clientY - box.top }, 1 / this.scale));
  }

  /** Calls `grab` at each press, and the function that it returns as the pointer is dragged. */
  onDrag(grab: (at: Vec) => ((to: Vec) => void) | undefined): void {
    const drags = new Map<number, ((to: Vec) => void) | undefined>();
    this.canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.canvas.setPointerCapture(event.pointerId);
      drags.set(event.pointerId, grab(this.toWorld(event)));
    });
    this.canvas.addEventListener("pointermove", (event) => drags.get(event.pointerId)?.(this.toWorld(event)));
    this.canvas.addEventListener("lostpointercapture", (event) => drags.delete(event.pointerId));
  }

  fill(path: Path2D, color: string, opacity = 1): void {
    this.pen.globalAlpha = opacity;
    this.pen.fillStyle = color;
    this.pen.fill(path);
    this.pen.globalAlpha = 1;
  }

  stroke(path: Path2D, color: string, width = 1, dashed = false): void {
    this.pen.strokeStyle = color;
    this.pen.lineWidth = width / this.scale;
    this.pen.setLineDash(dashed ? [4 / this.scale, 4 / this.scale] : []);
    this.pen.stroke(path);
  }

  /** Draws an outline with a tinted inside. */
  figure(path: Path2D, color: string): void {
    this.fill(path, color, 0.22);
    this.stroke(path, color, 2);
  }

  line(from: Vec, to: Vec, color: string, width = 1, dashed = false): void {
    this.stroke(addLine(new Path2D(), from, to), color, width, dashed);
  }

  dot(at: Vec, color: string, radius = 3.5): void {
    this.fill(outline({ vertices: [at], radius: radius / this.scale }), color);
  }

  arrow(from: Vec, to: Vec, color: string): void {
    const along = scaled(unit(minus(to, from)), 9 / this.scale);
    const neck = minus(to, along);
    const barb = scaled(across(along), 0.5);
    this.line(from, neck, color, 2);
    this.fill(outline({ vertices: [to, plus(neck, barb), minus(neck, barb)], radius: 0 }), color);
  }

  text(words: string, at: Vec, color: string, size = 13, align: CanvasTextAlign = "center"): void {
    const { pen } = this;
    pen.save();
    pen.translate(at.x, at.y);
    pen.scale(1 / this.scale, 1 / this.scale);
    Object.assign(pen, { font: `${size}px system-ui, sans-serif`, fillStyle: color, textAlign: align, textBaseline: "middle" });
    pen.fillText(words, 0, 0);
    pen.restore();
  }

  grid(spacing: number): void {
    const { min, max } = this.bounds;
    const lines = new Path2D();
    for (let x = Math.ceil(min.x / spacing) * spacing; x < max.x; x += spacing) addLine(lines, { x, y: min.y }, { x, y: max.y });
    for (let y = Math.ceil(min.y / spacing) * spacing; y < max.y; y += spacing) addLine(lines, { x: min.x, y }, { x: max.x, y });
    this.stroke(lines, INK.grid);
  }
}

export function addLine(path: Path2D, from: Vec, to: Vec): Path2D {
  path.moveTo(from.x, from.y);
  path.lineTo(to.x, to.y);
  return path;
}

/** Each vertex of a rounded piece is an arc, from the normal of the edge before it to the next. */
export function addConvex(path: Path2D, { vertices, radius }: Convex): Path2D {
  const facing = (from: Vec, to: Vec): number => Math.atan2(from.x - to.x, to.y - from.y);
  vertices.forEach((at, i) => {
    const start = facing(vertices.at(i - 1) ?? at, at);
    const end = vertices.length === 1 ? 2 * Math.PI : facing(at, vertices[(i + 1) % vertices.length] ?? at);
    if (i === 0) path.moveTo(at.x + radius * Math.cos(start), at.y + radius * Math.sin(start));
    if (radius > 0) path.arc(at.x, at.y, radius, start, end);
    else path.lineTo(at.x, at.y);
  });
  // The outline is closed with a line, because the cost of closePath() grows with all that the path
  // already holds.
  const [first, last] = [vertices[0], vertices.at(-1)];
  if (first && last) {
    const start = facing(last, first);
    path.lineTo(first.x + radius * Math.cos(start), first.y + radius * Math.sin(start));
  }
  return path;
}

export function outline(piece: Convex): Path2D {
  const path = addConvex(new Path2D(), piece);
  path.closePath();
  return path;
}

export function shapePath(shape: Shape, pose?: Pose): Path2D {
  const path = new Path2D();
  for (const piece of shape.pieces(pose)) path.addPath(outline(piece));
  return path;
}
