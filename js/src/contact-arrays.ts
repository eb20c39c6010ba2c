// A step's contacts as typed arrays, which avoids making an object for each contact.
import { core } from "./core.js";
import * as layout from "./generated/layout.js";
import * as s from "./scratch.js";
import { getBody, getNumber, getSize } from "./values.js";

/** The contacts of a step, with one array for each field. The next call of contactArrays()
 * overwrites them. */
export interface ContactArrays {
  count: number;
  /** The bodies. */
  a: Float64Array;
  b: Float64Array;
  /** Their user values; 0 for a body that has been removed since the step. */
  userA: Float64Array;
  userB: Float64Array;
  /** Pairs of x and y, from `b` towards `a`. */
  normals: Float64Array;
  depths: Float64Array;
}

const numbersEach = 7;

/** @internal The arrays are on JavaScript's heap, so growth of the wasm memory cannot detach
 * them. */
export class ContactColumns {
  #store = new Float64Array(0);

  read(world: number): ContactArrays {
    const countAt = s.reserve(4);
    const start = core.abut_world_contacts(world, countAt);
    const count = getSize(countAt);
    if (this.#store.length < numbersEach * count)
      this.#store = new Float64Array(2 * numbersEach * count);
    const column = (first: number, width = 1) =>
      this.#store.subarray(first * count, (first + width) * count);
    const arrays = {
      count,
      a: column(0),
      b: column(1),
      userA: column(2),
      userB: column(3),
      normals: column(4, 2),
      depths: column(6),
    };
    const users = s.reserve(16 * count);
    core.abut_js_contact_users(world, users, users + 8 * count);
    column(2, 2).set(s.doublesAt(users, 2 * count));
    copyContacts(start, arrays);
    return arrays;
  }
}

function copyContacts(start: number, { count, a, b, normals, depths }: ContactArrays): void {
  const { sizeOf, a: bodyA, b: bodyB, contact } = layout.bodyContact;
  const normal = contact + layout.contact.normal;
  const depth = contact + layout.contact.depth;
  for (let i = 0, at = start; i < count; i++, at += sizeOf) {
    a[i] = getBody(at + bodyA);
    b[i] = getBody(at + bodyB);
    normals[2 * i] = getNumber(at + normal);
    normals[2 * i + 1] = getNumber(at + normal + 8);
    depths[i] = getNumber(at + depth);
  }
}
