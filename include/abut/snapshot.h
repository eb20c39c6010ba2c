/** @file
 * Saving and restoring a world with its map, for rollback and saved games, and the state hash.
 */
#ifndef ABUT_SNAPSHOT_H
#define ABUT_SNAPSHOT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A world and its map at one moment: bodies, handles, shapes, contacts, layers, tiles and cells.
 * It holds none of abut_world_desc's options and no abut_stats, and may outlive the world.
 *
 * Large shapes, tile definitions and cells are shared, not copied, between a snapshot and the
 * worlds that it was saved from or restored into. So the allocators of the snapshot and of those
 * worlds must outlive them all, and be safe from any thread that uses one of them. A `const`
 * snapshot is safe from many threads.
 */
typedef struct abut_snapshot abut_snapshot;

/** Options of a snapshot. */
typedef struct abut_snapshot_desc {
    abut_allocator allocator; /**< See abut_snapshot for how long it must live. */
    uint64_t reserved[5];
} abut_snapshot_desc;

/** A snapshot of an empty world with no map, or null on failure. Free it with
 * abut_snapshot_destroy().
 */
ABUT_API abut_snapshot *abut_snapshot_create(const abut_snapshot_desc *desc, abut_error *error);

/** Frees a snapshot. Null is allowed. */
ABUT_API void abut_snapshot_destroy(abut_snapshot *snapshot);

/** Replaces what a snapshot holds with the world and its map as they are now.
 * It allocates only when the world has outgrown the snapshot's memory.
 */
ABUT_API abut_status abut_world_save(const abut_world *world, abut_snapshot *snapshot,
                                     abut_error *error);

/** Puts any world, and its map, in the saved state. The same calls then give the same bits.
 *
 * A world without a map takes only the bodies and contacts. A snapshot without a map leaves the
 * world's map as it is. abut_map_changes() reports what changed, and the map's revision never goes
 * back. The call invalidates pointers to the world's shapes and contacts.
 */
ABUT_API abut_status abut_world_restore(abut_world *world, const abut_snapshot *snapshot,
                                        abut_error *error);

/** Writes a snapshot as bytes that are the same on every machine, and that later releases read.
 * @param buffer Null to ask only for the size. If the buffer is too small, the call fails with
 * #ABUT_OVER_LIMIT and leaves it as it was.
 * @param size Receives the number of bytes that the snapshot takes, even if the buffer is null or
 * too small. It may be null.
 */
ABUT_API abut_status abut_snapshot_write(const abut_snapshot *snapshot, void *buffer,
                                         size_t capacity, size_t *size, abut_error *error);

/** Replaces what a snapshot holds with what abut_snapshot_write() wrote. The bytes stay yours.
 * Fails with #ABUT_BAD_DATA if they are corrupt or cut off, and with #ABUT_UNSUPPORTED if their
 * format is newer than this release.
 */
ABUT_API abut_status abut_snapshot_read(abut_snapshot *snapshot, const void *bytes, size_t size,
                                        abut_error *error);

/** A hash of a world's bodies, handles, contacts and map, to find a desync. It is 0 if `world` is
 * null. The hash is the same on every machine and for any abut_world_desc options, but is no
 * defence against forgery. The call allocates nothing.
 */
ABUT_API uint64_t abut_world_hash(const abut_world *world);

#ifdef __cplusplus
}
#endif
#endif
