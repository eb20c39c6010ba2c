// The lifetime of C objects: reference counts, dispose(), and freeing by the garbage collector.
/// <reference lib="esnext.disposable" preserve="true" />
import { callbacks } from "./core.js";
import { throwError } from "./errors.js";

/** @internal A C object, which is freed when its owner and all that depend on it have let go. */
export class Resource {
  #holders = 1;

  constructor(
    readonly address: number,
    public free: (address: number) => void,
    readonly needs?: Resource,
  ) {
    if (!address) throwError();
    if (needs) needs.#holders++;
  }

  release(): void {
    if (--this.#holders > 0) return;
    this.free(this.address);
    this.needs?.release();
  }
}

const finalizers = new FinalizationRegistry<Resource>((resource) => resource.release());

// Where there is no Symbol.dispose, this is the symbol that compilers use in its place.
const disposeKey: symbol = Symbol.dispose ?? Symbol.for("Symbol.dispose");

/** An object that holds memory in the wasm module. dispose() frees it at once. Otherwise the
 * garbage collector frees it eventually. */
export abstract class Owner {
  #resource: Resource | undefined;
  readonly #kind: string;

  /** @internal */
  constructor(kind: string, resource: Resource) {
    this.#kind = kind;
    this.#resource = resource;
    finalizers.register(this, resource, this);
  }

  /** @internal */
  get resource(): Resource {
    if (!this.#resource) throw new TypeError(`this ${this.#kind} has been disposed`);
    return this.#resource;
  }

  /** @internal */
  get address(): number {
    return this.resource.address;
  }

  /** @internal The address, for a call that changes the object. */
  get mutableAddress(): number {
    if (callbacks > 0) throw new TypeError(`a ${this.#kind} cannot be changed from within accept`);
    return this.address;
  }

  /** Frees the object. Any later use throws, but disposing again is harmless. */
  dispose(): void {
    if (!this.#resource) return;
    void this.mutableAddress;
    finalizers.unregister(this);
    this.#resource.release();
    this.#resource = undefined;
  }

  /** The same as dispose(), for `using`. */
  declare [Symbol.dispose]: () => void;
}

Object.defineProperty(Owner.prototype, disposeKey, {
  value(this: Owner) {
    this.dispose();
  },
});
