// The list of what a move ran into and crossed, in the caller's buffer.
#ifndef ABUT_MOVER_TRAIL_H
#define ABUT_MOVER_TRAIL_H

#include "mover/mover.h"

typedef struct ab_trail {
    const ab_mover *mover;
    abut_move_hit *hits;
    size_t capacity;
    uint32_t count, dropped;
    bool begun;
    abut_vec at; // Where the path has got to,
    double time; // and when.
} ab_trail;

// Extends the path in a straight line, and lists what that crosses.
void ab_trail_to(ab_trail *trail, abut_vec at, double time);

// Lists a hit at the end of the path.
void ab_trail_hit(ab_trail *trail, const ab_source *source, abut_vec normal, abut_vec point,
                  abut_response response);

#endif
