// Reads and writes single values in the wasm memory. Each setter checks what the user gave, and
// throws a TypeError that names it if it is wrong.
import { bytes, core, doubles, words } from "./core.js";
import * as layout from "./generated/layout.js";
import type { Body, Pose, Side, Vec } from "./types.js";

export const none: readonly never[] = [];

export function wrong(name: string, expected: string, value: unknown): never {
  let given = typeof value === "string" ? JSON.stringify(value) : `a ${typeof value}`;
  if (typeof value === "object") given = Array.isArray(value) ? "an array" : "an object";
  if (value === null || ["undefined", "number", "boolean"].includes(typeof value))
    given = String(value);
  throw new TypeError(`${name} must be ${expected}, not ${given}`);
}

export function asNumber(value: unknown, name: string): number {
  return typeof value === "number" ? value : wrong(name, "a number", value);
}

export function asFlag(value: unknown, name: string): number {
  return typeof value === "boolean" ? Number(value) : wrong(name, "true or false", value);
}

export function asWhole(value: unknown, name: string, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) {
    return value;
  }
  return wrong(name, `a whole number from ${least} to ${most}`, value);
}

export const asSize = (value: unknown, name: string) => asWhole(value, name, 0, 2 ** 32 - 1);

/** Accepts negative numbers too, because JavaScript's bit operators give one when the top bit is
 * set. */
export const asBits = (value: unknown, name: string) =>
  asWhole(value, name, -(2 ** 31), 2 ** 32 - 1);

export function asList<T>(value: ArrayLike<T>, name: string): ArrayLike<T> {
  const listed = Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
  return listed ? value : wrong(name, "an array", value);
}

export function asOptions(value: unknown, name: string): Record<string, unknown> {
  const plain = typeof value === "object" && value !== null && !Array.isArray(value);
  return plain ? (value as Record<string, unknown>) : wrong(name, "an object", value);
}

export function expectKey(
  key: string,
  known: readonly string[],
  also: readonly string[] = none,
): void {
  if (!known.includes(key)) {
    const all = [...known, ...also].sort().join(", ");
    throw new TypeError(`unknown option "${key}"; the options are ${all}`);
  }
}

export function expectKeys(options: unknown, known: readonly string[]): void {
  for (const key in asOptions(options, "options")) expectKey(key, known);
}

export const getNumber = (at: number) => doubles[at >> 3];
export const getByte = (at: number) => bytes[at];
export const getBoolean = (at: number) => bytes[at] !== 0;
export const getInt = (at: number) => words[at >> 2];
export const getBits = (at: number) => words[at >> 2] >>> 0;
export const getSize = getBits;
export const getLong = (at: number) => getBits(at + 4) * 2 ** 32 + getBits(at);
export const getText = (at: number) => textAt(getBits(at));

const utf8 = new TextDecoder();

export function textAt(start: number): string {
  return start ? utf8.decode(bytes.subarray(start, bytes.indexOf(0, start))) : "";
}

/** Writes an address or a count that this package made, which needs no check. */
export function setWord(at: number, value: number): void {
  words[at >> 2] = value;
}

export function setNumber(at: number, value: unknown, name: string): void {
  doubles[at >> 3] = asNumber(value, name);
}

export function setBoolean(at: number, value: unknown, name: string): void {
  bytes[at] = asFlag(value, name);
}

export function setInt(at: number, value: unknown, name: string): void {
  setWord(at, asWhole(value, name, -(2 ** 31), 2 ** 31 - 1));
}

export function setBits(at: number, value: unknown, name: string): void {
  setWord(at, asBits(value, name));
}

export function setSize(at: number, value: unknown, name: string): void {
  setWord(at, asSize(value, name));
}

export function setLong(at: number, value: unknown, name: string): void {
  const whole = asWhole(value, name, 0, Number.MAX_SAFE_INTEGER);
  setWord(at, whole >>> 0);
  setWord(at + 4, Math.floor(whole / 2 ** 32));
}

export function setChoice(
  at: number,
  value: unknown,
  name: string,
  choices: readonly unknown[],
): void {
  const index = choices.indexOf(value);
  setWord(at, index >= 0 ? index : wrong(name, `one of ${choices.join(", ")}`, value));
}

export function getSides(at: number): Side[] {
  const bits = getBits(at);
  return layout.sides.filter(([, bit]) => bits & bit).map(([side]) => side);
}

export function setSides(at: number, value: unknown, name: string): void {
  const expected = 'a list of "top", "bottom", "left" or "right"';
  let bits = 0;
  for (const side of Array.isArray(value) ? value : wrong(name, expected, value)) {
    bits |= layout.sides.find(([known]) => known === side)?.[1] ?? wrong(name, expected, side);
  }
  setWord(at, bits);
}

export function getVec(at: number): Vec {
  return { x: getNumber(at + layout.vec.x), y: getNumber(at + layout.vec.y) };
}

export function getVecs(start: number, count: number): Vec[] {
  const points = [];
  for (let i = 0; i < count; i++) points.push(getVec(start + i * layout.vec.sizeOf));
  return points;
}

export function setVec(at: number, value: unknown, name: string): void {
  if (typeof value !== "object" || value === null) wrong(name, "an object with x and y", value);
  const { x, y } = value as Vec;
  if (typeof x !== "number") wrong(`${name}.x`, "a number", x);
  if (typeof y !== "number") wrong(`${name}.y`, "a number", y);
  doubles[(at + layout.vec.x) >> 3] = x;
  doubles[(at + layout.vec.y) >> 3] = y;
}

export function getPose(at: number): Required<Omit<Pose, "angle">> {
  const { x, y } = getVec(at + layout.pose.at);
  return { x, y, turn: getVec(at + layout.pose.turn), mirror: getBoolean(at + layout.pose.mirror) };
}

/** Writes a pose. The memory at `at` must already be zeroed. */
export function setPose(at: number, value: unknown, name: string): void {
  setVec(at + layout.pose.at, value, name);
  const { angle, turn, mirror } = value as Pose;
  if (turn !== undefined) setVec(at + layout.pose.turn, turn, "turn");
  else if (angle !== undefined) core.abut_turn(at + layout.pose.turn, asNumber(angle, "angle"));
  if (mirror !== undefined) setBoolean(at + layout.pose.mirror, mirror, "mirror");
}

// A C handle has an odd 32-bit generation in its high half and a slot in its low half. A Body packs
// the generation's other 31 bits with 22 bits of slot, which a double holds exactly. So a Body
// needs no BigInt, and a removed one stays invalid for as long as it does in C.
const slotBits = 22;
const slots = 1 << slotBits;
const lastSlot = slots - 2;
export const maxBodies = lastSlot + 1;

export function bodyOf(slot: number, generation: number): Body {
  if (slot > lastSlot) throw new RangeError(`a world may have at most ${maxBodies} bodies`);
  return generation === 0 ? 0 : (generation >>> 1) * slots + slot + 1;
}

export const getBody = (at: number) => bodyOf(getBits(at), getBits(at + 4));

export function setBody(at: number, body: unknown, name: string): void {
  if (typeof body !== "number" || !Number.isSafeInteger(body) || body < 0) {
    wrong(name, "a body", body);
  }
  const reuses = Math.floor(body / slots);
  setWord(at, body === 0 ? 0 : body - reuses * slots - 1);
  setWord(at + 4, body === 0 ? 0 : (reuses << 1) | 1);
}

/** Writes an array of handles. This runs over every body in every frame, so handles that fit in 31
 * bits take a fast path in integer arithmetic. */
export function setBodies(start: number, bodies: ArrayLike<number>, name: string): void {
  const [memory, mask, shift] = [words, slots - 1, slotBits];
  for (let i = 0, count = bodies.length, word = start >> 2; i < count; i++, word += 2) {
    const body = bodies[i];
    const small = typeof body === "number" ? body | 0 : 0;
    if (small > 0 && small === body) {
      memory[word] = (small & mask) - 1;
      memory[word + 1] = ((small >> shift) << 1) | 1;
    } else {
      setBody(4 * word, body, name);
    }
  }
}
