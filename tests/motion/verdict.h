// The rules of motion, as plain geometry can judge them.
#ifndef ABUT_TESTS_MOTION_VERDICT_H
#define ABUT_TESTS_MOTION_VERDICT_H

#include "motion/room.h"

// A move that was made, with all positions from the room's origin. No hit was dropped.
typedef struct trial {
    const room *place;
    abut_move_desc desc;
    abut_vec from, delta;
    abut_move_result moved;
} trial;

// Whether the body is in no solid by more than `depth`.
bool is_free(const room *place, abut_vec at, double depth);

// The rule that the move broke, or null.
const char *broken_rule(const trial *move);

#endif
