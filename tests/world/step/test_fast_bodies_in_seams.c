// A fast point or segment cannot slip along a seam, the internal edge between two flush bodies.
#include "world/crowd.h"

// Two flush static crates of side `unit`, and a bullet. Positions are given in crate widths from
// the start of the seam: `along` the seam and `across` it.
typedef struct seam_scene {
    abut_world *world;
    abut_pose placement;
    double unit;
    abut_body bullet;
} seam_scene;

static abut_pose place_in(const seam_scene *r, double along, double across) {
    return (abut_pose){abut_pose_apply(r->placement, V(along * r->unit, across * r->unit)),
                       r->placement.turn, false};
}

static seam_scene make_seam_scene(abut_pose placement, double unit, abut_shape shape,
                                  double across) {
    seam_scene r = {abut_world_create(NULL, NULL), placement, unit, 0};
    abut_shape crate = abut_box(unit, unit);
    for (int side = -1; side <= 1; side += 2) {
        abut_body_desc desc = {.shape = &crate, .is_static = true};
        desc.pose = place_in(&r, 0.5, side * 0.5);
        assert_true(abut_world_add(r.world, &desc, NULL) != 0);
    }
    abut_body_desc desc = {.shape = &shape, .fast = true, .pose = place_in(&r, -1, across)};
    r.bullet = abut_world_add(r.world, &desc, NULL);
    assert_ok(abut_world_step(r.world, NULL));
    return r;
}

// Moves the bullet, steps, and returns how many events there were.
static size_t shoot_to(const seam_scene *r, double along, double across) {
    assert_ok(abut_world_set_pose(r->world, r->bullet, place_in(r, along, across), NULL));
    assert_ok(abut_world_step(r->world, NULL));
    size_t count = 0;
    for (abut_event event = {0}; abut_world_next_event(r->world, &event);) {
        count++;
    }
    return count;
}

TEST(a_point_meets_both_crates_at_the_mouth_of_their_seam) {
    seam_scene r = make_seam_scene(abut_at(0, 0), 16, abut_point(), 0);
    assert_int_equal(shoot_to(&r, 3, 0), 2);
    const abut_body_contact *contacts = abut_world_contacts(r.world, NULL);
    for (int i = 0; i < 2; i++) {
        assert_true(contacts[i].swept && !contacts[i].contact.hit);
        assert_near(contacts[i].t, 0.25, 1e-9);
        assert_vec_near(contacts[i].contact.normal, 1, 0, 1e-6);
        assert_vec_near(contacts[i].contact.points[0], 0, 0, 1e-6);
    }
    assert_int_equal(shoot_to(&r, 4, 0), 2);
    assert_int_equal(contact_count(r.world), 0);
    abut_world_destroy(r.world);
}

TEST(a_contact_lasts_for_as_long_as_it_is_in_the_seam) {
    seam_scene r = make_seam_scene(abut_at(0, 0), 16, abut_point(), 0);
    assert_int_equal(shoot_to(&r, 0.25, 0), 2);
    assert_int_equal(shoot_to(&r, 0.5, 0), 0);
    assert_int_equal(shoot_to(&r, 0.5, 0), 0);
    assert_int_equal(shoot_to(&r, 0.75, 0), 0);
    assert_int_equal(contact_count(r.world), 2);
    assert_int_equal(shoot_to(&r, 2, 0), 2);
    assert_int_equal(contact_count(r.world), 0);
    abut_world_destroy(r.world);
}

TEST(no_seam_lets_one_through_at_any_scale_place_or_angle) {
    rng random = {1};
    for (size_t round = 0; round < case_count(2000); round++) {
        double unit = pow(10, random_between(&random, -3, 3));
        double x = unit * pow(10, random_between(&random, 0, 6));
        double y = x * random_between(&random, -1, 1);
        double angle = round % 2 ? random_between(&random, -3, 3) : 0;
        abut_shape shape = round % 3 ? abut_point() : abut_segment(V(-unit / 4, 0), V(0, 0));
        // A bullet that is not in the seam passes just clear of a crate's outer side.
        bool in_seam = round % 5 > 0;
        double across = in_seam ? 0 : 1 + 1e-6;
        seam_scene r = make_seam_scene(abut_at_angle(x, y, angle), unit, shape, across);
        shoot_to(&r, random_between(&random, 0.1, 100), across);
        assert_int_equal(contact_count(r.world) > 0, in_seam);
        abut_world_destroy(r.world);
    }
}

TEST(a_shape_with_area_slides_along_a_crate_and_meets_nothing) {
    seam_scene r = make_seam_scene(abut_at(0, 0), 16, abut_box(16, 16), 1.5);
    assert_int_equal(shoot_to(&r, 3, 1.5), 0);
    abut_world_destroy(r.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_meets_both_crates_at_the_mouth_of_their_seam),
        cmocka_unit_test(a_contact_lasts_for_as_long_as_it_is_in_the_seam),
        cmocka_unit_test(no_seam_lets_one_through_at_any_scale_place_or_angle),
        cmocka_unit_test(a_shape_with_area_slides_along_a_crate_and_meets_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
