// The operations on two shapes, or a shape and a point, that are each one call of abut/narrow.h.
#include "cli/query/cast_motion.h"
#include "cli/query/write_results.h"

static bool answer_overlap(const request *asked, answer_writer *out) {
    const placed_shape *a = &asked->a, *b = &asked->b;
    return write_verdict(asked, out, abut_overlap(&a->shape, a->pose, &b->shape, b->pose));
}

static bool answer_touch(const request *asked, answer_writer *out) {
    const placed_shape *a = &asked->a, *b = &asked->b;
    return write_verdict(asked, out, abut_touch(&a->shape, a->pose, &b->shape, b->pose));
}

static bool answer_contains(const request *asked, answer_writer *out) {
    abut_vec point;
    return field_vec(field_member(&asked->fields, "point"), &point) &&
           write_verdict(asked, out, abut_contains(&asked->a.shape, asked->a.pose, point));
}

static bool answer_collide(const request *asked, answer_writer *out) {
    const placed_shape *a = &asked->a, *b = &asked->b;
    abut_contact contact = abut_collide(&a->shape, a->pose, &b->shape, b->pose);
    return write_contact(asked, out, &contact);
}

static bool answer_distance(const request *asked, answer_writer *out) {
    const placed_shape *a = &asked->a, *b = &asked->b;
    abut_gap gap = abut_distance(&a->shape, a->pose, &b->shape, b->pose);
    if (!check_status(asked->fields, gap.status, NULL)) {
        return false;
    }
    write_number(out, "distance", gap.distance);
    write_vec(out, "point_a", gap.point_a);
    write_vec(out, "point_b", gap.point_b);
    write_parts(asked, out, gap.part_a, gap.part_b);
    return true;
}

static bool answer_cast(const request *asked, answer_writer *out) {
    const placed_shape *a = &asked->a, *b = &asked->b;
    cast_motion of_a, of_b;
    if (!read_motion_of_a(asked, &of_a) || !read_motion_of_b(asked, &of_b)) {
        return false;
    }
    abut_hit hit =
        of_a.turns || of_b.turns
            ? abut_cast_turning(&a->shape, a->pose, of_a.end, &b->shape, b->pose, of_b.end)
            : abut_cast_moving(&a->shape, a->pose, of_a.delta, &b->shape, b->pose, of_b.delta);
    return write_hit(asked, out, &hit);
}

const operation overlap_operation = {"overlap", KEYS("op", "a", "b"), answer_overlap};
const operation touch_operation = {"touch", KEYS("op", "a", "b"), answer_touch};
const operation contains_operation = {"contains", KEYS("op", "a", "point"), answer_contains};
const operation collide_operation = {"collide", KEYS("op", "a", "b"), answer_collide};
const operation distance_operation = {"distance", KEYS("op", "a", "b"), answer_distance};
const operation cast_operation = {
    "cast", KEYS("op", "a", "b", "delta", "delta_b", "turn", "turn_b"), answer_cast};
