// What a body can stand on, and how far that goes.
#ifndef ABUT_MOVER_GROUND_H
#define ABUT_MOVER_GROUND_H

#include "mover/mover.h"

// How far a point is above the body's lowest one.
double ab_height_above_feet(const ab_rules *rules, const ab_posed *body, abut_vec point);

// A round or pointed body meets the corner of a low ledge at a steep angle, where a box would stand
// on the ledge's top. It is perched there if the corner is at most `height` above its feet. This
// returns the normal of that top, or zero.
abut_vec ab_perch_normal(const ab_mover *mover, const ab_posed *body, abut_vec normal,
                         abut_vec point, double height);

// The highest perch that a body stays on.
AB_INLINE double perch_height(const ab_rules *rules) {
    return greater(rules->desc->step, rules->desc->snap);
}

// Whether a body stands on what it struck: on ground, or on a perch up to `height`.
bool ab_stands_on(const ab_mover *mover, const ab_posed *body, const ab_strike *strike,
                  double height);

// Lowers a body by up to `height`, if it then stands. Otherwise it stays, and this is no hit.
ab_strike ab_land(ab_mover *mover, ab_posed *body, double height);

// The stretch of ground that a body is about to walk along.
typedef struct ab_foothold {
    bool found;
    bool curved;   // It falls away from `edge`, so the body must land again after it.
    abut_vec edge; // Along it, of any length.
    abut_vec normal;
    double run;     // How far sideways it lasts.
    double apart;   // From the body.
    bool on_corner; // The body goes round `corner`, and so may hang below it.
    abut_vec corner;
} ab_foothold;

// `heading` is 1 or -1, along the rules' `side`. `struck` is ground that it ran into, or null.
ab_foothold ab_find_foothold(const ab_mover *mover, double heading, const ab_strike *struck);

// A short leg along the very surface that was struck.
ab_foothold ab_foothold_on(const ab_mover *mover, double heading, const ab_strike *struck);

#endif
