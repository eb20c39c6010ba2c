/** @file
 * Bodies and a map together: contacts and separation.
 */
#ifndef ABUT_WORLD_H
#define ABUT_WORLD_H

#include "broad.h"
#include "tiles.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Holds bodies and a map. */
typedef struct abut_world abut_world;

/** Names a body. Zero names none, and a removed body's handle stays stale. */
typedef uint64_t abut_body;

/** Options of a world. */
typedef struct abut_world_desc {
    abut_map *map; /**< The world's walls, or null. It stays yours, and must outlive the world. */
    abut_simd simd;
    abut_tasks tasks;         /**< Must outlive the world. */
    abut_allocator allocator; /**< Must outlive the world. */
    double cell_size;         /**< As abut_broad_desc::cell_size. Zero picks it from the bodies. */
    /** The most contacts in a step. Each pair of bodies whose bounds meet counts as one.
     * Zero: 2^20, or 16 for each body if that is more.
     */
    size_t max_contacts;
    uint64_t reserved[8];
} abut_world_desc;

/** A new body. Only `shape` is needed. */
typedef struct abut_body_desc {
    const abut_shape *shape; /**< The world keeps its own copy. */
    abut_pose pose;
    double weight; /**< A heavier body gives way less. From 1e-15 to 1e15; zero is 1. */
    uint64_t user; /**< Yours, to find the game's object again. */
    uint64_t reserved[8];
} abut_body_desc;

/** Two bodies that overlap. */
typedef struct abut_body_contact {
    abut_body a, b;
    abut_contact contact;
} abut_body_contact;

/** An empty world, or null on failure. Free it with abut_world_destroy(). */
ABUT_API abut_world *abut_world_create(const abut_world_desc *desc, abut_error *error);

/** Frees a world and its bodies. Null is allowed. */
ABUT_API void abut_world_destroy(abut_world *world);

/** Adds a body and returns its handle, or 0 on failure. */
ABUT_API abut_body abut_world_add(abut_world *world, const abut_body_desc *desc, abut_error *error);

/** Removes a body. */
ABUT_API abut_status abut_world_remove(abut_world *world, abut_body body, abut_error *error);

/** How many bodies there are. */
ABUT_API size_t abut_world_body_count(const abut_world *world);

/** The body after `body`, or the first if `body` is 0; 0 after the last.
 * `body` may have been removed, so a loop can remove bodies as it goes.
 */
ABUT_API abut_body abut_world_next(const abut_world *world, abut_body body);

/** Reads a body's shape, pose, weight and user value.
 * The shape stays the world's, and the pointer lives until a body is added or removed.
 */
ABUT_API abut_status abut_world_get(const abut_world *world, abut_body body, abut_body_desc *desc,
                                    abut_error *error);

/** Moves, turns and mirrors one body. It is not swept: walls do not stop it. */
ABUT_API abut_status abut_world_set_pose(abut_world *world, abut_body body, abut_pose pose,
                                         abut_error *error);

/** The map that the world was made with, or null. */
ABUT_API abut_map *abut_world_map(const abut_world *world);

/** Writes the positions of `count` bodies, read `stride` bytes apart (0: packed).
 * If any handle or position is bad, none is written.
 */
ABUT_API abut_status abut_world_set_positions(abut_world *world, const abut_body *bodies,
                                              const abut_vec *positions, size_t stride,
                                              size_t count, abut_error *error);

/** Reads the positions of `count` bodies, written `stride` bytes apart (0: packed). */
ABUT_API abut_status abut_world_get_positions(const abut_world *world, const abut_body *bodies,
                                              abut_vec *positions, size_t stride, size_t count,
                                              abut_error *error);

/** Finds every contact between bodies. It allocates only when the scene outgrows its buffers.
 * Past abut_world_desc::max_contacts it is #ABUT_OVER_LIMIT. On failure the last contacts stay.
 */
ABUT_API abut_status abut_world_step(abut_world *world, abut_error *error);

/** The contacts of the last step, sorted by `a` and then `b` in the order of abut_world_next(),
 * in which `a` comes before `b`. They live until the next step, whatever is added or removed.
 */
ABUT_API const abut_body_contact *abut_world_contacts(const abut_world *world, size_t *count);

/** Pushes the bodies of the last step's contacts apart by weight, never into a wall.
 * It measures them as they stand now, so a second call carries on from the first.
 * More than four times abut_world_desc::max_contacts pairs that nearly meet are #ABUT_OVER_LIMIT.
 */
ABUT_API abut_status abut_world_separate(abut_world *world, abut_error *error);

#ifdef __cplusplus
}
#endif
#endif
