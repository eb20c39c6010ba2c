/** @file
 * Bodies and a map together: contacts, events and separation.
 */
#ifndef ABUT_WORLD_H
#define ABUT_WORLD_H

#include "broad.h"
#include "tiles.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Limits. */
enum {
    /** The most hitboxes on one body. */
    ABUT_MAX_HITBOXES = 64
};

/** Holds bodies and a map. */
typedef struct abut_world abut_world;

/** Names a body. Zero names none, and a removed body's handle stays stale. */
typedef uint64_t abut_body;

/** Options of a world. */
typedef struct abut_world_desc {
    abut_map *map;  /**< The world's walls, or null. It stays yours, and must outlive the world. */
    abut_simd simd; /**< It changes only the speed. */
    abut_broad_kind broad;    /**< It changes only the speed. */
    abut_tasks tasks;         /**< Must outlive the world. */
    abut_allocator allocator; /**< Must outlive the world. */
    double cell_size;         /**< As abut_broad_desc::cell_size. Zero picks it from the bodies. */
    /** The most contacts in a step. Each pair of hitboxes whose bodies' bounds meet counts as one,
     * unless they ignore each other or both bodies are static.
     * Zero: 2^20, or 16 for each body if that is more.
     */
    size_t max_contacts;
    uint64_t reserved[8];
} abut_world_desc;

/** One shape of a body. It follows the body's position, turn and facing.
 * Two hitboxes meet unless either ignores a bit of the other's category.
 */
typedef struct abut_hitbox {
    const abut_shape *shape; /**< The world keeps its own copy. */
    uint32_t category;       /**< Bits, shared with those of tiles. Zero is 1. */
    uint32_t ignore;         /**< The categories of hitboxes and tiles that it passes through. */
    bool sensor;             /**< It makes contacts, but neither blocks nor is pushed. */
    bool off;                /**< It takes part in nothing. */
    /** #abut_side bits, which turn and mirror with the body. With any face off it is one-way: it
     * stops what comes at one of its other faces, but makes no contacts and is never overlapped. */
    uint32_t faces_off;
    uint64_t reserved[3];
} abut_hitbox;

/** A new body. Only `shape` is needed. */
typedef struct abut_body_desc {
    const abut_shape *shape; /**< The one hitbox of a simple body, with the next four fields. */
    uint32_t category;       /**< As abut_hitbox::category. */
    uint32_t ignore;         /**< As abut_hitbox::ignore. */
    uint32_t faces_off;      /**< As abut_hitbox::faces_off. */
    bool sensor;             /**< As abut_hitbox::sensor. */
    /** Separation treats it as a wall, and it makes no contacts with other static bodies.
     * You may still move it.
     */
    bool is_static;
    /** It is swept from where it was at the last step, so it misses nothing on the way.
     * If it is a point or a segment, it also meets what it only touches, on the way or at its end,
     * so it cannot slip between two flush bodies.
     */
    bool fast;
    /** Resting flush against a body, or a tile that it watches, is a contact too. */
    bool touch;
    uint32_t watch; /**< The categories of tiles that it makes contacts with, solid or not. */
    abut_pose pose; /**< Where it stands. */
    double weight;  /**< A heavier body gives way less. From 1e-15 to 1e15; zero is 1. */
    uint64_t user;  /**< Yours, to find the game's object again. */
    const abut_hitbox *hitboxes; /**< In place of `shape` and its four fields. */
    size_t hitbox_count;         /**< The length of `hitboxes`. */
    uint64_t reserved[8];
} abut_body_desc;

/** An empty world, or null on failure. Free it with abut_world_destroy(). */
ABUT_API abut_world *abut_world_create(const abut_world_desc *desc, abut_error *error);

/** Frees a world and its bodies. Null is allowed. */
ABUT_API void abut_world_destroy(abut_world *world);

/** The map that the world was made with, or null. */
ABUT_API abut_map *abut_world_map(const abut_world *world);

/** Adds a body and returns its handle, or 0 on failure. */
ABUT_API abut_body abut_world_add(abut_world *world, const abut_body_desc *desc, abut_error *error);

/** Removes a body. The next step ends its contacts. */
ABUT_API abut_status abut_world_remove(abut_world *world, abut_body body, abut_error *error);

/** How many bodies there are. */
ABUT_API size_t abut_world_body_count(const abut_world *world);

/** The body after `body`, or the first if `body` is 0; 0 after the last.
 * `body` may have been removed, so a loop can remove bodies as it goes.
 */
ABUT_API abut_body abut_world_next(const abut_world *world, abut_body body);

/** Reads a body. `shape` and its four fields are those of hitbox 0, and `hitboxes` is null.
 * The shape stays the world's, and the pointer lives until a body or hitbox is added or changed.
 */
ABUT_API abut_status abut_world_get(const abut_world *world, abut_body body, abut_body_desc *desc,
                                    abut_error *error);

/** Where a body stands. If there is no such body, `at` is NaN. */
ABUT_API abut_pose abut_world_pose(const abut_world *world, abut_body body);

/** A body's abut_body_desc::user, to find the objects of a contact. 0 if there is no such body. */
ABUT_API uint64_t abut_world_user(const abut_world *world, abut_body body);

/** Replaces all that a body was added with. It keeps its handle and its contacts, and is not
 * swept to its new pose. What abut_world_get() read from a body with one hitbox may be passed back.
 */
ABUT_API abut_status abut_world_set(abut_world *world, abut_body body, const abut_body_desc *desc,
                                    abut_error *error);

/** Reads one hitbox. Its shape lives as that of abut_world_get() does. */
ABUT_API abut_status abut_world_get_hitbox(const abut_world *world, abut_body body, uint32_t index,
                                           abut_hitbox *hitbox, abut_error *error);

/** Replaces a hitbox, or adds one if `index` is their count. A null shape keeps the old one.
 * The body keeps its handle, and a contact that goes on raises no event.
 */
ABUT_API abut_status abut_world_set_hitbox(abut_world *world, abut_body body, uint32_t index,
                                           const abut_hitbox *hitbox, abut_error *error);

/** Switches a hitbox on or off. The first to be switched off in a world may need memory. */
ABUT_API abut_status abut_world_switch_hitbox(abut_world *world, abut_body body, uint32_t index,
                                              bool on, abut_error *error);

/** Moves, turns and mirrors one body. Walls do not stop it. */
ABUT_API abut_status abut_world_set_pose(abut_world *world, abut_body body, abut_pose pose,
                                         abut_error *error);

/** abut_world_set_pose(), but a fast body meets nothing on the way. */
ABUT_API abut_status abut_world_teleport(abut_world *world, abut_body body, abut_pose pose,
                                         abut_error *error);

/** Writes the positions of `count` bodies, read `stride` bytes apart (0: packed).
 * If any handle or position is bad, none is written. A body whose position is the same stays still.
 * It may run tasks on the world's job system.
 */
ABUT_API abut_status abut_world_set_positions(abut_world *world, const abut_body *bodies,
                                              const abut_vec *positions, size_t stride,
                                              size_t count, abut_error *error);

/** Reads the positions of `count` bodies, written `stride` bytes apart (0: packed). */
ABUT_API abut_status abut_world_get_positions(const abut_world *world, const abut_body *bodies,
                                              abut_vec *positions, size_t stride, size_t count,
                                              abut_error *error);

/** Finds every contact. It allocates only when the scene outgrows its buffers.
 *
 * Past abut_world_desc::max_contacts it is #ABUT_OVER_LIMIT, and the message says where the bodies
 * pile up. The last contacts then stay, there are no events, and fast bodies start their next sweep
 * from where they are. The next step that succeeds has the events since the last one that did.
 *
 * If memory runs out, nothing changes, not even the events, and the step may be tried again.
 */
ABUT_API abut_status abut_world_step(abut_world *world, abut_error *error);

/** Two hitboxes that meet. `a` comes before `b` in the order of abut_world_next(). */
typedef struct abut_body_contact {
    abut_body a; /**< The first body. */
    abut_body b; /**< The second. */
    /** As abut_collide() gives it. If they only touch, or met on a fast body's way, `hit` is false
     * and just the normal, the first point and the parts are set.
     */
    abut_contact contact;
    double t;         /**< The share of the way at which a fast body met the other; else 1. */
    uint8_t hitbox_a; /**< The index of the hitbox in `a`. */
    uint8_t hitbox_b; /**< That in `b`. */
    bool sensor;      /**< Either is a sensor. */
    bool swept;       /**< They met on a fast body's way, and are apart now. */
    uint32_t reserved;
} abut_body_contact;

/** The contacts of the last step. They live until the next, whatever is added or removed.
 * Those between bodies that stood still come first; the rest are sorted by body and hitbox.
 */
ABUT_API const abut_body_contact *abut_world_contacts(const abut_world *world, size_t *count);

/** A hitbox that meets tiles of a category that its body watches, however many cells they fill. */
typedef struct abut_tile_contact {
    abut_body body;     /**< The body that watches. */
    uint32_t category;  /**< One bit. */
    uint8_t hitbox;     /**< The index of its hitbox. */
    bool overlap;       /**< Otherwise it touches them, or met them on its way. */
    bool swept;         /**< It met them on a fast body's way, and is clear of them now. */
    abut_tile_ref tile; /**< The first of them, by layer, row and column. */
    uint64_t reserved[2];
} abut_tile_contact;

/** The tile contacts of the last step, sorted by body, hitbox and category. They live until the
 * next. */
ABUT_API const abut_tile_contact *abut_world_tile_contacts(const abut_world *world, size_t *count);

/** A contact that began or ended in the last step. Start from zero: see abut_world_next_event(). */
typedef struct abut_event {
    bool begin;          /**< Otherwise it ended, and either body may have been removed. */
    bool sensor;         /**< Either hitbox is a sensor. */
    uint8_t hitbox_a;    /**< The index of the hitbox in `a`. */
    uint8_t hitbox_b;    /**< That in `b`. */
    abut_body a;         /**< The first body. */
    abut_body b;         /**< The second, or 0 for a tile contact. */
    uint32_t category_a; /**< Of that hitbox as it is now. 0 if it or its body was removed. */
    uint32_t category_b; /**< Likewise, or the tiles' one bit. */
    uint64_t user_a;     /**< Of that body as it is now. 0 if it was removed. */
    uint64_t user_b; /**< Likewise. For tiles: that of abut_tile_contact::tile, or 0 at its end. */
    /** Of a contact that began: its place in abut_world_contacts() or abut_world_tile_contacts().
     */
    size_t index;
    size_t cursor[4]; /**< Private. */
    uint64_t reserved[4];
} abut_event;

/** Steps to the next event, and returns false after the last. Those between bodies come first, and
 * each kind is sorted by body and hitbox. Bodies may be added and removed between calls.
 * @code
 * for (abut_event event = {0}; abut_world_next_event(world, &event);) { ... }
 * @endcode
 */
ABUT_API bool abut_world_next_event(const abut_world *world, abut_event *event);

/** Pushes the solid hitboxes of the last step's contacts apart by weight, never into a wall or a
 * static body. It measures them as they stand now, so a second call carries on from the first.
 * The world remembers the pushes, so that one call a frame keeps a pressing crowd calm.
 */
ABUT_API abut_status abut_world_separate(abut_world *world, abut_error *error);

/** A whole frame for a crowd of any shapes. It slides each body by its delta along the map and the
 * static bodies, calls abut_world_step() and abut_world_separate(), and writes where the bodies
 * end. Only walls stop a slide, and none stops a body that is all sensors. Static bodies move
 * first: nothing stops them, and they shove aside what is in their way.
 *
 * If a handle or a delta is bad, nothing changes. If the step or the separation fails, the slides
 * have still been made, and `positions` holds their ends. It may run tasks on the world's job
 * system.
 * @param positions Written, and never read: each body starts where the world has it.
 * @param stride The bytes from one position, and one delta, to the next. 0: packed.
 */
ABUT_API abut_status abut_world_advance(abut_world *world, const abut_body *bodies,
                                        abut_vec *positions, const abut_vec *deltas, size_t stride,
                                        size_t count, abut_error *error);

/** Counters and timings of the last step and the last separation, for a profiler overlay. */
typedef struct abut_stats {
    uint64_t bodies;           /**< In the world at the step. */
    uint64_t changed_bodies;   /**< Moved, added, removed or otherwise changed before the step. */
    uint64_t pairs;            /**< Of hitboxes that were tested. */
    uint64_t contacts;         /**< Between bodies. */
    uint64_t still_contacts;   /**< Of those, the ones that were kept without a test. */
    uint64_t tile_contacts;    /**< With watched tiles. */
    uint64_t separated_bodies; /**< Those that the separation worked on. */
    double broad_ms;           /**< Finding pairs, in milliseconds. */
    double tiles_ms;           /**< Finding tile contacts. */
    double narrow_ms;          /**< Working out contacts. */
    double separate_ms;        /**< The separation. */
    uint64_t reserved[13];
} abut_stats;

/** A world's counters and timings. Zero for null. */
ABUT_API abut_stats abut_world_stats(const abut_world *world);

#ifdef __cplusplus
}
#endif
#endif
