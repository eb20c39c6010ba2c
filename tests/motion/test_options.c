// Worked answers for was_on_ground, flags, stop_at_ledge, stop_at_ceiling and bounces, and for bad
// options. The last tests move among very many faces.
#include "common/counting_allocator.h"
#include "motion/course.h"

#include <string.h>

static const double speeds[] = {0.05, 0.7, 1, 3, 13, 500};

// The top of the floor is at y = 32.
static const char *const floor_rows = "\n\n################\n";

TEST(a_body_that_was_on_ground_snaps_back_down) {
    abut_world *world = stage(floor_rows);
    abut_move_desc desc = {.up = UP, .snap = 4, .was_on_ground = true};
    FOR_EACH_FIGURE(kind) {
        abut_shape shape = usual_shape(kind);
        for (int lift = 0; lift <= 4; lift++) {
            abut_move_result moved = checked_move(world, shape, V(40, 32 - lift), V(2, 0.25), desc);
            assert_vec_near(moved.position, 42, 32, NEAR);
            assert_vec(moved.deflected, 2, 0);
            assert_true(moved.on_ground);
            assert_vec_near(checked_move(world, shape, V(40, 32 - lift), V(0, 0), desc).position,
                            40, 32, NEAR);
        }
        // The body does not snap from higher than `snap`, in a jump, or without the option.
        assert_vec(checked_move(world, shape, V(40, 27.5), V(2, 0.25), desc).position, 42, 27.75);
        assert_vec(checked_move(world, shape, V(40, 30), V(2, -1), desc).position, 42, 29);
        abut_move_desc forgets = {.up = UP, .snap = 4};
        assert_vec(checked_move(world, shape, V(40, 30), V(2, 0.25), forgets).position, 42, 30.25);
    }
    destroy_stage(world);
}

TEST(flags_say_which_bodies_of_a_batch_were_on_ground) {
    abut_world *world = stage(floor_rows);
    abut_shape box = usual_shape(BOX);
    const uint8_t before[] = {ABUT_ON_GROUND, 0, ABUT_ON_WALL, ABUT_ON_GROUND | ABUT_ON_WALL};
    abut_vec positions[4], deltas[4];
    abut_body bodies[4];
    uint8_t of_shapes[4], of_bodies[4];
    for (int i = 0; i < 4; i++) {
        positions[i] = V(20 + 40 * i, 29);
        deltas[i] = V(1, 0.25);
        bodies[i] = add_body(world, box, positions[i], (abut_body_desc){0});
        of_shapes[i] = of_bodies[i] = before[i];
    }
    abut_move_desc desc = {.up = UP, .snap = 4, .was_on_ground = true, .flags = of_shapes};
    assert_ok(
        abut_map_move_batch(abut_world_map(world), &box, positions, deltas, 0, 4, NULL, &desc));
    desc.flags = of_bodies;
    assert_ok(abut_move_bodies(world, bodies, deltas, 0, 4, NULL, &desc));
    for (int i = 0; i < 4; i++) {
        int ground = before[i] & ABUT_ON_GROUND;
        assert_vec(positions[i], 21 + 40 * i, ground ? 32 : 29.25);
        assert_vec(position_of(world, bodies[i]), 21 + 40 * i, ground ? 32 : 29.25);
        assert_int_equal(of_shapes[i], ground);
        assert_int_equal(of_bodies[i], ground);
    }
    destroy_stage(world);
}

// A map of scattered cells on both sides of the origin, so that chunk borders run among them.
static abut_map *scattered_map(rng *random, double cell) {
    abut_map *map = abut_map_create(NULL, NULL);
    for (int layers = random_int(random, 1, 2); layers > 0; layers--) {
        bool bounded = random_int(random, 0, 2) == 0;
        abut_layer_desc desc = {.cell_size = {cell, cell * random_int(random, 1, 2)},
                                .offset = {cell * random_between(random, -40, 0), -40 * cell},
                                .width = bounded ? 70 : 0,
                                .height = bounded ? 70 : 0,
                                .solid_beyond = bounded};
        abut_layer layer = abut_map_add_layer(map, &desc, NULL);
        for (int i = 0; i < 150; i++) {
            abut_cell at = {random_int(random, bounded ? 0 : -8, 69), 0};
            at.y = random_int(random, bounded ? 0 : -8, 69);
            assert_ok(abut_map_set_cell(map, layer, at, 1, NULL));
        }
    }
    return map;
}

TEST(a_batch_skips_no_move_that_is_near_a_tile) {
    enum { BODIES = 200 };
    size_t open = 0, stopped = 0;
    for (uint64_t seed = 0; seed < case_count(40); seed++) {
        rng random = {seed};
        double cell = seed % 2 ? 16 : 0.1, height = cell * random_between(&random, 0.3, 6);
        abut_map *map = scattered_map(&random, cell);
        abut_shape shape = seed % 3 ? abut_box(0.75 * cell, height) : abut_circle(height / 2);
        struct {
            abut_vec at, delta;
        } batch[BODIES], given[BODIES];
        for (int i = 0; i < BODIES; i++) {
            double most = cell * (i % 8 ? 1 : 40);
            given[i].at.x = cell * random_int(&random, -400, 400) / 8;
            given[i].at.y = cell * random_int(&random, -400, 400) / 8;
            given[i].delta.x = random_between(&random, -most, most);
            given[i].delta.y = random_between(&random, -most, most);
            batch[i] = given[i];
        }
        uint8_t flags[BODIES];
        memset(flags, 0xFF, BODIES);
        abut_move_desc desc = {.up = {0, seed % 4 ? 0 : -1}, .flags = flags};
        assert_ok(abut_map_move_batch(map, &shape, &batch->at, &batch->delta, sizeof *batch, BODIES,
                                      NULL, &desc));
        desc.flags = NULL;
        for (int i = 0; i < BODIES; i++) {
            abut_move_result moved =
                abut_map_move(map, &shape, (abut_pose){.at = given[i].at}, given[i].delta, &desc);
            assert_vec(batch[i].at, moved.position.x, moved.position.y);
            assert_int_equal(flags[i], flags_of(&moved));
            ++*(flags[i] ? &stopped : &open);
        }
        abut_map_destroy(map);
    }
    assert_true(open > 1000 && stopped > 200);
}

TEST(the_flags_of_a_batch_agree_with_single_moves) {
    enum { BODIES = 256 };
    abut_world *world = stage("################\n"
                              "#.........######\n"
                              "#..==.....######\n"
                              "#......../######\n"
                              "###..###########\n"
                              "################\n"
                              "################\n");
    const abut_map *map = abut_world_map(world);
    rng random = {1};
    unsigned seen = 0;
    FOR_EACH_FIGURE(kind) {
        abut_shape shape = usual_shape(kind);
        abut_vec starts[BODIES], ends[BODIES], deltas[BODIES];
        abut_body bodies[BODIES];
        for (int i = 0; i < BODIES; i++) {
            starts[i].x = random_int(&random, 22, 220);
            starts[i].y = i % 2 ? 64 : random_int(&random, 40, 64);
            deltas[i].x = random_int(&random, -40, 40);
            deltas[i].y = random_int(&random, -40, 40);
            ends[i] = starts[i];
            bodies[i] = add_body(world, shape, starts[i], (abut_body_desc){0});
        }
        uint8_t of_shapes[BODIES], of_bodies[BODIES];
        memset(of_shapes, 0xFF, BODIES);
        memset(of_bodies, 0xFF, BODIES);
        abut_move_desc desc = {.up = UP, .snap = 4, .stop_at_ledge = true, .flags = of_shapes};
        assert_ok(abut_map_move_batch(map, &shape, ends, deltas, 0, BODIES, NULL, &desc));
        desc.flags = of_bodies;
        desc.skip_bodies = true;
        assert_ok(abut_move_bodies(world, bodies, deltas, 0, BODIES, NULL, &desc));
        for (int i = 0; i < BODIES; i++) {
            uint8_t alone = 0xFF;
            desc.flags = &alone;
            abut_move_result moved =
                abut_map_move(map, &shape, (abut_pose){.at = starts[i]}, deltas[i], &desc);
            assert_int_equal(alone, flags_of(&moved));
            assert_int_equal(of_shapes[i], alone);
            assert_int_equal(of_bodies[i], alone);
            assert_vec(ends[i], moved.position.x, moved.position.y);
            assert_vec(position_of(world, bodies[i]), moved.position.x, moved.position.y);
            seen |= alone;
        }
    }
    assert_int_equal(seen | ABUT_CUT_SHORT, 0xFF);
    destroy_stage(world);
}

// Walks at the speed `run`, and checks that a ledge stops the player at x = `stop`.
static void expect_stop(player *hero, double run, double stop) {
    for (int frame = 0; (frame - 2) * fabs(run) < fabs(stop) + 4; frame++) {
        assert_player(hero, play_frames(hero, run, 1) == 0);
        assert_player(hero, !hero->moved.at_ledge || fabs(hero->at.x - stop) <= NEAR);
    }
    assert_player(hero, fabs(hero->at.x - stop) <= NEAR);
    // On whole pixels a slow walk moves only in some frames, so try a full pixel.
    assert_player(hero, play_frames(hero, copysign(1, run), 1) == 0 && hero->moved.at_ledge);
    assert_player(hero, hero->moved.deflected.x == 0 && !hero->moved.on_wall);
    // The player can still walk back.
    assert_player(hero, play_frames(hero, -copysign(2, run), 1) == 0 && !hero->moved.at_ledge);
    assert_player(hero, fabs(hero->at.x - stop + copysign(2, run)) <= NEAR);
}

// Checks that every figure, walking from (0, 0) with `snap` and `step` 4, stops with its front at
// `edge`.
static void expect_ledge(const course *route, double edge) {
    FOR_BOTH_WAYS(way) {
        abut_map *map = build_course(route, facing(way));
        for (int pixel = 0; pixel <= 1; pixel++) {
            abut_move_desc desc = {.snap = 4, .step = 4, .pixel = pixel, .stop_at_ledge = true};
            FOR_EACH_FIGURE(kind) {
                FOR_EACH(speed, speeds) {
                    player hero = new_player(map, usual_shape(kind), V(0, 0), desc);
                    expect_stop(&hero, way * *speed, way * (edge - 6));
                }
            }
        }
        abut_map_destroy(map);
    }
}

// Two flat floors. The first ends at x = 40. The second is `drop` lower, from x = 40 + `gap` to
// 100.
static course two_floors(double gap, double drop) {
    course route = new_course();
    add_ground(&route, 40, 0);
    route.end = V(40 + gap, drop);
    add_ground(&route, 60 - gap, 0);
    return route;
}

TEST(a_walk_stops_at_a_drop_of_more_than_snap) {
    const double drops[] = {100, 8, 5, 4.25};
    FOR_EACH(drop, drops) {
        course route = two_floors(0, *drop);
        expect_ledge(&route, 40);
    }
}

TEST(a_walk_goes_on_over_drops_within_snap_and_up_steps) {
    for (int drop = -4; drop <= 4; drop++) {
        course route = two_floors(0, drop);
        expect_ledge(&route, 100);
    }
}

TEST(a_crack_narrower_than_the_body_is_no_ledge) {
    for (int gap = 1; gap < 12; gap++) {
        course route = two_floors(gap, 0);
        expect_ledge(&route, 100);
    }
}

TEST(a_gap_wider_than_the_body_is_a_ledge) {
    for (int gap = 13; gap < 30; gap += 4) {
        course route = two_floors(gap, 0);
        expect_ledge(&route, 40);
    }
}

// The body may stop or cross, but it must not fall in.
TEST(a_gap_as_wide_as_the_body_does_not_swallow_it) {
    course route = two_floors(12, 0);
    abut_map *map = build_course(&route, facing(1));
    FOR_EACH_FIGURE(kind) {
        FOR_EACH(speed, speeds) {
            player hero = new_player(map, usual_shape(kind), V(0, 0),
                                     (abut_move_desc){.snap = 4, .step = 4, .stop_at_ledge = true});
            play_frames(&hero, *speed, 1 + (int)(100 / *speed));
            assert_player(&hero, hero.moved.on_ground && hero.at.y <= NEAR);
        }
    }
    abut_map_destroy(map);
}

TEST(a_walk_stops_at_the_end_of_a_slope) {
    for (int rise = -32; rise <= 32; rise += 16) {
        course route = new_course();
        add_ground(&route, 20, 0);
        add_ground(&route, 32, rise);
        expect_ledge(&route, 52);
    }
}

TEST(a_walk_stops_at_the_top_of_a_slope_too_steep_to_stand_on) {
    course route = new_course();
    add_ground(&route, 40, 0);
    add_ground(&route, 32, -64);
    expect_ledge(&route, 40);
}

TEST(a_walk_stops_at_the_end_of_a_row_of_planks) {
    course route = new_course();
    for (int x = 0; x < 48; x += 16) {
        add_slab(&route, (slab){x, x + 16, 0, 0, 2, true});
    }
    expect_ledge(&route, 48);
}

TEST(a_ledge_holds_back_only_a_walk_towards_it) {
    abut_world *world = stage("\n\n###\n");
    abut_move_desc desc = {.up = UP, .stop_at_ledge = true};
    FOR_EACH_FIGURE(kind) {
        abut_shape shape = usual_shape(kind);
        // A body that is over the edge already neither goes on nor is pulled back.
        abut_move_result moved = checked_move(world, shape, V(46, 32), V(5, 1), desc);
        assert_vec(moved.position, 46, 32);
        assert_true(moved.at_ledge && moved.on_ground);
        assert_false(checked_move(world, shape, V(42, 32), V(0, 1), desc).at_ledge);
        moved = checked_move(world, shape, V(42, 32), V(20, -3), desc);
        assert_vec(moved.position, 62, 29);
        assert_false(moved.at_ledge);
        assert_vec(checked_move(world, shape, V(42, 20), V(20, 1), desc).position, 62, 21);
    }
    destroy_stage(world);
}

TEST(a_jump_ends_at_a_sloped_ceiling) {
    FOR_BOTH_WAYS(way) {
        // The ceiling is y = -40 - x / 2, so it is 21 above the box's nearer corner.
        abut_world *world = stage("");
        add_outline(abut_world_map(world), {-way * 40, -20}, {way * 40, -60}, {-way * 40, -60});
        abut_move_desc slides = {.up = UP}, stops = {.up = UP, .stop_at_ceiling = true};
        abut_shape box = usual_shape(BOX);
        assert_vec_near(checked_move(world, box, V(0, 0), V(0, -31), slides).position, way * 4, -23,
                        NEAR);
        abut_move_result moved = checked_move(world, box, V(0, 0), V(0, -31), stops);
        assert_vec_near(moved.position, 0, -21, NEAR);
        assert_vec(moved.deflected, 0, 0);
        assert_true(moved.on_ceiling);
        // The box hits halfway through the move, and keeps its sideways speed.
        moved = checked_move(world, box, V(0, 0), V(way * 4, -44), stops);
        assert_vec_near(moved.position, way * 4, -22, NEAR);
        assert_vec(moved.deflected, way * 4, 0);
        // A ball's centre stops 6 from the ceiling's line, and so 3 sqrt(5) straight below it.
        moved = checked_move(world, usual_shape(BALL), V(0, 0), V(0, -50), stops);
        assert_vec_near(moved.position, 0, -34 + 3 * sqrt(5), NEAR);
        assert_vec(moved.deflected, 0, 0);
        destroy_stage(world);
    }
}

TEST(a_jump_slides_on_up_an_overhanging_wall) {
    abut_world *world = stage("");
    add_outline(abut_world_map(world), {-14, 0}, {36, -100}, {-14, -100});
    abut_move_desc stops = {.up = UP, .stop_at_ceiling = true};
    assert_vec_near(checked_move(world, usual_shape(BOX), V(0, 0), V(0, -10), stops).position, 4,
                    -8, NEAR);
    destroy_stage(world);
}

TEST(a_bounce_loses_speed_into_the_floor_and_along_it) {
    // Each move is (6, 8), and hits halfway. The speed along the floor drops by the friction times
    // the impulse, which is 8 plus the speed of the rebound.
    static const struct {
        double loss, friction, threshold;
        abut_vec after;
    } bounces[] = {{0, 0, 0, {6, -8}},      {0.25, 0, 0, {6, -6}},   {1, 0, 0, {6, 0}},
                   {0, 0.25, 0, {2, -8}},   {0.5, 0.25, 0, {3, -4}}, {0.5, 2, 0, {0, -4}},
                   {0.5, 0.25, 8, {3, -4}}, {0.5, 0.25, 9, {4, 0}},  {0, 1, 9, {0, 0}}};
    abut_world *world = stage(floor_rows);
    for (size_t i = 0; i < 2 * COUNT(bounces); i++) {
        abut_move_desc desc = {.up = {0, i % 2 ? -1 : 0},
                               .response = ABUT_BOUNCE,
                               .bounce_loss = bounces[i / 2].loss,
                               .bounce_friction = bounces[i / 2].friction,
                               .bounce_threshold = bounces[i / 2].threshold};
        abut_vec after = bounces[i / 2].after;
        FOR_EACH_FIGURE(kind) {
            FOR_BOTH_WAYS(way) {
                abut_move_result moved =
                    checked_move(world, usual_shape(kind), V(80, 28), V(way * 6, 8), desc);
                assert_vec_near(moved.deflected, way * after.x, after.y, 1e-12);
                assert_vec_near(moved.position, 80 + way * (3 + after.x / 2), 32 + after.y / 2,
                                NEAR);
            }
        }
    }
    destroy_stage(world);
}

// Throws a ball for 5 seconds, with a gravity of 900 per second squared and a friction of 0.25.
// Returns the last move.
static abut_move_result throw_ball(const abut_world *world, abut_vec at, double speed,
                                   double rate) {
    double gravity = 900 / (rate * rate);
    abut_move_desc desc = {.up = UP,
                           .response = ABUT_BOUNCE,
                           .bounce_loss = 0.5,
                           .bounce_friction = 0.25,
                           .bounce_threshold = 3 * gravity};
    abut_move_result moved = {.position = at, .deflected = {speed / rate, 0}};
    for (int frame = 0; frame < 5 * rate; frame++) {
        abut_vec delta = V(moved.deflected.x, moved.deflected.y + gravity);
        moved = checked_move(world, usual_shape(BALL), moved.position, delta, desc);
    }
    return moved;
}

static const double rates[] = {30, 60, 144, 240};

TEST(a_ball_comes_to_rest) {
    abut_world *world = stage(floor_rows);
    FOR_EACH(rate, rates) {
        abut_move_result moved = throw_ball(world, V(20, -100), 60, *rate);
        assert_near(moved.position.y, 32, NEAR);
        assert_vec(moved.deflected, 0, 0);
        assert_true(moved.on_ground);
    }
    destroy_stage(world);
}

TEST(friction_is_the_same_at_any_frame_rate) {
    abut_world *world = stage(floor_rows);
    FOR_EACH(rate, rates) {
        FOR_BOTH_WAYS(way) {
            // The ball slides v^2 / (2 friction g) = 200, to within one frame's travel.
            abut_move_result moved = throw_ball(world, V(128 - way * 100, 32), way * 300, *rate);
            assert_vec_near(moved.position, 128 + way * 100, 32, 300 / *rate);
            assert_vec(moved.deflected, 0, 0);
        }
    }
    destroy_stage(world);
}

TEST(bad_options_are_refused_by_name) {
    static const struct {
        abut_move_desc desc;
        abut_status status;
        const char *name;
    } bad[] = {{{.was_on_ground = true}, ABUT_BAD_ARGUMENT, "was_on_ground"},
               {{.stop_at_ledge = true}, ABUT_BAD_ARGUMENT, "stop_at_ledge"},
               {{.stop_at_ceiling = true}, ABUT_BAD_ARGUMENT, "stop_at_ceiling"},
               {{.bounce_loss = 1.5}, ABUT_BAD_ARGUMENT, "bounce_loss"},
               {{.up = {0, -1}, .bounce_loss = -0.5}, ABUT_NEGATIVE_SIZE, "bounce_loss"},
               {{.bounce_loss = NAN}, ABUT_NOT_FINITE, "bounce_loss"},
               {{.bounce_friction = -1}, ABUT_NEGATIVE_SIZE, "bounce_friction"},
               {{.up = {0, -1}, .bounce_friction = INFINITY}, ABUT_NOT_FINITE, "bounce_friction"},
               {{.bounce_threshold = -1}, ABUT_NEGATIVE_SIZE, "bounce_threshold"},
               {{.up = {0, -1}, .bounce_threshold = NAN}, ABUT_NOT_FINITE, "bounce_threshold"}};
    abut_world *world = stage(floor_rows);
    abut_shape box = usual_shape(BOX);
    abut_vec at = V(40, 32), delta = V(1, 1);
    abut_body body = add_body(world, box, at, (abut_body_desc){0});
    for (size_t i = 0; i < COUNT(bad); i++) {
        abut_error errors[3] = {0};
        uint8_t flags = ABUT_ON_CEILING;
        abut_move_desc desc = bad[i].desc;
        desc.flags = &flags;
        desc.error = &errors[0];
        assert_int_equal(abut_move_body(world, body, delta, &desc).status, bad[i].status);
        desc.error = &errors[1];
        assert_int_equal(abut_move_bodies(world, &body, &delta, 0, 1, NULL, &desc), bad[i].status);
        desc.error = &errors[2];
        assert_int_equal(
            abut_map_move_batch(abut_world_map(world), &box, &at, &delta, 0, 1, NULL, &desc),
            bad[i].status);
        for (size_t j = 0; j < COUNT(errors); j++) {
            assert_non_null(strstr(errors[j].message, bad[i].name));
        }
        assert_int_equal(flags, ABUT_ON_CEILING);
        assert_vec(at, 40, 32);
        assert_vec(position_of(world, body), 40, 32);
    }
    destroy_stage(world);
}

TEST(a_shallow_overlap_with_a_movable_body_only_keeps_a_body_from_going_deeper) {
    FOR_EACH_FIGURE(kind) {
        FOR_BOTH_WAYS(way) {
            // The side of a tall crate is 1 inside the body.
            abut_world *world = stage("");
            abut_shape shape = usual_shape(kind);
            abut_move_desc plain = {0};
            abut_body other =
                add_body(world, abut_box(16, 64), V(way * 13, 0), (abut_body_desc){0});
            assert_vec(checked_move(world, shape, V(0, 0), V(0, 0), plain).position, 0, 0);
            assert_vec_near(checked_move(world, shape, V(0, 0), V(way * 5, 0), plain).position, 0,
                            0, NEAR);
            assert_vec_near(checked_move(world, shape, V(0, 0), V(way * 5, 3), plain).position, 0,
                            3, NEAR);
            assert_vec(checked_move(world, shape, V(0, 0), V(-way * 0.25, 0), plain).position,
                       -way * 0.25, 0);
            // A static crate in the same place pushes the body out.
            assert_ok(abut_world_remove(world, other, NULL));
            add_body(world, abut_box(16, 64), V(way * 13, 0), (abut_body_desc){.is_static = true});
            assert_vec_near(checked_move(world, shape, V(0, 0), V(0, 0), plain).position, -way, 0,
                            NEAR);
            destroy_stage(world);
        }
    }
}

enum { MOST_VERTICES = 600 };

static abut_shape many_sided(double radius, int sides) {
    abut_vec points[MOST_VERTICES];
    for (int i = 0; i < sides; i++) {
        abut_vec direction = abut_turn(360 * DEGREE * i / sides);
        points[i] = V(radius * direction.x, radius * direction.y);
    }
    return abut_hull(points, (size_t)sides, NULL, NULL);
}

// The body and the dome are nearly circles of radii 10 and 100, so in contact their centres are 110
// apart.
static void assert_on_dome(abut_vec at, int sides) {
    assert_near(hypot(at.x, at.y), 110, 110 * (1 - cos(180 * DEGREE / sides)) + NEAR);
}

TEST(shapes_of_hundreds_of_vertices_walk_and_slide_on_each_other) {
    const double runs[] = {0.3, 2, 25};
    for (int sides = 200; sides <= MOST_VERTICES; sides += 200) {
        abut_world *world = stage("");
        add_solid(abut_world_map(world), many_sided(100, sides), 0);
        abut_shape body = many_sided(10, sides - 37);
        FOR_EACH(run, runs) {
            FOR_BOTH_WAYS(way) {
                abut_move_desc desc = {.up = UP};
                abut_vec at =
                    checked_move(world, body, V(-50 * way, -200), V(0, 200), desc).position;
                for (int frame = 1; frame * *run <= 100; frame++) {
                    abut_move_result moved =
                        checked_move(world, body, at, V(way * *run, GRAVITY), desc);
                    at = moved.position;
                    assert_true(moved.on_ground);
                    assert_near(at.x, way * (frame * *run - 50), NEAR);
                    assert_on_dome(at, sides - 37);
                }
                // With no `up`, a steady push slides the body round the side of the dome and past
                // it.
                for (int frame = 0; frame * *run < 400; frame++) {
                    at = checked_move(world, body, at, V(0, *run), (abut_move_desc){0}).position;
                }
                assert_true(at.y > 110 && at.x * way > 109.9);
            }
        }
        abut_shape_release(&body);
        destroy_stage(world);
    }
}

// The hill's profile: a floor at y = 0 up to x = 128, then 64 stairs that are 1 high and 2 wide,
// then a floor at y = -64.
static int column_height(int x) { return 8 + (x < 128 ? 0 : x < 256 ? (x - 126) / 2 : 64); }

static void lay_pixel_cells(abut_map *map) {
    abut_layer_desc grid = {.cell_size = {1, 1}, .offset = {0, 8}};
    abut_layer layer = abut_map_add_layer(map, &grid, NULL);
    for (int x = 0; x < 512; x++) {
        for (int y = 1; y <= column_height(x); y++) {
            assert_ok(abut_map_set_cell(map, layer, (abut_cell){x, -y}, 1, NULL));
        }
    }
}

static void lay_column_tiles(abut_map *map) {
    abut_layer_desc grid = {.cell_size = {16, 80}, .offset = {0, -72}};
    abut_layer layer = abut_map_add_layer(map, &grid, NULL);
    for (int column = 0; column < 32; column++) {
        double heights[16];
        for (int x = 0; x < 16; x++) {
            heights[x] = column_height(16 * column + x);
        }
        uint32_t id = (uint32_t)column + 1;
        abut_tile_desc tile = {.heights = heights, .height_count = COUNT(heights)};
        assert_ok(abut_map_define_tiles(map, layer, id, id, &tile, NULL));
        assert_ok(abut_map_set_cell(map, layer, (abut_cell){column, 0}, id, NULL));
    }
}

static void expect_big_walk(void (*lay)(abut_map *)) {
    const double runs[] = {2, 40};
    allocation_count count = {0};
    abut_map *map =
        abut_map_create(&(abut_map_desc){.allocator = counting_allocator(&count)}, NULL);
    lay(map);
    size_t calls = count.calls;
    FOR_EACH_FIGURE(kind) {
        FOR_EACH(run, runs) {
            player hero = new_player(map, figure_shape(kind, 96, 128), V(60, 0),
                                     (abut_move_desc){.snap = 2, .step = 2});
            FOR_BOTH_WAYS(way) { // Up the hill, and back down.
                for (int frame = 0; frame * *run < 320; frame++) {
                    assert_player(&hero, play_frames(&hero, -way * *run, 1) == 0);
                    assert_false(
                        abut_map_overlap(map, &hero.shape, (abut_pose){.at = hero.at}, NULL).hit);
                }
                assert_vec_near(hero.at, way < 0 ? 380 : 60, way < 0 ? -64 : 0, NEAR);
            }
        }
    }
    assert_int_equal(count.calls, calls);
    abut_map_destroy(map);
}

TEST(a_big_body_walks_on_cells_of_one_pixel_and_allocates_nothing) {
    expect_big_walk(lay_pixel_cells);
}

TEST(a_big_body_walks_on_column_heights_and_allocates_nothing) {
    expect_big_walk(lay_column_tiles);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_that_was_on_ground_snaps_back_down),
        cmocka_unit_test(flags_say_which_bodies_of_a_batch_were_on_ground),
        cmocka_unit_test(a_batch_skips_no_move_that_is_near_a_tile),
        cmocka_unit_test(the_flags_of_a_batch_agree_with_single_moves),
        cmocka_unit_test(a_walk_stops_at_a_drop_of_more_than_snap),
        cmocka_unit_test(a_walk_goes_on_over_drops_within_snap_and_up_steps),
        cmocka_unit_test(a_crack_narrower_than_the_body_is_no_ledge),
        cmocka_unit_test(a_gap_wider_than_the_body_is_a_ledge),
        cmocka_unit_test(a_gap_as_wide_as_the_body_does_not_swallow_it),
        cmocka_unit_test(a_walk_stops_at_the_end_of_a_slope),
        cmocka_unit_test(a_walk_stops_at_the_top_of_a_slope_too_steep_to_stand_on),
        cmocka_unit_test(a_walk_stops_at_the_end_of_a_row_of_planks),
        cmocka_unit_test(a_ledge_holds_back_only_a_walk_towards_it),
        cmocka_unit_test(a_jump_ends_at_a_sloped_ceiling),
        cmocka_unit_test(a_jump_slides_on_up_an_overhanging_wall),
        cmocka_unit_test(a_bounce_loses_speed_into_the_floor_and_along_it),
        cmocka_unit_test(a_ball_comes_to_rest),
        cmocka_unit_test(friction_is_the_same_at_any_frame_rate),
        cmocka_unit_test(bad_options_are_refused_by_name),
        cmocka_unit_test(a_shallow_overlap_with_a_movable_body_only_keeps_a_body_from_going_deeper),
        cmocka_unit_test(shapes_of_hundreds_of_vertices_walk_and_slide_on_each_other),
        cmocka_unit_test(a_big_body_walks_on_cells_of_one_pixel_and_allocates_nothing),
        cmocka_unit_test(a_big_body_walks_on_column_heights_and_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
