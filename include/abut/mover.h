/** @file
 * Moving a character in one call. It is swept, never sampled, so no speed makes it tunnel.
 *
 * A body that starts free ends free. One that starts in a solid is first pushed out of it; only
 * that push can allocate, when dozens of pieces are in its way. A shallow overlap with a body that
 * is not static only keeps it from going deeper. A call that fails moves nothing, but in a batch, a
 * move that fails on its way leaves the others made. See docs/moving.md.
 */
#ifndef ABUT_MOVER_H
#define ABUT_MOVER_H

#include "world_query.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Limits. */
enum {
    /** The most bodies that one move may carry or push, with the one that moves. */
    ABUT_MAX_PUSHED = 256,
    /** The most bodies that are pushed one by another. */
    ABUT_MAX_PUSH_CHAIN = 32
};

/** What a body does with the rest of its move when it meets something. */
typedef enum abut_response {
    ABUT_SLIDE = 0, /**< Goes on along the surface. */
    ABUT_STOP,      /**< Stays where it hit. */
    ABUT_BOUNCE,    /**< Goes on, mirrored in the surface, less any loss and friction. */
    ABUT_CROSS,     /**< Passes through, and reports it. */
    ABUT_PUSH       /**< Moves the other body ahead of it, and slides if that one cannot go. */
} abut_response;

/** Which one-way faces a move falls through. */
typedef enum abut_drop {
    ABUT_DROP_NONE = 0,  /**< They all hold it. */
    ABUT_DROP_UNDERFOOT, /**< The plank that it stands on, and those in line with that one. */
    ABUT_DROP_ALL        /**< Every one on its way. */
} abut_drop;

/** The flags of an #abut_move_result as bits, for abut_move_desc::flags. */
typedef enum abut_move_flag {
    ABUT_ON_GROUND = 1,      /**< abut_move_result::on_ground. */
    ABUT_ON_CEILING = 2,     /**< abut_move_result::on_ceiling. */
    ABUT_ON_WALL = 4,        /**< abut_move_result::on_wall. */
    ABUT_ON_LEFT_WALL = 8,   /**< abut_move_result::on_left_wall. */
    ABUT_ON_RIGHT_WALL = 16, /**< abut_move_result::on_right_wall. */
    ABUT_AT_LEDGE = 32,      /**< abut_move_result::at_ledge. */
    ABUT_STUCK = 64,         /**< abut_move_result::stuck. */
    ABUT_CUT_SHORT = 128     /**< abut_move_result::cut_short. */
} abut_move_flag;

/** Something that a move ran into or crossed. */
typedef struct abut_move_hit {
    double t;               /**< The share of the move's time that had passed, from 0 to 1. */
    double t_leave;         /**< When it left what it crossed; 1 if it is still inside. Else `t`. */
    abut_vec position;      /**< Where the body was. */
    abut_vec normal;        /**< Of unit length, out of what was met. Zero if it began inside. */
    abut_vec point;         /**< Where they met: the middle of the stretch of contact. */
    abut_found found;       /**< What it met. */
    abut_response response; /**< What the body did about it. */
    bool began_inside;      /**< It began in what it crossed. */
    bool ended_inside;      /**< It ended in what it crossed. */
    uint64_t reserved[4];
} abut_move_hit;

/** Options of a move. Null or zero is a top-down move that slides along all that is solid. */
typedef struct abut_move_desc {
    /** The direction away from gravity, of any length. It makes the move a platformer's. */
    abut_vec up;
    /** The steepest ground, in radians, below a quarter turn. Zero is 46 degrees. Needs `up`. */
    double max_slope;
    double snap; /**< A body on ground stays on it over drops up to this height. Needs `up`. */
    double step; /**< A body on ground climbs ledges up to this height. Needs `up`. */
    /** How far a body may be shifted sideways to get past a corner: a ceiling's if there is an
     * `up`, and else any. */
    double nudge;
    abut_drop drop; /**< #ABUT_DROP_UNDERFOOT needs `up`. */

    /** Slide, stop or bounce: for the categories that the next five do not name. No two of those
     * may share a bit. */
    abut_response response;
    uint32_t slide;  /**< The categories that it slides along. */
    uint32_t stop;   /**< Those that stop it. */
    uint32_t bounce; /**< Those that it bounces off. */
    uint32_t cross;  /**< Those that it crosses, solid or not. Sensors are always crossed. */
    uint32_t push;   /**< Those that it pushes. Static bodies are never pushed. */
    uint32_t ignore; /**< The categories that it neither meets nor reports. */
    const abut_body *ignore_bodies; /**< These too. They may be stale. */
    size_t ignore_body_count;       /**< The length of `ignore_bodies`. */
    /** As abut_world_query::accept. */
    bool (*accept)(void *context, const abut_found *found);
    void *context; /**< Passed to `accept`. */

    /** The size of a pixel, to keep positions on whole ones. Zero is off. */
    double pixel;
    abut_vec remainder; /**< The last move's abut_move_result::remainder. Needs `pixel`. */

    bool skip_bodies;    /**< Meets the map alone, and spends no time on other bodies. */
    bool dry_run;        /**< Gives the result, but moves no body in the world. */
    abut_move_hit *hits; /**< Receives what the body met, in order. May be null. */
    size_t hit_capacity; /**< How many fit in `hits`. */
    abut_error *error;   /**< Receives the cause of a failure. May be null. */

    /** The share of its speed into a surface that a bounce loses: 1 minus the restitution. */
    double bounce_loss;
    /** The coefficient of friction, which takes speed along the surface in a bounce. */
    double bounce_friction;
    /** A move that goes into a surface by less than this does not bounce, but slides with friction.
     * That lets a ball come to rest. */
    double bounce_threshold;
    /** Receives the #abut_move_flag bits of each body that is moved, a byte each. A dry run writes
     * them too, and a move that fails does not. May be null. */
    uint8_t *flags;
    /** The body was on ground before something else moved it, so it snaps back down to that. With
     * `flags`, this holds only for the bodies whose byte still has #ABUT_ON_GROUND. Needs `up`. */
    bool was_on_ground;
    /** A body on ground stops where its front meets a drop that is more than `snap`. Needs `up`. */
    bool stop_at_ledge;
    /** A jump ends at a sloped ceiling, and does not slide along it. Needs `up`. */
    bool stop_at_ceiling;
    /** A body of the world takes the bodies that stand on it along. Needs `up`. */
    bool carry_riders;
    uint8_t reserved_bytes[12 - sizeof(void *)]; /**< As `reserved`. */
    uint64_t reserved[7];
} abut_move_desc;

/** Something that a body touches. All zero if there is none. */
typedef struct abut_surface {
    abut_vec normal;  /**< Of unit length, towards the body. `up` in a wedge or on a ledge. */
    abut_found found; /**< What it belongs to. */
} abut_surface;

/** How a move ended. */
typedef struct abut_move_result {
    abut_status status; /**< If not #ABUT_OK, `position` is the start and the rest is zero. */
    bool stuck;         /**< The body began in a solid, too deep to be freed, and has not moved. */
    bool cut_short;     /**< The body met so many things that the rest of the move was dropped. */
    bool on_ground;     /**< It ends in touch with ground, whether it moved or not. Needs `up`. */
    bool on_ceiling;    /**< Likewise a ceiling. */
    bool on_wall;       /**< Likewise a wall. With no `up`, all is wall. */
    bool on_left_wall;  /**< A wall on its left, as seen with `up`, or else -y, at the top. */
    bool on_right_wall; /**< A wall on its right. */
    bool at_ledge;      /**< abut_move_desc::stop_at_ledge has stopped it. */
    uint32_t hit_count; /**< Hits written to abut_move_desc::hits. */
    uint32_t hits_dropped; /**< Those that did not fit. Without a buffer, crossings are
                                not looked for. */
    abut_vec position;     /**< Where the body ends. */
    /** `delta` after the slides and bounces, without the rise and fall of the ground. Divide it by
     * the time step for the new velocity. A slide down a steep slope keeps the whole fall. */
    abut_vec deflected;
    abut_vec remainder;      /**< With abut_move_desc::pixel: the fraction that is left to move. */
    abut_surface ground;     /**< With `on_ground`. */
    abut_surface ceiling;    /**< With `on_ceiling`. */
    abut_surface wall;       /**< Of several, the one that most opposes `delta`. */
    abut_surface left_wall;  /**< With `on_left_wall`. */
    abut_surface right_wall; /**< With `on_right_wall`. */
    uint64_t reserved[4];
} abut_move_result;

/** Moves a shape that has area by `delta`, among a world's bodies and map. It changes nothing, so
 * it is safe from many threads, and what it would push stays where it is.
 */
ABUT_API abut_move_result abut_move(const abut_world *world, const abut_shape *shape,
                                    abut_pose pose, abut_vec delta, const abut_move_desc *desc);

/** abut_move() through a map alone. */
ABUT_API abut_move_result abut_map_move(const abut_map *map, const abut_shape *shape,
                                        abut_pose pose, abut_vec delta, const abut_move_desc *desc);

/** Moves a body of the world, and whatever it pushes. Its first solid hitbox that is on is the one
 * that collides, under its own filter too; the others follow. With none, that is hitbox 0.
 * If that is a sensor, only the map and static bodies stop it, and it crosses the rest.
 */
ABUT_API abut_move_result abut_move_body(abut_world *world, abut_body body, abut_vec delta,
                                         const abut_move_desc *desc);

/** abut_move_body() for `count` bodies in turn. If any handle or delta is bad, none moves.
 * Each one's hits follow the last one's in the buffer. For whole pixels, add each body's remainder
 * to its delta.
 * @param stride The bytes from one delta to the next. 0: packed.
 * @param results Room for `count`, or null.
 */
ABUT_API abut_status abut_move_bodies(abut_world *world, const abut_body *bodies,
                                      const abut_vec *deltas, size_t stride, size_t count,
                                      abut_move_result *results, const abut_move_desc *desc);

/** abut_map_move() for `count` copies of one unturned shape, which do not meet each other. It
 * writes their new positions, unless it is a dry run. The rest is as for abut_move_bodies().
 * @param stride Of both `positions` and `deltas`.
 */
ABUT_API abut_status abut_map_move_batch(const abut_map *map, const abut_shape *shape,
                                         abut_vec *positions, const abut_vec *deltas, size_t stride,
                                         size_t count, abut_move_result *results,
                                         const abut_move_desc *desc);

/** A body that a platform carried, pushed or crushed. */
typedef struct abut_passenger {
    abut_body body;    /**< Its handle. */
    uint64_t user;     /**< Its abut_body_desc::user. */
    abut_vec position; /**< Where it ends. */
    abut_vec moved;    /**< Its displacement. */
    bool rides;        /**< It stood on the platform, or on another rider. */
    bool crushed;      /**< It had nowhere to go, so the platform has gone into it or through it. */
    uint8_t hitbox;    /**< With `crushed`: the platform's hitbox that did it. */
    uint32_t against_category; /**< With `crushed`: that of the tile or hitbox on its other side. */
    abut_body against;         /**< With `crushed`: the body on its other side, or 0 for the map. */
    double depth;              /**< With `crushed`: how much farther it would have had to go. */
    double angle; /**< How far the platform turned while it rode. It stays upright itself. */
} abut_passenger;

/** How a platform's move ended. */
typedef struct abut_platform_result {
    abut_status status; /**< #ABUT_OVER_LIMIT past #ABUT_MAX_PUSHED or #ABUT_MAX_PUSH_CHAIN. */
    uint32_t count;     /**< Passengers that were written. */
    uint32_t dropped;   /**< Those that did not fit. */
    uint32_t crushed;   /**< How many were crushed, written or not. */
    abut_vec position;  /**< Where the platform ends. */
    abut_vec remainder; /**< With abut_move_desc::pixel. */
    uint64_t reserved[4];
} abut_platform_result;

/** Moves a body by all of `delta`, whatever is in its way. It carries the bodies that stand on it,
 * if there is an `up`, and pushes those that it runs into, never into a wall. Static ones stay.
 * To stop short of a crush, try a dry run first.
 * @param passengers Receives them, in the order of abut_world_next(). May be null.
 * @param desc `up`, `max_slope`, `snap`, `pixel`, `dry_run` and what to ignore or cross count.
 * `skip_bodies` is #ABUT_BAD_ARGUMENT.
 */
ABUT_API abut_platform_result abut_move_platform(abut_world *world, abut_body body, abut_vec delta,
                                                 abut_passenger *passengers, size_t capacity,
                                                 const abut_move_desc *desc);

/** abut_move_platform() to a new pose, by the way that abut_pose_between() takes. Riders are
 * carried round. With `pixel`, it goes to the nearest whole one. The pose must keep the body's
 * `mirror`.
 */
ABUT_API abut_platform_result abut_move_platform_to(abut_world *world, abut_body body,
                                                    abut_pose pose, abut_passenger *passengers,
                                                    size_t capacity, const abut_move_desc *desc);

/** How a turn ended. */
typedef struct abut_turn_result {
    abut_status status; /**< If not #ABUT_OK, the rest is zero. */
    bool stuck;         /**< As abut_move_result::stuck. */
    bool blocked;       /**< Something stopped it. Otherwise the last three are zero. */
    double angle;       /**< How far it turned. */
    abut_pose pose;     /**< Where it ends. */
    abut_vec normal;    /**< Of unit length, out of what stopped it. */
    abut_vec point;     /**< Where they met. */
    abut_found found;   /**< What stopped it. */
    uint64_t reserved[4];
} abut_turn_result;

/** Turns a body about its position by `angle`, of any size, or until it meets something solid. It
 * collides as in abut_move_body(), and pushes nothing.
 * @param desc `dry_run`, `skip_bodies`, #ABUT_DROP_ALL and what to ignore or cross count.
 */
ABUT_API abut_turn_result abut_turn_body(abut_world *world, abut_body body, double angle,
                                         const abut_move_desc *desc);

/** Whether a new shape fits. */
typedef struct abut_reshape_result {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    bool blocked;       /**< There is no room for it. */
    abut_vec position;  /**< Where the new shape stands, or would. */
    abut_found blocker; /**< What is deepest in its way, if it is blocked. */
    uint64_t reserved[4];
} abut_reshape_result;

/** Finds where `to` must stand to take the place of `from`, and whether it fits. It changes
 * nothing.
 * @param anchor The point of their bounds that stays put, from -1 to 1 on each axis of the world:
 * (0, 0) is the centre, and (0, 1) the middle of the bottom, for crouching.
 * @param desc With `nudge`, the shape may be shifted that far to make it fit.
 */
ABUT_API abut_reshape_result abut_reshape(const abut_world *world, const abut_shape *from,
                                          const abut_shape *to, abut_pose pose, abut_vec anchor,
                                          const abut_move_desc *desc);

/** abut_reshape() for the hitbox that a body collides with. If it is not blocked, or with `force`,
 * the body takes the new shape and position. Its next move frees a body that was forced.
 */
ABUT_API abut_reshape_result abut_reshape_body(abut_world *world, abut_body body,
                                               const abut_shape *to, abut_vec anchor, bool force,
                                               const abut_move_desc *desc);

/** Where a probe looks from: a body of the world, or else a shape under a pose. */
typedef struct abut_prober {
    abut_body body;          /**< The body, or 0. */
    const abut_shape *shape; /**< The shape, or null. */
    abut_pose pose;          /**< Of `shape`. */
} abut_prober;

/** What a probe found. */
typedef struct abut_probe_result {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    bool hit;           /**< Otherwise the rest is zero. */
    double distance;    /**< To the wall, or from the body's middle to the ladder's, sideways. */
    double height;      /**< Of the top of the ledge or ladder, above the body's feet. */
    abut_vec point;     /**< On the wall; the ledge's corner; the middle of the ladder's top. */
    abut_vec position;  /**< For the body: against the wall; on the ledge; centred on the ladder. */
    abut_vec normal;    /**< Of the wall, of the ledge's top, or `up`. */
    abut_found found;   /**< The wall, ledge or ladder. */
    uint64_t reserved[4];
} abut_probe_result;

/** Finds a wall that the body would meet or touch within `reach`. A ramp or ceiling is none. */
ABUT_API abut_probe_result abut_probe_wall(const abut_world *world, abut_prober from,
                                           abut_vec reach, const abut_move_desc *desc);

/** Finds the top of a wall within `reach`, at most `height` above the body's feet, if the body can
 * rise to it and stand with its middle over the edge. Needs `up`.
 */
ABUT_API abut_probe_result abut_probe_ledge(const abut_world *world, abut_prober from,
                                            abut_vec reach, double height,
                                            const abut_move_desc *desc);

/** Finds the nearest ladder that the body overlaps or stands on top of: tiles or hitboxes of these
 * categories, solid or not, stacked along `up`. Needs `up`.
 */
ABUT_API abut_probe_result abut_probe_ladder(const abut_world *world, abut_prober from,
                                             uint32_t categories, const abut_move_desc *desc);

#ifdef __cplusplus
}
#endif
#endif
