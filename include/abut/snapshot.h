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
 * worlds that it was saved from or restored into. So the allocator of each must outlive them all,
 * and be safe from any thread that uses one of them. A `const` snapshot is safe from many threads.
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

/** Makes any world, and its map, what the saved one was. The same calls then give the same bits.
 *
 * A world without a map takes only the bodies and contacts. A snapshot without a map leaves the
 * world's map as it is. abut_map_changes() reports what changed, and the revision never goes back.
 * Pointers to the world's shapes and contacts do not outlive the call.
 */
ABUT_API abut_status abut_world_restore(abut_world *world, const abut_snapshot *snapshot,
                                        abut_error *error);

/** Writes a snapshot as bytes that are the same on every machine, and that later releases read.
 * @param buffer Null only asks for the size. One that is too small is #ABUT_OVER_LIMIT, and is
 * left as it was.
 * @param size Receives the number of bytes that the snapshot takes, also then. It may be null.
 */
ABUT_API abut_status abut_snapshot_write(const abut_snapshot *snapshot, void *buffer,
                                         size_t capacity, size_t *size, abut_error *error);

/** Replaces what a snapshot holds with what abut_snapshot_write() wrote. The bytes stay yours.
 * Bytes that are corrupt or cut off are #ABUT_BAD_DATA, and a newer format is #ABUT_UNSUPPORTED.
 */
ABUT_API abut_status abut_snapshot_read(abut_snapshot *snapshot, const void *bytes, size_t size,
                                        abut_error *error);

/** A hash of a world's bodies, handles, contacts and map, to find a desync. 0 for null.
 * It is the same on every machine and for any abut_world_desc options. It allocates nothing, and
 * is no defence against forgery.
 */
ABUT_API uint64_t abut_world_hash(const abut_world *world);

#ifdef __cplusplus
}
#endif
#endif
