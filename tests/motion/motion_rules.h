// Checks one move in a room against the rules of motion in docs/reference/guarantees.md, with plain
// geometry that shares no code with the library.
#ifndef ABUT_TESTS_MOTION_MOTION_RULES_H
#define ABUT_TESTS_MOTION_MOTION_RULES_H

#include "motion/room.h"

// A move and its result. Positions are relative to the room's origin, and `desc.hits` holds every
// hit.
typedef struct trial {
    const room *place;
    abut_move_desc desc;
    abut_vec from, delta;
    abut_move_result moved;
} trial;

// Whether the body is no deeper than `depth` in any solid. One-way solids do not count.
bool is_free(const room *place, abut_vec at, double depth);

// A description of the first rule that the move broke, or null if it broke none.
const char *broken_rule(const trial *move);

#endif
