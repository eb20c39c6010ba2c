// Scenes that character movers tend to get wrong, each at several sizes and speeds, and mirrored.
#include "motion/course.h"

static const double speeds[] = {0.05, 0.15, 1, 1.5, 4, 11};

// Checks at each speed that a figure walks `distance`, stays on ground, and ends with its feet at
// `end_y`.
static void expect_walk(const abut_map *map, figure kind, abut_vec from, abut_move_desc desc,
                        double distance, double end_y) {
    FOR_EACH(speed, speeds) {
        player hero = new_player(map, usual_shape(kind), from, desc);
        double run = copysign(*speed, distance);
        int frames = (int)ceil(distance / run);
        for (int i = 0; i < frames; i++) {
            assert_player(&hero, play_frames(&hero, run, 1) == 0);
        }
        assert_player(&hero, fabs(hero.at.x - from.x - frames * run) <= desc.pixel + NEAR);
        assert_player(&hero, fabs(hero.at.y - end_y) <= NEAR);
    }
}

// Runs expect_walk() from (0, 0) along a course: for every figure, mirrored and not, and with whole
// pixels and without.
static void expect_course(const course *route, abut_move_desc desc, double distance, double end_y) {
    FOR_BOTH_WAYS(way) {
        abut_map *map = build_course(route, facing(way));
        for (int pixel = 0; pixel <= 1; pixel++) {
            desc.pixel = pixel;
            FOR_EACH_FIGURE(kind) { expect_walk(map, kind, V(0, 0), desc, way * distance, end_y); }
        }
        abut_map_destroy(map);
    }
}

TEST(a_body_inside_one_way_tiles_lands_on_the_next_row) {
    abut_world *world = stage("===\n===\n===\n===\n###\n");
    const double falls[] = {16, 50, 1000}, columns[] = {16, 20, 24, 32}, feet[] = {17, 26, 31.5};
    FOR_EACH_FIGURE(kind) {
        FOR_EACH(fall, falls) {
            FOR_EACH(x, columns) {
                FOR_EACH(y, feet) {
                    abut_move_result moved = checked_move(world, usual_shape(kind), V(*x, *y),
                                                          V(0, *fall), (abut_move_desc){.up = UP});
                    assert_vec_near(moved.position, *x, 32, NEAR);
                    assert_true(moved.on_ground);
                }
            }
        }
    }
    destroy_stage(world);
}

TEST(one_way_blocks_on_a_one_way_floor_are_walked_through) {
    abut_map *map = scene("...==\n==========\n");
    FOR_EACH_FIGURE(kind) {
        for (int reach = 0; reach <= 4; reach += 4) {
            abut_move_desc desc = {.snap = reach, .step = reach};
            expect_walk(map, kind, V(130, 16), desc, -110, 16);
            expect_walk(map, kind, V(10, 16), desc, 110, 16);
        }
    }
    abut_map_destroy(map);
}

TEST(one_way_ramp_tiles_lead_to_a_ledge_and_back) {
    abut_map *map = scene(".....u###d\n"
                          "....u.###.d\n"
                          "...u..###..d\n"
                          "###############\n");
    abut_tile_desc up = {.slope = {0, 16}, .faces_off = ABUT_PLANK};
    abut_tile_desc down = {.slope = {16, 0}, .faces_off = ABUT_PLANK};
    assert_ok(abut_map_define_tiles(map, SCENE_LAYER, 'u', 'u', &up, NULL));
    assert_ok(abut_map_define_tiles(map, SCENE_LAYER, 'd', 'd', &down, NULL));
    FOR_EACH_FIGURE(kind) {
        FOR_BOTH_WAYS(way) {
            abut_move_desc desc = {.snap = 4};
            expect_walk(map, kind, V(120 - 96 * way, 48), desc, 96 * way, 0);
            expect_walk(map, kind, V(120, 0), desc, 96 * way, 48);
        }
    }
    abut_map_destroy(map);
}

TEST(every_figure_climbs_narrow_stairs) {
    const double rises[] = {4, 2, 6}, treads[] = {4, 2, 3, 8};
    FOR_EACH(rise, rises) {
        FOR_EACH(tread, treads) {
            course route = new_course();
            add_ground(&route, 16, 0);
            for (int i = 0; i < 8; i++) {
                route.end.y -= *rise;
                add_ground(&route, *tread, 0);
            }
            add_ground(&route, 128, 0);
            expect_course(&route, (abut_move_desc){.step = *rise}, 100, -8 * *rise);
        }
    }
}

TEST(every_figure_stays_on_narrow_stairs_going_down) {
    for (int tread = 8; tread >= 1; tread--) {
        course route = new_course();
        add_ground(&route, 16, 0);
        for (int i = 0; i < 8; i++) {
            route.end.y += 4;
            add_ground(&route, tread, 0);
        }
        add_ground(&route, 128, 0);
        expect_course(&route, (abut_move_desc){.snap = 4, .step = 4}, 100, 32);
    }
}

TEST(every_figure_climbs_a_step_at_the_top_of_a_ramp) {
    for (int rise = 4; rise <= 32; rise += 4) {
        course route = new_course();
        add_ground(&route, 16, 0);
        add_ground(&route, 32, rise);
        route.end.y -= 4;
        add_ground(&route, 128, 0);
        expect_course(&route, (abut_move_desc){.step = 4}, 100, -rise - 4);
    }
}

// At the top of a jump, rounding leaves a game's vertical speed just above or just below zero.
TEST(a_rounding_of_rise_does_not_change_a_landing_on_a_corner) {
    abut_world *world = stage("\n\n..######\n");
    abut_move_desc desc = {.up = UP, .snap = 4, .step = 4};
    const double rises[] = {0, 1e-16, -1e-16};
    FOR_EACH(rise, rises) {
        abut_move_result moved =
            checked_move(world, usual_shape(BALL), V(26, 34), V(10, -*rise), desc);
        assert_vec_near(moved.position, 36, 32, NEAR);
    }
    destroy_stage(world);
}

TEST(the_end_of_a_low_plank_is_no_wall) {
    for (int top = 1; top <= 12; top++) {
        course route = new_course();
        add_ground(&route, 128, 0);
        add_slab(&route, (slab){20, 52, -top, -top, 2 - top, true});
        expect_course(&route, (abut_move_desc){.snap = 4, .step = 3}, 80, 0);
        if (top > 3) {
            expect_course(&route, (abut_move_desc){.step = 3}, 80, 0);
        }
    }
}

TEST(a_body_that_rests_between_steep_faces_can_jump) {
    const double depths[] = {40, 64, 200}, starts[] = {0, -9, 13.7};
    FOR_EACH(depth, depths) {
        abut_map *map = scene("");
        add_outline(map, {0, 0}, {32, -*depth}, {32, 0});
        add_outline(map, {0, 0}, {-32, -*depth}, {-32, 0});
        FOR_EACH_FIGURE(kind) {
            // The body's corners are arcs of this radius, and each touches a face.
            const double radius = (const double[]){0, 6, 6, 3}[kind], slope = *depth / 32;
            double rest = radius - (6 - radius) * slope - radius * hypot(1, slope);
            FOR_EACH(x, starts) {
                player hero =
                    new_player(map, usual_shape(kind), V(*x, -*depth), (abut_move_desc){0});
                play_frames(&hero, 0, 120);
                assert_vec_near(hero.at, 0, rest, NEAR);
                assert_player(&hero, play_frames(&hero, 0, 10) == 0 && hero.fall == 0);
                play_frame(&hero, 0, 4);
                assert_vec_near(hero.at, 0, rest - 4, NEAR);
            }
        }
        abut_map_destroy(map);
    }
}

// Checks that a slide of 2 seconds drops equally far at each frame rate. The drop must lie between
// that of a frictionless slide, g sin^2(angle) t^2 / 2, and that of free fall, g t^2 / 2.
static void expect_slide(const abut_map *map, figure kind, double angle, double way) {
    const double rates[] = {30, 60, 120, 240}, free_fall = 900 * 2 * 2 / 2.0;
    double least = INFINITY, most = 0;
    FOR_EACH(rate, rates) {
        player hero =
            new_player(map, usual_shape(kind), V(10 * way, -20), (abut_move_desc){.snap = 4});
        abut_pose pose = {.at = hero.at};
        hero.at.y += 200 * abut_map_cast(map, &hero.shape, pose, V(0, 200), NULL).t;
        hero.gravity = 900 / (*rate * *rate);
        double top = hero.at.y;
        assert_int_equal(play_frames(&hero, 0, 2 * (int)*rate), 2 * (int)*rate);
        least = fmin(least, hero.at.y - top);
        most = fmax(most, hero.at.y - top);
    }
    assert_true(least >= 0.99 * free_fall * sin(angle) * sin(angle));
    assert_true(most <= 1.02 * free_fall && most <= 1.02 * least);
}

TEST(a_steep_slope_is_slid_down_at_a_falling_pace_at_any_frame_rate) {
    const double degrees[] = {47, 50, 65, 80};
    FOR_EACH(angle, degrees) {
        FOR_BOTH_WAYS(way) {
            abut_map *map = scene("");
            add_outline(map, {0, 0}, {way * 3000 / tan(*angle * DEGREE), 3000}, {0, 3000});
            FOR_EACH_FIGURE(kind) { expect_slide(map, kind, *angle * DEGREE, way); }
            abut_map_destroy(map);
        }
    }
}

TEST(whole_pixels_stay_on_the_floor_at_the_foot_of_a_steep_slope) {
    const double rises[] = {64, 40, 48, 100}, widths[] = {10, 7, 12, 16};
    FOR_EACH(rise, rises) {
        course route = new_course();
        add_ground(&route, 20, 0);
        add_ground(&route, 32, *rise);
        FOR_BOTH_WAYS(way) {
            abut_map *map = build_course(&route, facing(way));
            FOR_EACH(width, widths) {
                FOR_EACH(speed, speeds) {
                    player hero = new_player(map, figure_shape(PILL, *width, 20), V(0, 0),
                                             (abut_move_desc){.pixel = 1});
                    for (int i = 0; i * *speed < 60; i++) {
                        assert_player(&hero,
                                      play_frames(&hero, way * *speed, 1) == 0 && hero.at.y == 0);
                    }
                    // A circle in a corner touches each side r tan(angle / 2) from it.
                    double stop = 20 - *width / 2 * tan(atan2(*rise, 32) / 2);
                    assert_player(&hero, hero.at.x * way == floor(stop + NEAR));
                }
            }
            abut_map_destroy(map);
        }
    }
}

static abut_map *grid_of(double cell) {
    abut_map *map = abut_map_create(NULL, NULL);
    abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {cell, cell}}, NULL);
    return map;
}

static void fill(abut_map *map, abut_cell_range range) {
    for (int i = 0; i < range.width * range.height; i++) {
        abut_cell cell = {range.x + i % range.width, range.y + i / range.width};
        assert_ok(abut_map_set_cell(map, SCENE_LAYER, cell, 1, NULL));
    }
}

TEST(a_body_fits_a_shaft_of_its_own_width_in_any_unit) {
    const double cells[] = {0.1, 0.01, 1.0 / 3, 0.16, 7.7};
    FOR_EACH(cell, cells) {
        for (int column = -100; column < 200; column++) {
            abut_map *map = grid_of(*cell);
            fill(map, (abut_cell_range){column - 1, 0, 1, 6});
            fill(map, (abut_cell_range){column + 1, 0, 1, 6});
            fill(map, (abut_cell_range){column, 5, 1, 1});
            FOR_EACH_FIGURE(kind) {
                abut_vec start = V((column + 0.5) * *cell, 2 * *cell);
                player hero =
                    new_player(map, figure_shape(kind, *cell, *cell), start, (abut_move_desc){0});
                hero.gravity = *cell;
                play_frames(&hero, column % 2 ? 0 : *cell / 8, 4);
                assert_player(&hero, !hero.moved.stuck && hero.moved.on_ground);
                assert_vec_near(hero.at, start.x, 5 * *cell, 1e-6 * *cell);
            }
            abut_map_destroy(map);
        }
    }
}

TEST(whole_pixels_land_on_the_floor_and_push_crates_in_any_unit) {
    const double pixels[] = {0.01, 0.1, 1.0 / 3};
    FOR_EACH(pixel, pixels) {
        for (int row = -50; row < 100; row++) {
            double cell = 16 * *pixel, ground = row * cell, way = row % 2 ? 1 : -1;
            abut_map *map = grid_of(cell);
            fill(map, (abut_cell_range){-8, row, 16, 1});
            abut_shape box = figure_shape(BOX, 12 * *pixel, cell);
            player hero = new_player(map, box, V(0, ground - 37 * *pixel),
                                     (abut_move_desc){.pixel = *pixel, .push = 2});
            hero.gravity *= *pixel;
            play_frames(&hero, 0, 30);
            assert_player(&hero, hero.moved.on_ground && fabs(hero.at.y - ground) < 1e-9);

            abut_world *world = abut_world_create(&(abut_world_desc){.map = map}, NULL);
            abut_body bodies[4];
            for (int i = 0; i < 4; i++) {
                bodies[i] = add_body(world, box, V(way * 12 * i * *pixel, hero.at.y),
                                     (abut_body_desc){.category = 2});
            }
            for (int frame = 0; frame < 10; frame++) {
                abut_vec delta = V(way * 2 * *pixel, hero.gravity);
                assert_ok(abut_move_body(world, bodies[0], delta, &hero.desc).status);
            }
            for (int i = 0; i < 4; i++) {
                assert_vec_near(position_of(world, bodies[i]), way * (12 * i + 20) * *pixel, ground,
                                1e-9);
            }
            destroy_stage(world);
        }
    }
}

TEST(a_body_that_is_ringed_by_shallow_overlaps_is_not_stuck) {
    const double radii[] = {6, 0.06, 50}, overlaps[] = {1.0 / 6, 0.01};
    FOR_EACH(radius, radii) {
        FOR_EACH(overlap, overlaps) {
            abut_world *world = stage("");
            abut_shape ball = abut_circle(*radius);
            double apart = *radius * (2 - *overlap);
            for (int i = 0; i < 6; i++) {
                abut_vec direction = abut_turn(60 * i * DEGREE);
                add_body(world, ball, V(apart * direction.x, apart * direction.y),
                         (abut_body_desc){0});
            }
            // Every direction leads deeper into one of the six bodies.
            for (int degrees = 0; degrees < 360; degrees += 15) {
                abut_vec direction = abut_turn(degrees * DEGREE);
                abut_move_result moved = checked_move(
                    world, ball, V(0, 0), V(*radius * direction.x, *radius * direction.y),
                    (abut_move_desc){0});
                assert_vec_near(moved.position, 0, 0, NEAR * *radius);
            }
            destroy_stage(world);
        }
    }
}

typedef struct loop {
    double radius;
    int sides;
    bool inside, by_feet;
} loop;

// A ring of quadrilaterals round the origin, with a horizontal face at the top and at the bottom.
static abut_map *build_loop(loop ring) {
    abut_map *map = scene("");
    double near = ring.radius, far = ring.radius + (ring.inside ? 16 : -16);
    for (int i = 0; i < ring.sides; i++) {
        abut_vec a = abut_turn((i + 0.5) * 360 * DEGREE / ring.sides);
        abut_vec b = abut_turn(((i + 1) % ring.sides + 0.5) * 360 * DEGREE / ring.sides);
        add_outline(map, {near * a.x, near * a.y}, {near * b.x, near * b.y}, {far * b.x, far * b.y},
                    {far * a.x, far * a.y});
    }
    return map;
}

// Runs a box twice round the loop. Each frame turns the box and its `up` to the last frame's
// ground. Returns the fraction of the frames that end off the ground.
static double run_loop(const abut_map *map, loop ring, double speed) {
    abut_shape box = ring.by_feet ? usual_shape(BOX) : abut_box(12, 16);
    double face = ring.radius * cos(180 * DEGREE / ring.sides), turned = 0;
    abut_vec at = V(0, (ring.inside ? face : -face) - (ring.by_feet ? 0 : 8));
    abut_move_desc desc = {.up = UP, .snap = 4};
    int frames = (int)(720 * DEGREE * ring.radius / fabs(speed)), in_the_air = 0;
    for (int i = 0; i < frames; i++) {
        abut_vec side = V(-desc.up.y, desc.up.x);
        abut_vec delta =
            V(speed * side.x - GRAVITY * desc.up.x, speed * side.y - GRAVITY * desc.up.y);
        abut_move_result moved =
            abut_map_move(map, &box, (abut_pose){at, side, false}, delta, &desc);
        assert_ok(moved.status);
        assert_false(moved.stuck);
        abut_vec to = moved.position;
        turned += atan2(at.x * to.y - at.y * to.x, at.x * to.x + at.y * to.y);
        at = to;
        in_the_air += !moved.on_ground;
        desc.up = moved.on_ground ? moved.ground.normal : desc.up;
        desc.was_on_ground = moved.on_ground;
    }
    assert_true(in_the_air > 0 || fabs(turned) > 540 * DEGREE);
    return (double)in_the_air / frames;
}

TEST(a_turned_box_stays_on_a_loop) {
    int failures = 0;
    for (int i = 0; i < 12; i++) {
        loop ring = {i < 8 ? 64 : 128, i < 4 ? 16 : 32, i & 1, i & 2};
        abut_map *map = build_loop(ring);
        double least = 1, most = 0;
        for (int speed = 2; speed <= 8; speed++) {
            FOR_BOTH_WAYS(way) {
                double fraction = run_loop(map, ring, way * speed);
                least = fmin(least, fraction);
                most = fmax(most, fraction);
            }
        }
        if (most > 0) {
            print_message("radius %g, %d sides, %s, by its %s: off the ground %.1f to %.1f%%\n",
                          ring.radius, ring.sides, ring.inside ? "inside" : "outside",
                          ring.by_feet ? "feet" : "centre", 100 * least, 100 * most);
            failures++;
        }
        abut_map_destroy(map);
    }
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_inside_one_way_tiles_lands_on_the_next_row),
        cmocka_unit_test(one_way_blocks_on_a_one_way_floor_are_walked_through),
        cmocka_unit_test(one_way_ramp_tiles_lead_to_a_ledge_and_back),
        cmocka_unit_test(every_figure_climbs_narrow_stairs),
        cmocka_unit_test(every_figure_stays_on_narrow_stairs_going_down),
        cmocka_unit_test(every_figure_climbs_a_step_at_the_top_of_a_ramp),
        cmocka_unit_test(a_rounding_of_rise_does_not_change_a_landing_on_a_corner),
        cmocka_unit_test(the_end_of_a_low_plank_is_no_wall),
        cmocka_unit_test(a_body_that_rests_between_steep_faces_can_jump),
        cmocka_unit_test(a_steep_slope_is_slid_down_at_a_falling_pace_at_any_frame_rate),
        cmocka_unit_test(whole_pixels_stay_on_the_floor_at_the_foot_of_a_steep_slope),
        cmocka_unit_test(a_body_fits_a_shaft_of_its_own_width_in_any_unit),
        cmocka_unit_test(whole_pixels_land_on_the_floor_and_push_crates_in_any_unit),
        cmocka_unit_test(a_body_that_is_ringed_by_shallow_overlaps_is_not_stuck),
        cmocka_unit_test(a_turned_box_stays_on_a_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
