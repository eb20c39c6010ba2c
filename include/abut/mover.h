/** @file
 * Moving one body: it is swept, never sampled, so no speed makes it tunnel.
 */
#ifndef ABUT_MOVER_H
#define ABUT_MOVER_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What a body does with the rest of its move when it hits something. */
typedef enum abut_response {
    ABUT_SLIDE = 0, /**< Goes on along the surface. */
    ABUT_STOP,      /**< Stays where it hit. */
    ABUT_BOUNCE     /**< Goes on, mirrored in the surface. */
} abut_response;

/** Something that a move ran into. */
typedef struct abut_move_hit {
    double t;          /**< The share of the move's time that had passed, from 0 to 1. */
    abut_vec position; /**< Where the body was. */
    abut_vec normal;
    abut_vec point;
    abut_tile_ref tile;
    abut_response response;
    uint64_t reserved[6];
} abut_move_hit;

/** Options of a move. */
typedef struct abut_move_desc {
    abut_response response;
    abut_filter filter;
    abut_move_hit *hits; /**< Receives what the body ran into, in order. May be null. */
    size_t hit_capacity;
    uint64_t reserved[24];
} abut_move_desc;

/** How a move ended. */
typedef struct abut_move_result {
    abut_status status; /**< If not #ABUT_OK, `position` is the start and the rest is zero. */
    bool stuck;         /**< The body began in a solid, too deep to be freed, and has not moved. */
    bool cut_short;     /**< The body hit so many things that the rest of the move was dropped. */
    abut_vec position;
    /** `delta` after the slides and bounces. Divide it by the time step for the new velocity. */
    abut_vec deflected;
    uint32_t hit_count;    /**< Hits written to abut_move_desc::hits. */
    uint32_t hits_dropped; /**< Hits that did not fit there. */
    uint64_t reserved[4];
} abut_move_result;

/** Moves a shape that has area through a map by `delta`.
 * A body that starts free ends free. One that starts in a solid is first pushed out of it.
 * Only that push can allocate, from the map's allocator, when dozens of pieces are in its way.
 */
ABUT_API abut_move_result abut_map_move(const abut_map *map, const abut_shape *shape,
                                        abut_pose pose, abut_vec delta, const abut_move_desc *desc);

#ifdef __cplusplus
}
#endif
#endif
