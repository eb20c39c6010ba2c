// Moving a body among solids so that it is free wherever it stops.
#ifndef ABUT_NARROW_SLIDE_H
#define ABUT_NARROW_SLIDE_H

#include "narrow/solids.h"

// A body meets no more things than this in one move.
enum { AB_MAX_MOVE_HITS = 256 };

// The gap that a body leaves at a surface that it cannot meet exactly.
AB_INLINE double stop_gap(const ab_posed *body) {
    return AB_STOP_GAP_SHARE * shape_size(body->shape) + 4 * posed_rounding(body, 0);
}

// Pushes a body out of whatever it starts in. It is `hit` if it is stuck there, and has not moved.
abut_verdict ab_free_body(ab_posed *body, const ab_solids *solids);

// Moves a free body along `delta` until it meets something. The strike's `t` is the share made.
ab_strike ab_advance(ab_posed *body, abut_vec delta, const ab_solids *solids);

// What is left of `move` along a surface.
AB_INLINE abut_vec along_surface(abut_vec move, abut_vec normal) {
    abut_vec tangent = vec_tangent(normal);
    return vec_add(vec_scale(tangent, vec_dot(move, tangent)), vec(0, 0));
}

typedef enum ab_reaction { AB_SLIDE, AB_STOP, AB_BOUNCE } ab_reaction;

// Hears of a hit at `time`, from 0 to 1, with the body at `at`.
typedef ab_reaction (*ab_hit_listener)(void *context, const ab_strike *strike, abut_vec at,
                                       double time);

typedef struct ab_slide_end {
    abut_status status;
    bool cut_short;
    abut_vec deflected; // `delta`, after the same slides and bounces.
} ab_slide_end;

// Moves a free body by all of `delta`. With no listener it slides on everything.
ab_slide_end ab_slide(ab_posed *body, abut_vec delta, const ab_solids *solids,
                      ab_hit_listener listen, void *context);

#endif
