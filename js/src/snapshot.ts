// Snapshot: the wrapper of abut_snapshot, for saving and restoring a world.
import { core } from "./core.js";
import { check, error } from "./errors.js";
import { Owner, Resource } from "./owner.js";
import * as s from "./scratch.js";

/** A world and its map at one moment. It may outlive the world, and be restored into another. */
export class Snapshot extends Owner {
  /** Makes an empty snapshot, or reads the bytes that toBytes() or C's abut_snapshot_write()
   * wrote. */
  constructor(bytes?: Uint8Array | ArrayBuffer) {
    super(
      "Snapshot",
      new Resource(core.abut_snapshot_create(0, error), core.abut_snapshot_destroy),
    );
    if (bytes === undefined) return;
    try {
      s.call(() => {
        const { at, size } = s.file(bytes, "bytes");
        check(core.abut_snapshot_read(this.address, at, size, error));
      });
    } catch (thrown) {
      this.dispose();
      throw thrown;
    }
  }

  /** Bytes that are the same on every machine, and that later releases read. */
  toBytes(): Uint8Array {
    return s.call(() =>
      s.written((buffer, capacity, size) =>
        check(core.abut_snapshot_write(this.address, buffer, capacity, size, error)),
      ),
    );
  }
}
