// Every release must run this program, which casts in batches.
#include "support/check.h"

TEST(rays_and_casts_go_in_batches) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_shape box = abut_box(2, 2), ball = abut_circle(1);
    abut_body wall =
        abut_world_add(world, &(abut_body_desc){.shape = &box, .pose = abut_at(5, 0)}, NULL);
    const abut_vec starts[] = {{0, 0}, {0, 8}}, deltas[] = {{8, 0}, {8, 0}};
    abut_world_hit hits[2];
    assert_ok(abut_world_ray_batch(world, starts, deltas, 0, 2, hits, NULL, NULL));
    assert_true(hits[0].found.body == wall && !hits[1].hit);
    assert_exact(hits[0].t, 0.5);
    assert_ok(abut_world_cast_batch(world, &ball, starts, deltas, 0, 2, hits, NULL, NULL));
    assert_true(hits[0].found.body == wall && !hits[1].hit);
    assert_exact(hits[0].t, 0.375);
    abut_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rays_and_casts_go_in_batches)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
