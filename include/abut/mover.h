/** @file
 * Moving a character in one call. The move is swept, never sampled, so no speed makes it tunnel.
 *
 * A body that starts free of solids ends free. A body that starts in a solid is first pushed out
 * of it. Only that push-out can allocate, when dozens of pieces are in its way. A shallow overlap
 * with a body that is not static is not pushed out, but is kept from getting deeper.
 *
 * A call that fails moves nothing. The exception is a batch: if one of its moves fails after the
 * arguments have been checked, the others are still made. See docs/guides/moving.md.
 */
#ifndef ABUT_MOVER_H
#define ABUT_MOVER_H

#include "world_query.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Limits. */
enum {
    /** The most bodies that one move may affect: the moving body and all that it carries or
     * pushes. */
    ABUT_MAX_PUSHED = 256,
    /** The longest row of bodies that can be pushed, each by the one behind it. */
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
    ABUT_DROP_NONE = 0,  /**< None: every one-way face holds the body. */
    ABUT_DROP_UNDERFOOT, /**< The face that it stands on, and those in line with that face. */
    ABUT_DROP_ALL        /**< Every one-way face on its path. */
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
    double t; /**< The fraction of the move's time that had passed, from 0 to 1. */
    /** For a crossing, the time at which the body left, or 1 if it is still inside. Otherwise
     * `t`. */
    double t_leave;
    abut_vec position;      /**< Where the body was. */
    abut_vec normal;        /**< Of unit length, out of what was met. Zero with `began_inside`. */
    abut_vec point;         /**< Where they met: the middle of the stretch of contact. */
    abut_found found;       /**< What it met. */
    abut_response response; /**< What the body did about it. */
    bool began_inside;      /**< The body began the move inside what it crossed. */
    bool ended_inside;      /**< The body ended the move inside what it crossed. */
    uint64_t reserved[4];
} abut_move_hit;

/** Options of a move. Null or zero is a top-down move that slides along all that is solid. */
typedef struct abut_move_desc {
    /** The direction away from gravity, of any length. If it is not zero, the move is a
     * platformer's, with ground, walls and ceilings. */
    abut_vec up;
    /** The steepest ground, in radians, below a quarter turn. Zero is 46 degrees. Needs `up`. */
    double max_slope;
    double snap; /**< A body on ground stays on it over drops up to this height. Needs `up`. */
    double step; /**< A body on ground climbs ledges up to this height. Needs `up`. */
    /** How far a body may be shifted sideways to get past a corner (corner correction). With
     * `up` this applies only to the corners of ceilings. */
    double nudge;
    abut_drop drop; /**< The one-way faces to fall through. #ABUT_DROP_UNDERFOOT needs `up`. */

    /** The default response: slide, stop or bounce. It applies to the categories that are not in
     * `slide`, `stop`, `bounce`, `cross` or `push`. No category may be in two of those. */
    abut_response response;
    uint32_t slide;  /**< The categories that it slides along. */
    uint32_t stop;   /**< The categories that stop it. */
    uint32_t bounce; /**< The categories that it bounces off. */
    uint32_t cross;  /**< The categories that it crosses, solid or not. It crosses all sensors. */
    uint32_t push;   /**< The categories that it pushes. Static bodies are never pushed. */
    uint32_t ignore; /**< The categories that it neither meets nor reports. */
    const abut_body *ignore_bodies; /**< Bodies to ignore. Stale handles are allowed. */
    size_t ignore_body_count;       /**< The length of `ignore_bodies`. */
    /** As abut_world_query::accept. */
    bool (*accept)(void *context, const abut_found *found);
    void *context; /**< Passed to `accept`. */

    /** The size of a pixel, to keep positions on whole pixels. Zero turns that off. */
    double pixel;
    abut_vec remainder; /**< The last move's abut_move_result::remainder. Needs `pixel`. */

    bool skip_bodies;    /**< Meets the map alone, and spends no time on other bodies. */
    bool dry_run;        /**< Gives the result, but moves no body in the world. */
    abut_move_hit *hits; /**< Receives what the body met, in order. May be null. */
    size_t hit_capacity; /**< How many fit in `hits`. */
    abut_error *error;   /**< Receives the cause of a failure. May be null. */

    /** The fraction of its speed into a surface that a bounce loses: 1 minus the restitution. */
    double bounce_loss;
    /** The coefficient of friction, which reduces the speed along the surface in a bounce. */
    double bounce_friction;
    /** A move that goes into a surface by less than this does not bounce, but slides with friction.
     * That lets a ball come to rest. */
    double bounce_threshold;
    /** Receives the #abut_move_flag bits of each body that is moved, a byte each. A dry run writes
     * them too, and a move that fails does not. May be null. */
    uint8_t *flags;
    /** Says that the body was on ground before something else moved it, so that it first snaps
     * back down. With `flags`, this applies only to bodies whose byte has #ABUT_ON_GROUND.
     * Needs `up`. */
    bool was_on_ground;
    /** A body on ground stops where its front meets a drop deeper than `snap`. Needs `up`. */
    bool stop_at_ledge;
    /** A jump ends at a sloped ceiling, and does not slide along it. Needs `up`. */
    bool stop_at_ceiling;
    /** A body of the world carries the bodies that stand on it. Needs `up`. */
    bool carry_riders;
    uint8_t reserved_bytes[12 - sizeof(void *)]; /**< Reserved: leave at zero. */
    uint64_t reserved[7];
} abut_move_desc;

/** Something that a body touches. All zero if there is none. */
typedef struct abut_surface {
    abut_vec normal;  /**< Of unit length, towards the body. `up` in a wedge or on a ledge. */
    abut_found found; /**< The tile or hitbox that the surface belongs to. */
} abut_surface;

/** How a move ended. */
typedef struct abut_move_result {
    abut_status status; /**< If not #ABUT_OK, `position` is the start and the rest is zero. */
    bool stuck;         /**< The body began in a solid, too deep to be freed, and has not moved. */
    bool cut_short;     /**< The body met so many things that the rest of the move was dropped. */
    bool on_ground;     /**< The body ends touching ground, whether it moved or not. Needs `up`. */
    bool on_ceiling;    /**< The body ends touching a ceiling. Needs `up`. */
    bool on_wall;       /**< The body ends touching a wall. With no `up`, every surface is one. */
    bool on_left_wall;  /**< It touches a wall on its left, seen with `up` (or else -y) on top. */
    bool on_right_wall; /**< It touches a wall on its right. */
    bool at_ledge;      /**< abut_move_desc::stop_at_ledge has stopped it. */
    uint32_t hit_count; /**< Hits written to abut_move_desc::hits. */
    /** Hits that did not fit in the buffer. Without a buffer, crossings are not counted. */
    uint32_t hits_dropped;
    abut_vec position; /**< Where the body ends. */
    /** `delta` after the slides and bounces, without the rise and fall of the ground. Divide it by
     * the time step for the new velocity. A slide down a steep slope keeps the whole fall. */
    abut_vec deflected;
    /** With abut_move_desc::pixel: the part of a pixel that is left to move. */
    abut_vec remainder;
    abut_surface ground;     /**< Set if `on_ground` is. */
    abut_surface ceiling;    /**< Set if `on_ceiling` is. */
    abut_surface wall;       /**< Set if `on_wall` is: the wall that most opposes `delta`. */
    abut_surface left_wall;  /**< Set if `on_left_wall` is. */
    abut_surface right_wall; /**< Set if `on_right_wall` is. */
    uint64_t reserved[4];
} abut_move_result;

/** Moves a shape, which must have area, by `delta` among a world's bodies and map. The world is not
 * changed, so many threads may call this at once, and bodies that the shape would push stay put.
 */
ABUT_API abut_move_result abut_move(const abut_world *world, const abut_shape *shape,
                                    abut_pose pose, abut_vec delta, const abut_move_desc *desc);

/** abut_move() through a map alone. */
ABUT_API abut_move_result abut_map_move(const abut_map *map, const abut_shape *shape,
                                        abut_pose pose, abut_vec delta, const abut_move_desc *desc);

/** Moves a body of the world, and whatever it pushes. The body collides with one hitbox: its first
 * solid one that is on, or else hitbox 0. That hitbox's filter applies as well as the
 * descriptor's. If that hitbox is a sensor, only the map and static bodies stop it, and it crosses
 * other bodies.
 */
ABUT_API abut_move_result abut_move_body(abut_world *world, abut_body body, abut_vec delta,
                                         const abut_move_desc *desc);

/** abut_move_body() for `count` bodies in turn. If any handle or delta is bad, no body moves. Each
 * body's hits follow the previous body's in the buffer. For whole pixels, add each body's
 * remainder to its delta.
 * @param stride The bytes from one delta to the next, or 0 if they are packed.
 * @param results Room for `count` results, or null.
 */
ABUT_API abut_status abut_move_bodies(abut_world *world, const abut_body *bodies,
                                      const abut_vec *deltas, size_t stride, size_t count,
                                      abut_move_result *results, const abut_move_desc *desc);

/** abut_map_move() for `count` copies of one unturned shape, which do not collide with each other.
 * Their new positions are written to `positions`, unless this is a dry run. Errors, hits and
 * `results` are as for abut_move_bodies().
 * @param stride The bytes from one item to the next in both arrays, or 0 if they are packed.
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
    uint8_t hitbox;    /**< With `crushed`: the index of the platform's hitbox that crushed it. */
    uint32_t against_category; /**< With `crushed`: the category of what it was crushed against. */
    abut_body against; /**< With `crushed`: the body it was crushed against, or 0 for the map. */
    double depth;      /**< With `crushed`: how much farther it would have had to go. */
    double angle; /**< How far the platform turned while the body rode it. A rider does not turn. */
} abut_passenger;

/** How a platform's move ended. */
typedef struct abut_platform_result {
    abut_status status; /**< #ABUT_OVER_LIMIT past #ABUT_MAX_PUSHED or #ABUT_MAX_PUSH_CHAIN. */
    uint32_t count;     /**< Passengers that were written. */
    uint32_t dropped;   /**< Passengers that did not fit. */
    uint32_t crushed;   /**< How many were crushed, written or not. */
    abut_vec position;  /**< Where the platform ends. */
    /** With abut_move_desc::pixel: the part of a pixel that is left to move. */
    abut_vec remainder;
    uint64_t reserved[4];
} abut_platform_result;

/** Moves a body by all of `delta`, whatever is in its way. It carries the bodies that stand on it,
 * if there is an `up`, and pushes those that it runs into, but never into a wall. Static bodies
 * are not moved. To stop short of a crush, try a dry run first.
 * @param passengers Receives the bodies that were carried, pushed or crushed, in the order of
 * abut_world_next(). May be null.
 * @param desc The options that apply are `up`, `max_slope`, `snap`, `pixel`, `dry_run` and those
 * that say what to ignore or cross. Setting `skip_bodies` is #ABUT_BAD_ARGUMENT.
 */
ABUT_API abut_platform_result abut_move_platform(abut_world *world, abut_body body, abut_vec delta,
                                                 abut_passenger *passengers, size_t capacity,
                                                 const abut_move_desc *desc);

/** abut_move_platform() to a new pose, along the path that abut_pose_between() takes. Riders are
 * carried round as the platform turns. With `pixel`, the platform's position is rounded to the
 * nearest whole pixel. The pose must keep the body's `mirror`.
 */
ABUT_API abut_platform_result abut_move_platform_to(abut_world *world, abut_body body,
                                                    abut_pose pose, abut_passenger *passengers,
                                                    size_t capacity, const abut_move_desc *desc);

/** How a turn ended. */
typedef struct abut_turn_result {
    abut_status status; /**< If not #ABUT_OK, the rest is zero. */
    bool stuck;         /**< As abut_move_result::stuck. */
    bool blocked;     /**< Something stopped it. If not, `normal`, `point` and `found` are zero. */
    double angle;     /**< How far it turned, in radians. */
    abut_pose pose;   /**< Where it ends. */
    abut_vec normal;  /**< Of unit length, out of what stopped it. */
    abut_vec point;   /**< Where they met. */
    abut_found found; /**< What stopped it. */
    uint64_t reserved[4];
} abut_turn_result;

/** Turns a body about its position by `angle`, of any size, or until it meets something solid. It
 * collides as in abut_move_body(), and pushes nothing.
 * @param desc The options that apply are `dry_run`, `skip_bodies`, #ABUT_DROP_ALL and those that
 * say what to ignore or cross.
 */
ABUT_API abut_turn_result abut_turn_body(abut_world *world, abut_body body, double angle,
                                         const abut_move_desc *desc);

/** Whether a new shape fits. */
typedef struct abut_reshape_result {
    abut_status status; /**< #ABUT_OK, or why the call failed. */
    bool blocked;       /**< There is no room for the new shape. */
    abut_vec position;  /**< Where the new shape stands, or would. */
    abut_found blocker; /**< What is deepest in its way, if it is blocked. */
    uint64_t reserved[4];
} abut_reshape_result;

/** Finds where the shape `to` must stand to replace the shape `from`, and whether it fits there.
 * The world is not changed.
 * @param anchor The point of the shapes' bounds that stays put, from -1 to 1 on each axis of the
 * world: (0, 0) is the centre, and (0, 1) the middle of the bottom, for crouching.
 * @param desc With `nudge`, the shape may be shifted that far to make it fit.
 */
ABUT_API abut_reshape_result abut_reshape(const abut_world *world, const abut_shape *from,
                                          const abut_shape *to, abut_pose pose, abut_vec anchor,
                                          const abut_move_desc *desc);

/** abut_reshape() for the hitbox that a body collides with. If the new shape fits, or with `force`,
 * the body takes that shape and position. A body that was forced into a solid is pushed out by its
 * next move.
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
    bool hit;           /**< Something was found. If not, the fields below are zero. */
    double distance;    /**< To the wall, or from the body's middle to the ladder's, sideways. */
    double height;      /**< Of the top of the ledge or ladder, above the body's feet. */
    /** By probe: a point on the wall, the ledge's corner, or the middle of the ladder's top. */
    abut_vec point;
    /** Where to put the body: against the wall, on the ledge, or centred on the ladder. */
    abut_vec position;
    abut_vec normal;  /**< Of the wall or of the ledge's top. For a ladder it is `up`. */
    abut_found found; /**< The wall, ledge or ladder. */
    uint64_t reserved[4];
} abut_probe_result;

/** Finds a wall that the body would meet or touch within `reach`. Ground and ceilings do not count.
 */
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
