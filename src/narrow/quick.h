// The quick routes for two inline shapes: into the lanes, and back to doubles from their choice.
#ifndef ABUT_NARROW_QUICK_H
#define ABUT_NARROW_QUICK_H

#include "narrow/gap.h"
#include "narrow/kernels.h"

typedef struct ab_quick {
    ab_lane_pair lanes;
    const abut_pose *poses[2];
    ab_frame frames[2];
    abut_vec offset; // From a's position to b's.
    double radius;   // Both radii.
    double reach;    // No vertex of the rim is farther from the origin.
    double rounding; // As pair_rounding().
    bool out_of_reach;
} ab_quick;

// One test for both poses, which rarely fails: a sum is NaN or too large if any term is.
AB_INLINE bool poses_look_good(const abut_pose *a, const abut_pose *b) {
    double sum = (fabs(a->at.x) + fabs(a->at.y)) + (fabs(b->at.x) + fabs(b->at.y));
    double square_a = vec_dot(a->turn, a->turn), square_b = vec_dot(b->turn, b->turn);
    // Each product is zero both for a unit turn and for none.
    double off = fabs(square_a - 1) * (fabs(a->turn.x) + fabs(a->turn.y) > 0) +
                 fabs(square_b - 1) * (fabs(b->turn.x) + fabs(b->turn.y) > 0);
    return sum <= AB_MAX_COORDINATE && off <= AB_TURN_SLACK;
}

AB_INLINE abut_status check_pair(const abut_shape *a, const abut_pose *pose_a, const abut_shape *b,
                                 const abut_pose *pose_b) {
    if (a && b && a->form != FORM_NONE && b->form != FORM_NONE && poses_look_good(pose_a, pose_b)) {
        return ABUT_OK;
    }
    return first_failure(check_posed(a, pose_a), check_posed(b, pose_b));
}

// A circle about its own origin is the same under every turn.
AB_INLINE bool is_plain_box(const abut_shape *shape, const abut_pose *pose) {
    return shape->form == FORM_BOX &&
           (pose_is_plain(pose) || (shape->count == 1 && vec_is_zero(shape->core.min)));
}

AB_INLINE bool both_plain_boxes(const abut_shape *a, const abut_pose *pose_a, const abut_shape *b,
                                const abut_pose *pose_b) {
    return (a->form | b->form) == FORM_BOX && is_plain_box(a, pose_a) && is_plain_box(b, pose_b);
}

AB_INLINE void narrow_frame(float to[4], const ab_frame *frame) {
    to[0] = (float)frame->x.x;
    to[1] = (float)frame->x.y;
    to[2] = (float)frame->y.x;
    to[3] = (float)frame->y.y;
}

// Returns whether lanes can be trusted with this pair. They ignore cores that are more than both
// radii and `margin` apart.
AB_INLINE bool quick_begin(ab_quick *quick, const abut_shape *a, const abut_pose *pose_a,
                           const abut_shape *b, const abut_pose *pose_b, double margin) {
    if (!shape_is_inline(a) || !shape_is_inline(b) || a->count + b->count == 2) {
        return false;
    }
    quick->poses[0] = pose_a;
    quick->poses[1] = pose_b;
    quick->frames[0] = frame_of(pose_a);
    quick->frames[1] = frame_of(pose_b);
    quick->offset = vec_sub(pose_b->at, pose_a->at);
    quick->radius = a->radius + b->radius;
    abut_vec center_a = frame_apply(&quick->frames[0], bounds_center(a->core));
    abut_vec center_b = frame_apply(&quick->frames[1], bounds_center(b->core));
    abut_vec between = rim_corner(center_a, center_b, quick->offset);
    double extent = a->extent + b->extent;
    double magnitude = greater(vec_largest(pose_a->at) + vec_largest(center_a),
                               vec_largest(pose_b->at) + vec_largest(center_b));
    quick->reach = extent + quick->radius + fabs(between.x) + fabs(between.y);
    quick->rounding = rounding_error(magnitude + extent, 2 * extent + quick->radius);
    double error = AB_LANE_ERROR * quick->reach + 4 * quick->rounding;
    double clear = quick->radius + margin + error;
    quick->out_of_reach = vec_dot(between, between) > (extent + clear) * (extent + clear);
    quick->lanes.a = a;
    quick->lanes.b = b;
    narrow_frame(quick->lanes.frame_a, &quick->frames[0]);
    narrow_frame(quick->lanes.frame_b, &quick->frames[1]);
    quick->lanes.offset[0] = (float)between.x;
    quick->lanes.offset[1] = (float)between.y;
    quick->lanes.clear = (float)clear;
    quick->lanes.error = (float)error;
    return extent > AB_LANE_SMALLEST;
}

// The edge of the rim that a face and a vertex make. Which shape owns the face is as good as
// random, so it picks by index and not by a branch.
AB_INLINE ab_rim_edge quick_edge(const ab_quick *quick, ab_choice choice) {
    const abut_shape *shapes[] = {quick->lanes.a, quick->lanes.b};
    uint32_t side = choice.face / ABUT_INLINE_VERTICES, face = choice.face % ABUT_INLINE_VERTICES;
    const abut_shape *owner = shapes[side];
    const ab_frame *frame = &quick->frames[side];
    uint32_t ends[] = {face, face + 1 < owner->count ? face + 1 : 0};
    bool mirror = quick->poses[side]->mirror;
    abut_vec from = owner->vertices[ends[mirror]], to = owner->vertices[ends[!mirror]];
    abut_vec start[2], end[2], edges[2];
    start[side] = frame_apply(frame, from);
    end[side] = frame_apply(frame, to);
    edges[side] = frame_apply(frame, vec_sub(to, from));
    start[!side] = end[!side] =
        frame_apply(&quick->frames[!side], shapes[!side]->vertices[choice.vertex]);
    edges[!side] = vec(0, 0);
    return (ab_rim_edge){.from = rim_corner(start[0], start[1], quick->offset),
                         .to = rim_corner(end[0], end[1], quick->offset),
                         .edge = vec_sub(edges[1], edges[0]),
                         .on_a = start[0],
                         .from_a = vec_neg(edges[0])};
}

AB_INLINE void quick_gap(const ab_quick *quick, ab_choice choice, ab_gap *gap) {
    ab_rim_edge edge = quick_edge(quick, choice);
    gap_at_edge(&edge, choice.finding == FOUND_INSIDE, quick->radius,
                rounding_error(0, quick->reach), gap);
}

#endif
