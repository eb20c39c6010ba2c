// What a body touches where it stands.
#ifndef ABUT_MOVER_TOUCHES_H
#define ABUT_MOVER_TOUCHES_H

#include "mover/mover.h"

typedef struct ab_touch {
    bool found;
    bool curved, one_way;
    abut_vec normal, point;
    abut_vec contact_normal; // Not `normal` on a perch, which has that of the ledge's top.
    double score, length;    // What ranks it among those of its kind.
    ab_source source;
} ab_touch;

typedef struct ab_touches {
    ab_touch ground, ceiling, wall, sides[2]; // Left, then right.
} ab_touches;

// For a free body. `delta` picks among walls. With a `pixel`, all that the body is less than that
// from, along an axis, counts.
void ab_find_touches(ab_mover *mover, abut_vec delta, double pixel, ab_touches *touches);

#endif
