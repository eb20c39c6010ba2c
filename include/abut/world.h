/** @file
 * Bodies and a map together: contacts and separation.
 */
#ifndef ABUT_WORLD_H
#define ABUT_WORLD_H

#include "tiles.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Holds bodies and a map. */
typedef struct abut_world abut_world;

/** Names a body. Zero names none, and a removed body's handle stays stale. */
typedef uint64_t abut_body;

/** A job system. Leave it zero to work on the calling thread. */
typedef struct abut_tasks {
    /** Calls `task(data, i)` once for each i below `count`, on any threads, and waits for all. */
    void (*run)(void *context, void (*task)(void *data, uint32_t index), void *data,
                uint32_t count);
    void *context;
    uint32_t threads; /**< How many tasks can run at once. */
} abut_tasks;

/** Starts the ready-made job system, with `threads` threads counting the caller's. */
ABUT_API abut_status abut_tasks_create(abut_tasks *tasks, uint32_t threads,
                                       const abut_allocator *allocator, abut_error *error);

/** Stops a job system that abut_tasks_create() started. */
ABUT_API void abut_tasks_destroy(abut_tasks *tasks);

/** Options of a world. */
typedef struct abut_world_desc {
    abut_map *map; /**< The world's walls, or null. It stays yours, and must outlive the world. */
    abut_simd simd;
    abut_tasks tasks;
    abut_allocator allocator;
    uint64_t reserved[8];
} abut_world_desc;

/** A new body. Only `shape` is needed. */
typedef struct abut_body_desc {
    const abut_shape *shape; /**< The world keeps its own copy. */
    abut_pose pose;
    double weight; /**< A heavier body gives way less. Zero is 1. */
    uint64_t user;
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

/** Writes the positions of `count` bodies, read `stride` bytes apart (0: packed). */
ABUT_API abut_status abut_world_set_positions(abut_world *world, const abut_body *bodies,
                                              const abut_vec *positions, size_t stride,
                                              size_t count, abut_error *error);

/** Reads the positions of `count` bodies, written `stride` bytes apart (0: packed). */
ABUT_API abut_status abut_world_get_positions(const abut_world *world, const abut_body *bodies,
                                              abut_vec *positions, size_t stride, size_t count,
                                              abut_error *error);

/** Finds every contact between bodies. */
ABUT_API abut_status abut_world_step(abut_world *world, abut_error *error);

/** The contacts of the last step, in a fixed order. They live until the next step. */
ABUT_API const abut_body_contact *abut_world_contacts(const abut_world *world, size_t *count);

/** Pushes the bodies of the last step's contacts apart by weight, never into a wall. */
ABUT_API abut_status abut_world_separate(abut_world *world, abut_error *error);

#ifdef __cplusplus
}
#endif
#endif
