// Every release must open tests/snapshot/version-1.snapshot. It holds:
//
//   slot 0  a box of 4 x 4 at (0, -20), resting 1 deep in slot 1
//   slot 1  a static one at (3, -20)
//   slot 2  free: the last step ended its contact with slot 0
//   slot 3  a box in water at (20, 4), mirrored, with an L that is switched off
//   slot 4  a fast ball that has gone from (3, -40) to (3, -10) since that step
//
//   layer 2   . . ~ .    of cells 8 wide      layer 3   hexagons, with tile 7 at (-40, -3)
//             # \ # #
#include "support/check.h"

#include <stdio.h>

static abut_body handle(uint64_t generation, uint64_t slot) { return generation << 32 | slot; }

static abut_world *open_stored(void) {
    static uint8_t bytes[4096];
    FILE *file = fopen("tests/snapshot/version-1.snapshot", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    abut_world *world =
        abut_world_create(&(abut_world_desc){.map = abut_map_create(NULL, NULL)}, NULL);
    assert_ok(abut_snapshot_read(snapshot, bytes, size, NULL));
    assert_ok(abut_world_restore(world, snapshot, NULL));
    abut_snapshot_destroy(snapshot);
    return world;
}

static void close_stored(abut_world *world) {
    abut_map *map = abut_world_map(world);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

TEST(its_bodies_and_contacts_are_there) {
    abut_world *world = open_stored();
    assert_int_equal(abut_world_body_count(world), 4);
    abut_body_desc body;
    assert_ok(abut_world_get(world, handle(1, 3), &body, NULL));
    assert_vec(body.pose.at, 20, 4);
    assert_true(body.pose.mirror && body.user == 13 && body.hitbox_count == 2);
    abut_hitbox hitbox;
    assert_ok(abut_world_get_hitbox(world, handle(1, 3), 1, &hitbox, NULL));
    assert_true(hitbox.off && hitbox.sensor && hitbox.category == 4);
    assert_exact(abut_shape_area(hitbox.shape), 28);

    size_t count = 0;
    assert_vec(abut_world_contacts(world, &count)->contact.push, -1, 0);
    assert_int_equal(count, 1);
    assert_int_equal(abut_world_tile_contacts(world, &count)->tile.id, 3);
    abut_event event = {0};
    assert_true(abut_world_next_event(world, &event));
    assert_true(!event.begin && event.a == handle(1, 0) && event.b == handle(1, 2));
    assert_false(abut_world_next_event(world, &event));

    assert_ok(abut_world_step(world, NULL));
    const abut_body_contact *contacts = abut_world_contacts(world, &count);
    assert_int_equal(count, 2);
    assert_true(contacts[1].swept && contacts[1].b == handle(1, 4));
    assert_near(contacts[1].t, 17.0 / 30, 1e-9);
    abut_shape box = abut_box(1, 1);
    assert_int_equal(abut_world_add(world, &(abut_body_desc){.shape = &box}, NULL), handle(3, 2));
    close_stored(world);
}

TEST(its_map_is_there) {
    abut_world *world = open_stored();
    abut_map *map = abut_world_map(world);
    assert_int_equal(abut_map_next_layer(map, 0), 2);
    assert_int_equal(abut_map_layer_info(map, 2).cell_count, 5);
    assert_int_equal(abut_map_layer_info(map, 2).solid_count, 4);
    abut_map_hit hit = abut_map_ray(map, V(10, 0), V(0, 16), NULL);
    assert_vec_near(hit.point, 10, 13, 1e-9);
    assert_int_equal(hit.tile.user, 22);
    assert_int_equal(abut_map_tile(map, 3, (abut_cell){-40, -3}).id, 7);
    assert_int_equal(abut_map_layer_info(map, 3).desc.stagger, ABUT_STAGGER_ODD_ROWS);
    assert_int_equal(abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {1, 1}}, NULL), 4);
    close_stored(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(its_bodies_and_contacts_are_there),
                                       cmocka_unit_test(its_map_is_there)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
