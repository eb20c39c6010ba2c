// Bodies walk in both directions along every floor of two public maps (public_maps.h). A body must
// never end inside a solid, and may be stopped only by a real wall.
#include "levels.h"
#include "support/public_maps.h"

#include <stdio.h>
#include <string.h>

typedef struct walk_counts {
    size_t walks, stops, slopes;
} walk_counts;

typedef struct walker {
    const abut_map *map;
    abut_shape shape;
    abut_move_desc desc;
    abut_bounds level_bounds;
    double speed;
} walker;

static abut_level *open_level(const char *name, const abut_load_desc *desc) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", public_maps_folder(), name);
    abut_error error;
    abut_level *level = abut_level_load(path, desc, &error);
    if (!level) {
        fail_msg("%s", error.message);
    }
    return level;
}

static bool overlaps(const walker *body, abut_vec at) {
    return abut_map_overlap(body->map, &body->shape, (abut_pose){.at = at}, NULL).hit;
}

// Fails the test if the body has stopped where nothing blocks it. A real wall overlaps the body
// half a pixel ahead, at every height that a 45-degree slope or a step-up could raise it to.
static void assert_real_wall(const walker *body, abut_vec at, double heading) {
    const double ahead = 0.5;
    for (int i = 0; i <= 16; i++) {
        abut_vec there = {at.x + heading * ahead, at.y - (ahead + body->desc.step) * i / 16};
        if (!overlaps(body, there)) {
            fail_msg("snagged at (%.17g, %.17g), heading %g", at.x, at.y, heading);
        }
    }
}

static void walk(const walker *body, abut_vec at, double heading, walk_counts *counts) {
    counts->walks++;
    for (int frame = 0;
         frame < 24 && at.x > body->level_bounds.min.x && at.x < body->level_bounds.max.x;
         frame++) {
        abut_move_result moved = abut_map_move(body->map, &body->shape, (abut_pose){.at = at},
                                               V(heading * body->speed, 1), &body->desc);
        assert_true(moved.status == ABUT_OK && !moved.stuck && !moved.cut_short);
        assert_false(overlaps(body, moved.position));
        counts->slopes += moved.on_ground && moved.ground.normal.x != 0;
        if (fabs(moved.position.x - at.x) < body->speed - 1e-6) {
            assert_true(moved.on_wall || moved.on_ceiling);
            assert_real_wall(body, moved.position, heading);
            counts->stops++;
            return;
        }
        if (!moved.on_ground) {
            return;
        }
        at = moved.position;
    }
}

// Drops a box, a circle and a capsule from every cell that they fit in. Each that lands within one
// cell's height walks to the left and to the right. Destroys the level.
static walk_counts walk_all_floors(abut_level *level, double step) {
    abut_map *map = abut_level_map(level);
    abut_layer_info layer = abut_map_layer_info(map, abut_map_next_layer(map, 0));
    double cell = layer.desc.cell_size.x;
    const abut_shape shapes[] = {abut_box(0.75 * cell, 1.25 * cell), abut_circle(0.4 * cell),
                                 abut_pill(0.625 * cell, 1.5 * cell)};
    walk_counts counts = {0};
    for (size_t kind = 0; kind < COUNT(shapes); kind++) {
        walker body = {map, shapes[kind], {.up = {0, -1}, .step = step}, layer.bounds, 0};
        for (int32_t i = 0; i < layer.range.width * layer.range.height; i++) {
            int32_t column = i % layer.range.width, row = i / layer.range.width;
            abut_vec at = {(column + 0.5) * cell, (row + 0.25) * cell};
            abut_move_result fell =
                abut_map_move(map, &body.shape, (abut_pose){.at = at}, V(0, cell), &body.desc);
            if (!overlaps(&body, at) && fell.on_ground) {
                body.speed = cell * (column % 3 ? 0.11 : 0.25);
                walk(&body, fell.position, 1, &counts);
                walk(&body, fell.position, -1, &counts);
            }
        }
    }
    abut_level_destroy(level);
    return counts;
}

// A judge for levels of the Leap engine, whose slope tiles give their heights as properties.
// `context` says whether to keep the one-way tiles so.
static void read_leap_tile(void *context, const abut_load_item *item, abut_tile_desc *tile) {
    tile->faces_off = *(const bool *)context ? tile->faces_off : 0;
    if (strcmp(item->class_name, "Slope") == 0) {
        tile->slope.left = abut_property_number(item->properties, "LeftTop", 0);
        tile->slope.right = abut_property_number(item->properties, "RightTop", 0);
    }
}

TEST(the_floors_of_leaps_level) {
    const char *solid = "Ground";
    for (int pass = 0; pass < 2; pass++) {
        bool one_way = pass;
        abut_level *level =
            open_level("leap/examples/standard_platformer/assets/tiles/map_everything.tmx",
                       &(abut_load_desc){&solid, 1, .judge = read_leap_tile, .context = &one_way});
        walk_counts counts = walk_all_floors(level, 0);
        assert_true(counts.walks > 600 && (one_way || counts.stops > 50) && counts.slopes > 500);
    }
}

TEST(the_floors_of_a_level_with_shapes_drawn_by_hand) {
    walk_counts counts = walk_all_floors(
        open_level("phaser-tilemap-blog/examples/post-5/assets/tilemaps/level.tmx", NULL), 0);
    assert_true(counts.walks > 200 && counts.stops > 20 && counts.slopes > 50);
}

int main(void) {
    if (!have_public_maps()) {
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_floors_of_leaps_level),
        cmocka_unit_test(the_floors_of_a_level_with_shapes_drawn_by_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
