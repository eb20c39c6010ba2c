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

// `next` is the face at the far end of `tread`.
static bool leads_to_riser(const survey *self, const edge *riser, const edge *tread,
                           const edge *next) {
    return next && length_of(tread) <= self->limits.tread + HAIR &&
           fabs(dot(tread->normal, riser->normal)) < 1 - least_turn &&
           dot(next->normal, riser->normal) > no_turn &&
           length_of(next) <= 2 * self->limits.step + HAIR;
}

void find_step(survey *self, const edge *riser) {
    const edge *before = riser->before, *after = riser->after;
    double height = length_of(riser), limit = self->limits.step;
    if (height > limit + HAIR || !before || !after || !is_zigzag(riser)) {
        return;
    }
    // Shorter treads are the detail of a drawn shape, such as a corner that is rounded in pixels.
    if (least(length_of(before), length_of(after)) <= 2 * height + HAIR ||
        leads_to_riser(self, riser, before, before->before) ||
        leads_to_riser(self, riser, after, after->after)) {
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
