// abut_minkowski_sum() and abut_minkowski_difference(), checked against a brute-force separating
// axis test and against the reference.
#include "narrow/scene.h"

// Whether some line, parallel to one through two points of `a`, has `a` on one side and `b` on the
// other.
static bool an_axis_separates(const ref_part *a, const ref_part *b) {
    for (int pair = 0; pair < a->count * a->count; pair++) {
        ref_vec edge = ref_sub(a->points[pair / a->count], a->points[pair % a->count]);
        real end_of_a = -INFINITY, start_of_b = INFINITY;
        for (int i = 0; i < a->count; i++) {
            end_of_a = fmaxl(end_of_a, ref_cross(edge, a->points[i]));
        }
        for (int i = 0; i < b->count; i++) {
            start_of_b = fminl(start_of_b, ref_cross(edge, b->points[i]));
        }
        if (ref_dot(edge, edge) > 0 && end_of_a <= start_of_b) {
            return true;
        }
    }
    return false;
}

// Checks that `shape` is the Minkowski difference a - b.
static const char *is_the_difference(const scene *s, const abut_shape *shape) {
    CLAIM(shape->status == ABUT_OK);
    abut_shape point = abut_point();
    abut_pose home = abut_at(0, 0);
    bool holds_origin = abut_overlap(&point, home, shape, home).hit;
    bool clear = fabsl(s->gap) > s->noise || (s->whole && s->convex);
    CLAIM(!clear || holds_origin == (s->gap < 0));
    const ref_part *a = s->a.figure.parts, *b = s->b.figure.parts;
    const ref_hull *hull = s->difference.hulls;
    if (s->convex && clear && hull->radius == 0 && hull->count > 2 && s->kind_a != KIND_SLIVER &&
        s->kind_b != KIND_SLIVER && (s->whole || s->gap < 0 || ref_has_area(&s->b.figure))) {
        CLAIM(holds_origin == !(an_axis_separates(a, b) || an_axis_separates(b, a)));
    }
    if (s->convex) {
        CLAIM(abut_shape_piece_count(shape) == 1);
        CLAIM(!s->whole || abut_shape_piece(shape, 0).count == (size_t)hull->count);
        CLAIM(fabsl(abut_collide(&point, home, shape, home).depth - fmaxl(-s->gap, 0)) <=
              s->tolerance);
    }
    real want = fmaxl(ref_signed_distance(&s->difference, ref_of(s->delta)), 0);
    abut_gap gap = abut_distance(&point, abut_at(-s->delta.x, -s->delta.y), shape, home);
    CLAIM(fabsl(gap.distance - want) <= s->tolerance + 1e-5L * fmaxl(want - s->size, 0));
    return NULL;
}

static const char *sum_and_difference_are_right(const scene *s) {
    abut_pose opposite = {.at = {-s->pose_b.at.x, -s->pose_b.at.y},
                          .turn = {-s->pose_b.turn.x, -s->pose_b.turn.y},
                          .mirror = s->pose_b.mirror};
    opposite.turn.x = opposite.turn.x == 0 && opposite.turn.y == 0 ? -1 : opposite.turn.x;
    abut_shape difference = abut_minkowski_difference(PAIR_OF(s), NULL, NULL);
    abut_shape sum = abut_minkowski_sum(&s->a.shape, s->pose_a, &s->b.shape, opposite, NULL, NULL);
    const char *claim = is_the_difference(s, &difference);
    claim = claim ? claim : is_the_difference(s, &sum);
    abut_shape_release(&difference);
    abut_shape_release(&sum);
    return claim;
}

TEST(shapes_overlap_when_their_difference_holds_the_origin) {
    check_scenes(sum_and_difference_are_right, KIND_COUNT, 5000000000, 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_overlap_when_their_difference_holds_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
