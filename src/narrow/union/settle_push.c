// Pushes the shape out of the solid that it is deepest in, again and again. Each push adds a
// "nudge" to the depth, which starts below one rounding error and keeps doubling.
#include "narrow/union/settle_push.h"

#include "narrow/union/overlap.h"

// Enough doublings for the nudge to grow from below one rounding error to any leeway in use.
enum { SETTLE_TRIES = 48 };

// A thin shape that is pushed straight back and forth this many times in a row is on an internal
// edge, and no nudge will free it.
enum { MOST_SETTLE_BOUNCES = 6 };

// The move that gains `depth` along `normal`. In a wedge, moving straight along `normal` would lead
// back into the previous wall, whose normal is `last_normal`. So the move then runs along that
// wall, unless it would be longer than `leeway`.
static abut_vec settling_move(abut_vec normal, double depth, abut_vec last_normal, double leeway) {
    double sine = vec_cross(last_normal, normal);
    if (vec_dot(last_normal, normal) < 0 && depth < fabs(sine) * leeway) {
        return vec_scale(vec_tangent(last_normal), depth / sine);
    }
    return vec_scale(normal, depth);
}

bool ab_settle_push(const ab_posed *a, const ab_solids *b, double leeway, abut_vec *push) {
    abut_vec moved = *push, last_normal = {0};
    double nudge = posed_rounding(a, vec_largest(moved)) / 4;
    int bounces = 0;
    for (int i = 0; i < SETTLE_TRIES && vec_largest(vec_sub(moved, *push)) <= leeway; i++) {
        ab_posed there = posed_at(a, vec_add(a->pose.at, moved));
        abut_verdict verdict = ab_solids_overlap(&there, b);
        if (!verdict.hit) {
            *push = moved;
            return verdict.status == ABUT_OK;
        }
        ab_deepest_overlap deepest = ab_find_deepest_overlap(&there, b);
        bool bounced = vec_largest(vec_add(deepest.normal, last_normal)) <= AB_ANGLE_NOISE;
        bounces = bounced ? bounces + 1 : 0;
        if (!deepest.found || (bounces == MOST_SETTLE_BOUNCES && !shape_has_area(a->shape))) {
            return false;
        }
        // An axis-aligned face is first tried with no nudge. A nudge would make a channel of
        // exactly the shape's width too narrow to fit in.
        bool exact = vec_on_axis(deepest.normal) && !vec_equal(deepest.normal, last_normal);
        double depth = deepest.depth + (exact ? 0 : nudge);
        moved = vec_add(moved, settling_move(deepest.normal, depth, last_normal, leeway));
        nudge *= exact ? 1 : 2;
        last_normal = deepest.normal;
    }
    return false;
}
