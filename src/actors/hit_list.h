// The hit list: what a move ran into and what it crossed, in time order, written to the caller's
// buffer. The move reports its path one straight segment at a time.
#ifndef ABUT_ACTORS_HIT_LIST_H
#define ABUT_ACTORS_HIT_LIST_H

#include "actors/actor.h"

typedef struct ab_hit_list {
    const ab_actor *actor;
    abut_move_hit *hits;
    size_t capacity;
    uint32_t count, dropped;
    bool begun;  // The path has had its first point.
    abut_vec at; // The end of the path so far.
    double time; // The fraction of the move's time that had passed at `at`.
} ab_hit_list;

// Extends the path in a straight line to `at`, and lists the sensors and other crossed tiles and
// hitboxes along that segment.
void ab_hit_list_extend_path(ab_hit_list *list, abut_vec at, double time);

// Lists a collision at the current end of the path.
void ab_hit_list_add(ab_hit_list *list, const ab_move_contact *touch, abut_response response);

#endif
