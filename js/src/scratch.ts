// Scratch memory in the wasm module, for the arguments and results of one call. It is a stack,
// since a callback may make calls of its own. A function here that is named for a type, such as
// vec() or pose(), copies such a value in and returns its address.
import { bytes, core } from "./core.js";
import { AbutError, checkResult } from "./errors.js";
import * as layout from "./generated/layout.js";
import type { Body, Bounds, CellRange, Pose, Vec } from "./types.js";
import * as v from "./values.js";

const stackSize = 1 << 16;
const stackStart = core.malloc(stackSize);
let top = stackStart;
const largeBlocks: number[] = [];

/** Runs `work`, and then frees all the scratch memory that it reserved. */
export function call<T>(work: () => T): T {
  const [oldTop, oldBlocks] = [top, largeBlocks.length];
  try {
    return work();
  } finally {
    top = oldTop;
    while (largeBlocks.length > oldBlocks) core.free(largeBlocks.pop() ?? 0);
  }
}

/** Reserves memory without clearing it. A block that does not fit on the stack comes from
 * malloc(). */
export function reserve(size: number): number {
  if (top + size <= stackStart + stackSize) {
    const at = top;
    top += (size + 15) & ~15;
    return at;
  }
  const block = size < 2 ** 31 ? core.malloc(size) : 0;
  if (!block) throw new AbutError("OUT_OF_MEMORY", `there is no room for ${size} bytes`);
  largeBlocks.push(block);
  return block;
}

export function zeroed(size: number): number {
  const at = reserve(size);
  bytes.fill(0, at, at + size);
  return at;
}

/** Writes an object of options into a zeroed C struct, and returns its address, or 0 (null) if
 * `given` is undefined. `others` lists the keys that the caller writes itself. */
export function options(
  struct: { sizeOf: number },
  write: (at: number, given: unknown, others?: readonly string[]) => void,
  given: unknown,
  others?: readonly string[],
): number {
  if (given === undefined) return 0;
  const at = zeroed(struct.sizeOf);
  write(at, given, others);
  return at;
}

export function vec(value: Vec, name: string): number {
  const at = reserve(layout.vec.sizeOf);
  v.setVec(at, value, name);
  return at;
}

export function pose(value: Pose, name = "pose"): number {
  const at = zeroed(layout.pose.sizeOf);
  v.setPose(at, value, name);
  return at;
}

export function bounds(value: Bounds, name: string): number {
  const at = reserve(layout.bounds.sizeOf);
  const { min, max } = v.asOptions(value, name);
  v.setVec(at + layout.bounds.min, min, `${name}.min`);
  v.setVec(at + layout.bounds.max, max, `${name}.max`);
  return at;
}

function wholes<Key extends string>(
  struct: Record<Key | "sizeOf", number>,
  keys: Key[],
  value: unknown,
  name: string,
): number {
  const at = reserve(struct.sizeOf);
  const given = v.asOptions(value, name);
  for (const key of keys) v.setInt(at + struct[key], given[key], `${name}.${key}`);
  return at;
}

export const cell = (value: Vec) => wholes(layout.cell, ["x", "y"], value, "cell");
export const range = (value: CellRange) =>
  wholes(layout.cellRange, ["x", "y", "width", "height"], value, "range");

export function array<T>(
  items: ArrayLike<T>,
  name: string,
  size: number,
  set: (at: number, item: T, name: string) => void,
): number {
  const count = v.asList(items, name).length;
  const start = zeroed(count * size);
  const itemName = `an item of ${name}`;
  for (let i = 0; i < count; i++) set(start + i * size, items[i], itemName);
  return start;
}

export const vecs = (points: readonly Vec[], name: string) =>
  array(points, name, layout.vec.sizeOf, v.setVec);

export function bodies(list: ArrayLike<Body>, name: string): number {
  const start = reserve(v.asList(list, name).length * 8);
  v.setBodies(start, list, `an item of ${name}`);
  return start;
}

/** Converts a Body to the 64-bit handle that C functions take. */
export function handle(body: Body): bigint {
  const at = reserve(8);
  v.setBody(at, body, "body");
  return (BigInt(v.getBits(at + 4)) << 32n) | BigInt(v.getBits(at));
}

export const bodyFrom = (value: bigint) =>
  v.bodyOf(Number(value & 0xffffffffn), Number(BigInt.asUintN(32, value >> 32n)));

export const doublesAt = (at: number, count: number) => new Float64Array(bytes.buffer, at, count);

export function expectPairs(pairs: Float64Array, count: number, name: string): void {
  if (!(pairs instanceof Float64Array)) v.wrong(name, "a Float64Array", pairs);
  if (pairs.length !== 2 * count) {
    throw new TypeError(`${name} must hold ${count} pairs of x and y, not ${pairs.length} numbers`);
  }
}

export function pairs(values: Float64Array, count: number, name: string): number {
  expectPairs(values, count, name);
  const at = reserve(values.byteLength);
  doublesAt(at, values.length).set(values);
  return at;
}

/** Copies a file's content into scratch memory. */
export function file(
  content: Uint8Array | ArrayBuffer,
  name: string,
): { at: number; size: number } {
  const source = content instanceof ArrayBuffer ? new Uint8Array(content) : content;
  if (!(source instanceof Uint8Array)) v.wrong(name, "a Uint8Array or an ArrayBuffer", content);
  const at = reserve(source.length);
  bytes.set(source, at);
  return { at, size: source.length };
}

/** Returns the bytes that a C function writes. It is called twice: with no buffer to get the size,
 * and then to fill a buffer. */
export function written(
  write: (buffer: number, capacity: number, size: number) => void,
): Uint8Array {
  const sizeAt = reserve(4);
  write(0, 0, sizeAt);
  const size = v.getSize(sizeAt);
  const at = reserve(size);
  write(at, size, sizeAt);
  return bytes.slice(at, at + size);
}

export function readArray<T>(
  start: number,
  count: number,
  struct: { sizeOf: number },
  read: (at: number) => T,
): T[] {
  const items = [];
  for (let i = 0; i < count; i++) items.push(read(start + i * struct.sizeOf));
  return items;
}

/** Returns all that a C function lists. It is called again if the first buffer was too small. */
export function listed<T>(
  struct: { sizeOf: number },
  read: (at: number) => T,
  list: (result: number, items: number, capacity: number) => void,
): T[] {
  const result = reserve(layout.listed.sizeOf);
  const fill = (capacity: number) => {
    const items = reserve(capacity * struct.sizeOf);
    list(result, items, capacity);
    checkResult(result);
    return items;
  };
  const count = () => v.getSize(result + layout.listed.count);
  let items = fill(128);
  const dropped = v.getLong(result + layout.listed.dropped);
  if (dropped > 0) items = fill(count() + dropped);
  return readArray(items, count(), struct, read);
}

/** Calls a C function whose result struct starts with a status, and reads the result or throws. */
export function answer<T>(
  struct: { sizeOf: number; status: 0 },
  read: (at: number) => T,
  ask: (result: number) => void,
): T {
  const result = reserve(struct.sizeOf);
  ask(result);
  checkResult(result);
  return read(result);
}

/** Like answer(), but returns null for a miss. */
export function hit<T>(
  struct: { sizeOf: number; status: 0; hit: number },
  read: (at: number) => T,
  ask: (result: number) => void,
): T | null {
  return answer(struct, (at) => (v.getBoolean(at + struct.hit) ? read(at) : null), ask);
}

const readVerdict = (at: number) => v.getBoolean(at + layout.verdict.hit);
export const verdict = (ask: (result: number) => void) => answer(layout.verdict, readVerdict, ask);
