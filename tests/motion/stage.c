// Thin wrappers round the public API, for setting up a scene and moving a shape through it.
#include "motion/stage.h"

abut_world *stage(const char *rows) {
    return abut_world_create(&(abut_world_desc){.map = scene(rows)}, NULL);
}

void destroy_stage(abut_world *world) {
    abut_map *map = abut_world_map(world);
    abut_world_destroy(world);
    abut_map_destroy(map);
}

void add_solid(abut_map *map, abut_shape shape, uint32_t faces_off) {
    abut_layer layer = abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {16, 16}}, NULL);
    abut_tile_desc tile = {.shapes = &shape, .shape_count = 1, .faces_off = faces_off};
    assert_ok(abut_map_define_tiles(map, layer, 1, 1, &tile, NULL));
    assert_ok(abut_map_set_cell(map, layer, (abut_cell){0, 0}, 1, NULL));
    abut_shape_release(&shape);
}

abut_body add_body(abut_world *world, abut_shape shape, abut_vec at, abut_body_desc desc) {
    desc.shape = &shape;
    desc.pose.at = at;
    abut_body body = abut_world_add(world, &desc, NULL);
    assert_true(body != 0);
    return body;
}

abut_vec position_of(const abut_world *world, abut_body body) {
    abut_vec at;
    assert_ok(abut_world_get_positions(world, &body, &at, 0, 1, NULL));
    return at;
}

abut_move_result checked_move(const abut_world *world, abut_shape shape, abut_vec from,
                              abut_vec delta, abut_move_desc desc) {
    abut_move_result moved = abut_move(world, &shape, (abut_pose){.at = from}, delta, &desc);
    assert_ok(moved.status);
    assert_false(moved.stuck || moved.cut_short);
    abut_map_query solid = {.filter.ignore = desc.ignore | desc.cross};
    abut_pose end = {.at = moved.position};
    assert_false(abut_map_overlap(abut_world_map(world), &shape, end, &solid).hit);
    return moved;
}
