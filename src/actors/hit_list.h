// The list of what a move ran into and crossed, in the caller's buffer.
#ifndef ABUT_ACTORS_HIT_LIST_H
#define ABUT_ACTORS_HIT_LIST_H

#include "actors/actor.h"

typedef struct ab_hit_list {
    const ab_actor *actor;
    abut_move_hit *hits;
    size_t capacity;
    uint32_t count, dropped;
    bool begun;
    abut_vec at; // Where the path has got to,
    double time; // and when.
} ab_hit_list;

// Extends the path in a straight line, and lists what that crosses.
void ab_hit_list_to(ab_hit_list *list, abut_vec at, double time);

// Lists a hit at the end of the path.
void ab_hit_list_add(ab_hit_list *list, const ab_touch *touch, abut_response response);

#endif
