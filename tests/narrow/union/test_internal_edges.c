// Tests that the edges inside a shape of several parts never act as faces, and that no ray passes
// between parts that meet.
#include "narrow/scene.h"

// A mesh that covers the same area as the convex `shape`, as a fan of triangles.
static abut_shape cut_into_fan(const abut_shape *shape, uint64_t seed) {
    abut_piece core = abut_shape_piece(shape, 0);
    uint32_t indices[3 * REF_VERTICES], count = 0, corners = (uint32_t)core.count;
    uint32_t hub = (uint32_t)(seed % corners);
    for (uint32_t i = 2; i < corners; i++) {
        indices[count++] = hub;
        indices[count++] = (hub + i - 1) % corners;
        indices[count++] = (hub + i) % corners;
    }
    return abut_mesh(core.vertices, corners, indices, count,
                     &(abut_shape_desc){.radius = core.radius}, NULL);
}

static const char *answers_as_if_uncut(const scene *s, const abut_shape *a, const abut_shape *b) {
    abut_contact contact = abut_collide(a, s->pose_a, b, s->pose_b);
    CLAIM(contact.status == ABUT_OK);
    CLAIM(contact.hit == (s->gap < 0) || (!s->whole && fabsl(s->gap) <= s->noise));
    CLAIM(fabsl(contact.depth - fmaxl(-s->gap, 0)) <= s->tolerance);
    abut_hit hit = abut_cast(a, s->pose_a, s->delta, b, s->pose_b);
    if (hit.inside) {
        return NULL;
    }
    ref_vec delta = ref_of(s->delta), move = ref_scale(delta, hit.t);
    real length = sqrtl(ref_dot(delta, delta)), noise = s->noise + 1e-15 * length;
    real latest = ref_entry_time(&s->difference, delta, -noise);
    CLAIM(hit.hit ? (hit.t - latest) * length <= s->tolerance : latest >= 1);
    // The normal must be one that the uncut shape has there. The exception is a cast that starts
    // within rounding of a corner: it may get a normal at right angles to the move, which does not
    // block the move.
    bool brushes = !s->whole && hit.t * length <= noise &&
                   fabsl(ref_dot(ref_of(hit.normal), delta)) <= 1e-12 * length;
    if (hit.hit && !brushes) {
        CLAIM(ref_extent_along(s->difference.hulls, ref_of(hit.normal)) -
                  ref_dot(move, ref_of(hit.normal)) <=
              s->tolerance);
    }
    // With exact coordinates and no radius, the cast must agree exactly with the reference. So a
    // move that slides along a face must not hit the end of a cut.
    if (s->whole && s->difference.hulls[0].radius == 0) {
        CLAIM(hit.hit == (ref_entry_time(&s->difference, delta, 0) < 1));
    }
    return NULL;
}

static const char *cuts_change_nothing(const scene *s) {
    const char *claim = NULL;
    if (abut_shape_piece(&s->b.shape, 0).count > 3 && s->kind_b != KIND_SLIVER) {
        abut_shape cut = cut_into_fan(&s->b.shape, s->seed);
        claim = answers_as_if_uncut(s, &s->a.shape, &cut);
        abut_shape_release(&cut);
    }
    if (!claim && abut_shape_piece(&s->a.shape, 0).count > 3 && s->kind_a != KIND_SLIVER) {
        abut_shape cut = cut_into_fan(&s->a.shape, s->seed);
        claim = answers_as_if_uncut(s, &cut, &s->b.shape);
        abut_shape_release(&cut);
    }
    return claim;
}

TEST(a_shape_that_is_cut_up_answers_as_the_whole_does) {
    check_scenes(cuts_change_nothing, CONVEX_KINDS, 4000000000, 10000);
}

TEST(a_start_within_rounding_of_a_cut_corner_meets_no_cut) {
    const uint64_t seeds[] = {4000030253, 4000228422, 4000245571};
    for (size_t i = 0; i < COUNT(seeds); i++) {
        check_scenes(cuts_change_nothing, CONVEX_KINDS, seeds[i], 1);
    }
}

// Each kind of wall runs from (0, -8) to (0, 8), in two parts that meet at the origin.
static abut_shape wall_of(int kind) {
    abut_shape sharing_an_edge[] = {abut_rect(0, -8, 4, 8), abut_rect(0, 0, 4, 8)};
    abut_shape sharing_a_corner[] = {abut_rect(-4, -8, 4, 8), abut_rect(0, 0, 4, 8)};
    const abut_vec points[] = {{0, -8}, {0, 0}, {0, 8}, {2, -8}, {-2, 8}};
    switch (kind) {
    case 0:
        return abut_compound(sharing_an_edge, NULL, 2, NULL, NULL);
    case 1:
        return abut_compound(sharing_a_corner, NULL, 2, NULL, NULL);
    case 2:
        return abut_mesh(points, 5, (uint32_t[]){0, 1, 3, 1, 2, 4}, 6, NULL, NULL);
    default:
        return abut_chain(points, 3, NULL, NULL);
    }
}

TEST(no_ray_passes_between_parts_that_meet) {
    rng random = {6};
    for (size_t i = case_count(20000); i > 0; i--) {
        dice from = {&random, 1, one_in(&(dice){.random = &random}, 2)};
        abut_shape wall = wall_of((int)(i % 4));
        abut_pose pose = roll_pose(&from, one_in(&from, 3) ? 1000000000 : 4);
        double back = roll(&from, 5, 9), aside = one_in(&from, 3) ? 0 : roll(&from, -4, 4);
        abut_vec start = abut_pose_apply(pose, V(one_in(&from, 2) ? back : -back, aside));
        abut_vec delta = V(2 * (pose.at.x - start.x), 2 * (pose.at.y - start.y));
        abut_hit hit = abut_ray(start, delta, &wall, pose);
        assert_true(hit.hit && !hit.inside && is_unit(hit.normal));
        assert_true((hit.t - 0.5) * hypot(delta.x, delta.y) <= 16 * 1e-5);
        abut_shape_release(&wall);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_that_is_cut_up_answers_as_the_whole_does),
        cmocka_unit_test(a_start_within_rounding_of_a_cut_corner_meets_no_cut),
        cmocka_unit_test(no_ray_passes_between_parts_that_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
