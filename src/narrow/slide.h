// Moving a body among solids so that it is free wherever it stops.
#ifndef ABUT_NARROW_SLIDE_H
#define ABUT_NARROW_SLIDE_H

#include "narrow/solids.h"

// A body meets no more things than this in one move.
enum { AB_MAX_MOVE_HITS = 256 };

// The gap that a body leaves at a surface that it cannot meet exactly.
AB_INLINE double stop_gap_at(double size, double magnitude) {
    return AB_STOP_GAP_SHARE * size + 4 * rounding_error(magnitude, size);
}

AB_INLINE double stop_gap(const ab_posed *body) {
    return stop_gap_at(shape_size(body->shape),
                       vec_largest(body->pose.at) + bounds_magnitude(body->shape->core));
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

AB_INLINE abut_vec mirrored_in(abut_vec move, abut_vec normal) {
    return vec_along(move, normal, -2 * vec_dot(move, normal));
}

// Leans a move that follows a slope just enough outwards to outweigh its own rounding.
AB_INLINE abut_vec lean_out(abut_vec move, abut_vec normal) {
    return vec_on_axis(normal) ? move : vec_along(move, normal, 0x1p-48 * vec_largest(move));
}

// A move under way.
typedef struct ab_slider {
    abut_vec deflected; // All of the move, after the slides and bounces so far.
    abut_vec wish;      // No slide leads against this.
    double left;        // The share of its time.
    // On an axis where nothing has turned the move, `straight` is not zero, and the body ends
    // exactly at `goal`, however many legs it takes.
    abut_vec straight, goal;
    int hits;
    bool cut_short;
    abut_status status;
} ab_slider;

AB_INLINE ab_slider slider_begin(abut_vec at, abut_vec delta) {
    return (ab_slider){.deflected = delta,
                       .wish = delta,
                       .left = 1,
                       .straight = delta,
                       .goal = vec_add(at, delta)};
}

AB_INLINE void slider_turn(ab_slider *slider, abut_vec deflected) {
    slider->deflected = deflected;
    slider->straight = vec(deflected.x == slider->straight.x ? deflected.x : 0,
                           deflected.y == slider->straight.y ? deflected.y : 0);
}

// What is left of the move for a body at `at`.
AB_INLINE abut_vec slider_rest(const ab_slider *slider, abut_vec at) {
    abut_vec rest = vec_scale(slider->deflected, slider->left);
    if (slider->left == 1) {
        return rest;
    }
    return vec(slider->straight.x != 0 ? slider->goal.x - at.x : rest.x,
               slider->straight.y != 0 ? slider->goal.y - at.y : rest.y);
}

typedef enum ab_reaction {
    AB_SLIDE,
    AB_STOP,
    AB_BOUNCE,
    AB_GO_ON, // The listener has cleared the way, or moved the body past.
    AB_PAUSE  // The listener's caller takes over the rest of the move.
} ab_reaction;

// Hears of a hit, once the body and the slider have come up to it. It may change both.
typedef ab_reaction (*ab_hit_listener)(void *context, const ab_strike *strike);

// Moves a free body by what is left of a move. With no listener it slides on everything.
void ab_slide(ab_posed *body, ab_slider *slider, const ab_solids *solids, ab_hit_listener listen,
              void *context);

// Where a body ends that is freed, if need be, and then slides. On a failure it stays where it was.
abut_vec ab_free_and_slide(ab_posed *body, abut_vec delta, const ab_solids *solids);

#endif
