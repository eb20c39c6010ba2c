// The one instance of the wasm module, its memory and its callbacks.
import { base64, type Core } from "./generated/module.js";

interface Exports extends Core {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(at: number): void;
}

interface Visitor {
  visit(at: number): boolean;
  failure?: { thrown: unknown };
}

let visitor: Visitor | undefined;

/** How many callbacks are running. While any is, the C code is in the middle of a call. */
export let callbacks = 0;

// Every callback from C arrives here. An exception must not unwind through the C code, so it is
// kept and thrown again when the call is over.
function visit(at: number): boolean {
  const current = visitor;
  if (!current || current.failure) return true;
  callbacks++;
  try {
    return current.visit(at);
  } catch (thrown) {
    current.failure = { thrown };
    return true;
  } finally {
    callbacks--;
  }
}

/** Runs `call`, during which callbacks from C go to `onItem`. */
export function withVisitor<T>(onItem: (at: number) => boolean, call: () => T): T {
  const outer = visitor;
  const current: Visitor = (visitor = { visit: onItem });
  try {
    const result = call();
    if (current.failure) throw current.failure.thrown;
    return result;
  } finally {
    visitor = outer;
  }
}

function decode(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const decoded = new Uint8Array(characters.length);
  for (let i = 0; i < decoded.length; i++) decoded[i] = characters.charCodeAt(i);
  return decoded;
}

function grown(): void {
  doubles = new Float64Array(core.memory.buffer);
  words = new Int32Array(core.memory.buffer);
  bytes = new Uint8Array(core.memory.buffer);
}

const host = { now: () => performance.now(), grown, visit };
const instance = new WebAssembly.Instance(new WebAssembly.Module(decode(base64)), { host });
export const core = instance.exports as unknown as Exports;

/** Views of the wasm memory. They are replaced when it grows, so do not keep one across a call that
 * may allocate. A DataView would be many times slower in Node 20. */
export let doubles = new Float64Array(core.memory.buffer);
export let words = new Int32Array(core.memory.buffer);
export let bytes = new Uint8Array(core.memory.buffer);

core._initialize();
