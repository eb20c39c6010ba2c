// Getting past what a body struck by the least shift: up a step, or round a corner.
#ifndef ABUT_MOVER_SIDESTEP_H
#define ABUT_MOVER_SIDESTEP_H

#include "mover/mover.h"

typedef struct ab_climb {
    bool possible;
    bool cramped;            // A wall stopped it on the way across.
    ab_posed raised, landed; // Level with the top of the ledge, and then standing on it.
    abut_vec crossed;        // Where it was before it landed.
    double share;            // Of the way across that it made.
    ab_strike top;
} ab_climb;

// Tries to take a body up the wall that it struck, by at most `height`, and then `across`, along
// the rules' `side`, onto ground.
ab_climb ab_try_climb(ab_mover *mover, const ab_posed *body, const ab_strike *wall, double height,
                      double across);

// How far across a body goes when it climbs: until its middle is over the edge.
double ab_half_width(const ab_rules *rules, const ab_posed *body);

// Shifts the mover's body by at most `reach`, square to the unit vector `ahead`, if that lets it go
// on that way. It does not shift against `rest`, the rest of the move.
bool ab_nudge_past(ab_mover *mover, const ab_strike *strike, abut_vec ahead, abut_vec rest,
                   double reach);

#endif
