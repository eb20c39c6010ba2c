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

/** A body's handle. Zero is no body, and a removed body's handle stays stale. */
typedef uint64_t abut_body;

/** Options of a world. */
typedef struct abut_world_desc {
    abut_map *map;  /**< The world's walls, or null. It stays yours, and must outlive the world. */
    abut_simd simd; /**< The instruction set. It changes only the speed. */
    abut_broad_kind broad;    /**< How pairs are found. It changes only the speed. */
    abut_tasks tasks;         /**< Must outlive the world. */
    abut_allocator allocator; /**< Must outlive the world. */
    double cell_size;         /**< As abut_broad_desc::cell_size. Zero picks it from the bodies. */
    /** The most contacts in a step. Each pair of hitboxes whose bodies' bounds meet counts as one,
     * unless the hitboxes ignore each other or both bodies are static. Zero means 2^20, or 16 for
     * each body if that is more.
     */
    size_t max_contacts;
    uint64_t reserved[8];
} abut_world_desc;

/** One shape of a body. It follows the body's position, turn and facing.
 * Two hitboxes meet unless either ignores a bit of the other's category.
 */
typedef struct abut_hitbox {
    const abut_shape *shape; /**< The world keeps its own copy. */
    uint32_t category;       /**< A set of bits, in common with tiles. Zero means 1. */
    uint32_t ignore;         /**< The categories of hitboxes and tiles that it passes through. */
    bool sensor;             /**< The hitbox makes contacts, but neither blocks nor is pushed. */
    bool off;                /**< The hitbox takes part in no contact, move or query. */
    /** The faces that stop nothing, as #abut_side bits, which turn and mirror with the body. With
     * any face off the hitbox is one-way: it stops what comes at one of its other faces, but makes
     * no contacts and never counts as overlapped.
     */
    uint32_t faces_off;
    uint64_t reserved[3];
} abut_hitbox;

/** Describes a body. Only `shape` is required. */
typedef struct abut_body_desc {
    /** The shape of a body that has one hitbox. The next four fields are that hitbox's options. */
    const abut_shape *shape;
    uint32_t category;  /**< As abut_hitbox::category. */
    uint32_t ignore;    /**< As abut_hitbox::ignore. */
    uint32_t faces_off; /**< As abut_hitbox::faces_off. */
    bool sensor;        /**< As abut_hitbox::sensor. */
    /** Separation treats the body as a wall, and it makes no contacts with other static bodies. You
     * may still move it.
     */
    bool is_static;
    /** The body is swept from its pose at the last step, so it misses nothing on its path. A fast
     * point or segment also meets what it only touches, on its path or at the end, so it cannot
     * slip between two flush bodies.
     */
    bool fast;
    /** Resting flush against a body or a watched tile, with no overlap, is a contact too. */
    bool touch;
    /** The categories of tiles, solid or not, that the body makes contacts with. */
    uint32_t watch;
    abut_pose pose; /**< The body's position, turn and facing. */
    double weight;  /**< A heavier body is pushed less. From 1e-15 to 1e15; zero means 1. */
    uint64_t user;  /**< Yours, to find the game's object again. */
    const abut_hitbox *hitboxes; /**< Several hitboxes, in place of `shape` and its four options. */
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

/** Reads a body. `shape` and its four options are those of hitbox 0, and `hitboxes` is null. The
 * world owns the shape, and the pointer is valid until a body or hitbox is added or changed.
 */
ABUT_API abut_status abut_world_get(const abut_world *world, abut_body body, abut_body_desc *desc,
                                    abut_error *error);

/** A body's pose. If there is no such body, `at` is NaN. */
ABUT_API abut_pose abut_world_pose(const abut_world *world, abut_body body);

/** A body's abut_body_desc::user, to find the objects of a contact. 0 if there is no such body. */
ABUT_API uint64_t abut_world_user(const abut_world *world, abut_body body);

/** Replaces a body's whole description. The body keeps its handle and its contacts, and is not
 * swept to its new pose. What abut_world_get() read from a body with one hitbox may be passed
 * back.
 */
ABUT_API abut_status abut_world_set(abut_world *world, abut_body body, const abut_body_desc *desc,
                                    abut_error *error);

/** Reads one hitbox. Its shape pointer is valid until a body or hitbox is added or changed. */
ABUT_API abut_status abut_world_get_hitbox(const abut_world *world, abut_body body, uint32_t index,
                                           abut_hitbox *hitbox, abut_error *error);

/** Replaces a hitbox, or adds one if `index` is the body's number of hitboxes. A null shape keeps
 * the old shape. The body keeps its handle, and a contact that continues raises no event.
 */
ABUT_API abut_status abut_world_set_hitbox(abut_world *world, abut_body body, uint32_t index,
                                           const abut_hitbox *hitbox, abut_error *error);

/** Switches a hitbox on or off. The first time that a world switches one off, it may allocate. */
ABUT_API abut_status abut_world_switch_hitbox(abut_world *world, abut_body body, uint32_t index,
                                              bool on, abut_error *error);

/** Moves, turns and mirrors one body. Walls do not stop the body. */
ABUT_API abut_status abut_world_set_pose(abut_world *world, abut_body body, abut_pose pose,
                                         abut_error *error);

/** As abut_world_set_pose(), but a fast body is not swept to the new pose. */
ABUT_API abut_status abut_world_teleport(abut_world *world, abut_body body, abut_pose pose,
                                         abut_error *error);

/** Sets the positions of `count` bodies. The positions are `stride` bytes apart (0: packed). If any
 * handle or position is bad, no body moves. A body that is given its present position does not
 * count as changed. The call may run tasks on the world's job system.
 */
ABUT_API abut_status abut_world_set_positions(abut_world *world, const abut_body *bodies,
                                              const abut_vec *positions, size_t stride,
                                              size_t count, abut_error *error);

/** Gets the positions of `count` bodies, and writes them `stride` bytes apart (0: packed). */
ABUT_API abut_status abut_world_get_positions(const abut_world *world, const abut_body *bodies,
                                              abut_vec *positions, size_t stride, size_t count,
                                              abut_error *error);

/** Finds every contact. It allocates only when the scene outgrows the world's buffers.
 *
 * If there are more than abut_world_desc::max_contacts, it fails with #ABUT_OVER_LIMIT, and the
 * message says where the bodies pile up. The last contacts then stay, there are no events, and
 * fast bodies start their next sweep from where they are. The next step that succeeds reports the
 * events since the last step that succeeded.
 *
 * If memory runs out, nothing changes, not even the events, and the step may be tried again.
 */
ABUT_API abut_status abut_world_step(abut_world *world, abut_error *error);

/** Two hitboxes that meet. `a` comes before `b` in the order of abut_world_next(). */
typedef struct abut_body_contact {
    abut_body a; /**< The first body. */
    abut_body b; /**< The second body. */
    /** The result of abut_collide(). If the hitboxes only touch, or met during a fast body's sweep,
     * `hit` is false and only the normal, the first point and the parts are set.
     */
    abut_contact contact;
    double t;         /**< The fraction of a fast body's sweep at which they met; otherwise 1. */
    uint8_t hitbox_a; /**< The index of the hitbox in `a`. */
    uint8_t hitbox_b; /**< The index of the hitbox in `b`. */
    bool sensor;      /**< Either hitbox is a sensor. */
    bool swept;       /**< They met during a fast body's sweep, and are apart now. */
    uint32_t reserved;
} abut_body_contact;

/** The contacts of the last step. They are valid until the next step, whatever is added or removed.
 * Those between bodies that stood still come first; the rest are sorted by body and hitbox.
 */
ABUT_API const abut_body_contact *abut_world_contacts(const abut_world *world, size_t *count);

/** A hitbox's contact with the tiles of one category that its body watches. There is one contact,
 * however many cells the hitbox meets.
 */
typedef struct abut_tile_contact {
    abut_body body;     /**< The body that watches. */
    uint32_t category;  /**< The tiles' category: one bit. */
    uint8_t hitbox;     /**< The index of its hitbox. */
    bool overlap;       /**< If false, the hitbox touches the tiles or met them in a sweep. */
    bool swept;         /**< A fast body met the tiles in its sweep, and is clear of them now. */
    abut_tile_ref tile; /**< The first of the tiles, by layer, row and column. */
    uint64_t reserved[2];
} abut_tile_contact;

/** The tile contacts of the last step, sorted by body, hitbox and category. They are valid until
 * the next step.
 */
ABUT_API const abut_tile_contact *abut_world_tile_contacts(const abut_world *world, size_t *count);

/** A contact that began or ended in the last step. Zero it before the first
 * abut_world_next_event().
 */
typedef struct abut_event {
    bool begin;       /**< If false, the contact ended, and either body may be gone. */
    bool sensor;      /**< Either hitbox is a sensor. */
    uint8_t hitbox_a; /**< The index of the hitbox in `a`. */
    uint8_t hitbox_b; /**< The index of the hitbox in `b`. */
    abut_body a;      /**< The first body. */
    abut_body b;      /**< The second body, or 0 for a tile contact. */
    /** The present category of a's hitbox, or 0 if it or its body was removed. */
    uint32_t category_a;
    /** The present category of b's hitbox, or 0 if it or its body was removed. For a tile contact,
     * the tiles' one category bit.
     */
    uint32_t category_b;
    uint64_t user_a; /**< The present user value of `a`, or 0 if it was removed. */
    /** The present user value of `b`, or 0 if it was removed. For a tile contact that began, that
     * of abut_tile_contact::tile; for one that ended, 0.
     */
    uint64_t user_b;
    /** If the contact began, its index in abut_world_contacts() or abut_world_tile_contacts(). */
    size_t index;
    size_t cursor[4]; /**< Private. */
    uint64_t reserved[4];
} abut_event;

/** Gets the next event, or returns false after the last. Events between bodies come first, and
 * each kind is sorted by body and hitbox. Bodies may be added and removed between calls.
 * @code
 * for (abut_event event = {0}; abut_world_next_event(world, &event);) { ... }
 * @endcode
 */
ABUT_API bool abut_world_next_event(const abut_world *world, abut_event *event);

/** Pushes the solid hitboxes of the last step's contacts apart by weight, never into a wall or a
 * static body. It measures the bodies at their present poses, so a second call carries on from the
 * first. The world remembers the pushes, so one call a frame keeps a dense crowd from jittering.
 */
ABUT_API abut_status abut_world_separate(abut_world *world, abut_error *error);

/** A whole frame for a crowd of any shapes. It slides each body by its delta along the map and the
 * static bodies, calls abut_world_step() and abut_world_separate(), and writes where the bodies
 * end. Only walls stop a slide, and nothing stops a body whose hitboxes are all sensors. Static
 * bodies move first: nothing stops them, and they push aside the bodies in their path.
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
    uint64_t bodies;           /**< Bodies in the world at the step. */
    uint64_t changed_bodies;   /**< Bodies moved, added, removed or edited before the step. */
    uint64_t pairs;            /**< Pairs of hitboxes that were tested. */
    uint64_t contacts;         /**< Contacts between bodies. */
    uint64_t still_contacts;   /**< How many of `contacts` were kept without a test. */
    uint64_t tile_contacts;    /**< Contacts with watched tiles. */
    uint64_t separated_bodies; /**< Bodies that the separation worked on. */
    double broad_ms;           /**< Milliseconds spent finding pairs. */
    double tiles_ms;           /**< Milliseconds spent finding tile contacts. */
    double narrow_ms;          /**< Milliseconds spent working out contacts. */
    double separate_ms;        /**< Milliseconds spent in the separation. */
    uint64_t reserved[13];
} abut_stats;

/** A world's counters and timings. All are zero if `world` is null. */
ABUT_API abut_stats abut_world_stats(const abut_world *world);

#ifdef __cplusplus
}
#endif
#endif
