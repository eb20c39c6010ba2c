// A step is a short face, the riser, between two long ones that run the same way:
//
//              ________        It is deliberate if the next riser, up or down the same
//     ________|                flight, is near: then the two are part of a stair.
//
#include "cli/check/survey.h"

// Cosines of the turn from one face to the next.
static const double square_turn = 0.5; // 60 degrees. Any less is a slope, unless it is upright.
static const double least_turn = 0.94; // 20 degrees. Any less is a bend in a curve.
static const double no_turn = 0.999;

// In pixels. Shorter faces are the detail of a drawn shape: a curve, or a corner rounded in pixels.
static const double least_tread = 4;

static double length_of(const edge *face) {
    return dot(moved(face->to, face->from, -1), turned(face->normal));
}

static bool is_zigzag(const edge *riser) {
    abut_vec before = riser->before->normal, after = riser->after->normal;
    abut_vec rise = turned(riser->normal);
    double first = dot(before, riser->normal), second = dot(after, riser->normal);
    bool upright = most(fabs(rise.x), fabs(rise.y)) > no_turn;
    return dot(before, rise) * dot(after, rise) > 0 && dot(before, after) > square_turn &&
           most(first, second) < least_turn && (upright || least(first, second) < square_turn);
}

// Whether `other` is a riser a little farther up or down the same flight. The two need not share a
// tread, since a ladder's hole may lie between them.
static bool is_next_riser(const survey *self, const edge *riser, const edge *other) {
    abut_vec apart = moved(middle_of(other->bounds), middle_of(riser->bounds), -1);
    double run = -dot(apart, riser->normal), rise = dot(apart, riser->before->normal);
    double highest = 2 * self->limits.step + HAIR;
    return dot(other->normal, riser->normal) > no_turn && length_of(other) <= highest &&
           run * rise > HAIR && fabs(run) <= self->limits.tread + HAIR && fabs(rise) <= highest;
}

static bool is_in_stair(const survey *self, const edge *edges, size_t count, size_t index) {
    const edge *riser = &edges[index];
    // Slopes that each miss the next are no stair.
    if (fabs(dot(riser->before->normal, riser->normal)) > 1 - least_turn) {
        return false;
    }
    abut_bounds near = grown(riser->bounds, self->limits.tread + 4 * self->limits.step);
    bool found = false;
    for (size_t i = index; !found && i-- > 0 && edges[i].bounds.min.x >= near.min.x;) {
        found = is_next_riser(self, riser, &edges[i]);
    }
    for (size_t i = index; !found && ++i < count && edges[i].bounds.min.x <= near.max.x;) {
        found = is_next_riser(self, riser, &edges[i]);
    }
    return found;
}

void find_step(survey *self, const edge *edges, size_t count, size_t index) {
    const edge *riser = &edges[index];
    const edge *before = riser->before, *after = riser->after;
    double height = length_of(riser), limit = self->limits.step;
    if (height > limit + HAIR || !before || !after || !is_zigzag(riser)) {
        return;
    }
    if (least(length_of(before), length_of(after)) <= most(2 * height, least_tread) + HAIR ||
        is_in_stair(self, edges, count, index)) {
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
