// A step is a short face, the riser, between two long faces that run in the same direction:
//
//                ________ after
//       ________| riser
//       before
//
// A step is deliberate if the next riser up or down the same flight is near, because the two are
// then part of a stair.
#include "cli/check/tiny_steps.h"

// Limits on the angle between one face and the next, as cosines: 60, 20 and 2.6 degrees.
static const double square_turn = 0.5; // Less of a turn is a slope, unless along an axis.
static const double least_turn = 0.94; // Less of a turn is a bend in a curve.
static const double no_turn = 0.999;

// The shortest face, in pixels, on either side of a step. Shorter faces are the detail of a drawn
// shape: a curve, or a corner that is rounded in pixels.
static const double least_tread = 4;

static double length_of(const outline_face *face) {
    return dot(moved(face->to, face->from, -1), quarter_turn(face->normal));
}

// Whether the outline turns sharply one way into the riser, and back the other way out of it.
static bool is_zigzag(const outline_face *riser) {
    abut_vec before = riser->before->normal, after = riser->after->normal;
    abut_vec rise = quarter_turn(riser->normal);
    double first = dot(before, riser->normal), second = dot(after, riser->normal);
    bool upright = max_of(fabs(rise.x), fabs(rise.y)) > no_turn;
    return dot(before, rise) * dot(after, rise) > 0 && dot(before, after) > square_turn &&
           max_of(first, second) < least_turn && (upright || min_of(first, second) < square_turn);
}

// Whether `other` is a riser a little farther up or down the same flight. The two need not share a
// tread, since a ladder's hole may lie between them.
static bool is_next_riser(const fault_search *self, const outline_face *riser,
                          const outline_face *other) {
    abut_vec apart = moved(middle_of(other->bounds), middle_of(riser->bounds), -1);
    double run = -dot(apart, riser->normal), rise = dot(apart, riser->before->normal);
    double highest = 2 * self->limits.step + EPSILON;
    return dot(other->normal, riser->normal) > no_turn && length_of(other) <= highest &&
           run * rise > EPSILON && fabs(run) <= self->limits.tread + EPSILON &&
           fabs(rise) <= highest;
}

static bool is_in_stair(const fault_search *self, const outline_face *faces, size_t count,
                        size_t index) {
    const outline_face *riser = &faces[index];
    // A riser belongs to a stair only if it is nearly square to the face before it. Slopes that
    // each just miss the next slope are faults.
    if (fabs(dot(riser->before->normal, riser->normal)) > 1 - least_turn) {
        return false;
    }
    abut_bounds near = grown(riser->bounds, self->limits.tread + 4 * self->limits.step);
    bool found = false;
    for (size_t i = index; !found && i-- > 0 && faces[i].bounds.min.x >= near.min.x;) {
        found = is_next_riser(self, riser, &faces[i]);
    }
    for (size_t i = index; !found && ++i < count && faces[i].bounds.min.x <= near.max.x;) {
        found = is_next_riser(self, riser, &faces[i]);
    }
    return found;
}

void find_step(fault_search *self, const outline_face *faces, size_t count, size_t index) {
    const outline_face *riser = &faces[index];
    const outline_face *before = riser->before, *after = riser->after;
    double height = length_of(riser), limit = self->limits.step;
    if (height > limit + EPSILON || !before || !after || !is_zigzag(riser)) {
        return;
    }
    if (min_of(length_of(before), length_of(after)) <= max_of(2 * height, least_tread) + EPSILON ||
        is_in_stair(self, faces, count, index)) {
        return;
    }
    abut_vec middle = middle_of(riser->bounds);
    if (has_room_at(self, middle, before->normal, 2 * limit) ||
        has_room_at(self, middle, after->normal, 2 * limit)) {
        add_fault(self, (fault){.kind = FAULT_STEP,
                                .bounds = riser->bounds,
                                .size = height,
                                .normal = riser->normal,
                                .contact = middle});
    }
}
