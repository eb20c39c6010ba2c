// Vector arithmetic, and the directions of the arrow keys.
import type { Vec } from "abut";

export const ZERO: Vec = { x: 0, y: 0 };
export const DEGREE = Math.PI / 180;

export const plus = (a: Vec, b: Vec): Vec => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Vec, b: Vec): Vec => ({ x: a.x - b.x, y: a.y - b.y });
export const scaled = (v: Vec, factor: number): Vec => ({ x: v.x * factor, y: v.y * factor });
export const between = (a: Vec, b: Vec, fraction: number): Vec => plus(a, scaled(minus(b, a), fraction));
export const across = (v: Vec): Vec => ({ x: -v.y, y: v.x });
export const dot = (a: Vec, b: Vec): number => a.x * b.x + a.y * b.y;
export const length = (v: Vec): number => Math.sqrt(dot(v, v));
export const unit = (v: Vec): Vec => scaled(v, 1 / (length(v) || 1));
export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

export const ARROWS: Partial<Record<string, Vec>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
