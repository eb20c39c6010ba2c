// Scenes at the edge of what a world can answer: ties, rounding and too much work.
#include "crowd.h"

TEST(a_rectangle_that_ends_flush_lists_nothing) {
    abut_world *world = abut_world_create(NULL, NULL);
    add_at(world, abut_box(4, 4), 18, 2, 0);
    add_at(world, abut_rect(16, 0, 4, 4), 0, 0, 0);
    for (int i = 1; i < 500; i++) {
        abut_bounds rect = {{i * -0.12345, 0}, {16, 4}};
        assert_int_equal(abut_world_in_rect(world, rect, NULL, 0, NULL).dropped, 0);
        rect.max.x += 0x1p-20;
        assert_int_equal(abut_world_in_rect(world, rect, NULL, 0, NULL).dropped, 2);
    }
    abut_world_destroy(world);
}

static void step_and_separate(abut_world *world) {
    assert_ok(abut_world_step(world, NULL));
    assert_ok(abut_world_separate(world, NULL));
}

TEST(a_pair_on_one_spot_ends_just_apart) {
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body a = add_at(world, abut_circle(4), 5, 5, 0),
              b = add_at(world, abut_circle(4), 5, 5, 0);
    step_and_separate(world);
    abut_vec one = position_of(world, a), other = position_of(world, b);
    assert_near(hypot(one.x - other.x, one.y - other.y), 8, 1e-12);
    abut_world_destroy(world);
}

// If the 36 bodies spread in a line, its ends would be 140 from the middle. In a square they are
// 20.
TEST(a_horde_from_one_spot_spreads_every_way) {
    const abut_shape shapes[] = {abut_circle(4), abut_box(8, 8)};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        abut_world *world = abut_world_create(NULL, NULL);
        abut_body horde[36];
        for (size_t k = 0; k < COUNT(horde); k++) {
            horde[k] = add_at(world, shapes[i], 0, 0, 0);
        }
        for (int frame = 0; frame < 100; frame++) {
            step_and_separate(world);
        }
        for (size_t k = 0; k < COUNT(horde); k++) {
            assert_vec_near(position_of(world, horde[k]), 0, 0, 50);
        }
        for (size_t k = 0; k < contact_count(world); k++) {
            assert_near(abut_world_contacts(world, NULL)[k].contact.depth, 0, 0.01);
        }
        abut_world_destroy(world);
    }
}

// Each of the 4,096 parts overlaps every part of the other body. That is more pairs of pieces than
// a push-out will examine, so the contact is `buried`.
TEST(a_buried_pair_is_reported_and_left_where_it_is) {
    static abut_shape parts[4096];
    for (size_t i = 0; i < COUNT(parts); i++) {
        parts[i] = abut_rect((double)i, 0, 8192, 8192);
    }
    abut_shape heap = abut_compound(parts, NULL, COUNT(parts), NULL, NULL);
    abut_world *world = abut_world_create(NULL, NULL);
    abut_body a = add_at(world, heap, 0, 0, 0), b = add_at(world, heap, 1, 0, 0);
    step_and_separate(world);
    assert_int_equal(contact_count(world), 1);
    abut_contact contact = abut_world_contacts(world, NULL)->contact;
    assert_true(contact.hit && contact.buried);
    assert_vec(position_of(world, a), 0, 0);
    assert_vec(position_of(world, b), 1, 0);
    abut_world_destroy(world);
    abut_shape_release(&heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rectangle_that_ends_flush_lists_nothing),
        cmocka_unit_test(a_pair_on_one_spot_ends_just_apart),
        cmocka_unit_test(a_horde_from_one_spot_spreads_every_way),
        cmocka_unit_test(a_buried_pair_is_reported_and_left_where_it_is)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
