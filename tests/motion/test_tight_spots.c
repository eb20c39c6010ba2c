// Exact fits, corners and crowds, where a move has no room to spare.
#include "motion/player.h"

static const double speeds[] = {0.25, 0.5, 1, 1.5};
static const abut_move_desc walker = {.up = {0, -1}, .snap = 4, .step = 4};

// Draws a map as scene() does, but mirrored in x = 0 if `way` is negative, and with these tiles:
//   a b  the halves of a gentle ramp up    c d  the halves of a gentle ramp down
//   k    a kerb 4 high                     =    a plank 4 thick
static abut_map *mirrored_map(int way, const char *rows) {
    static const struct {
        uint32_t id;
        double left, right;
    } ramps[] = {{'/', 0, 16}, {'L', 16, 0}, {'a', 0, 8}, {'b', 8, 16}, {'c', 16, 8}, {'d', 8, 0}};
    abut_map *map = scene("");
    for (size_t i = 0; i < COUNT(ramps); i++) {
        double left = ramps[i].left, right = ramps[i].right;
        abut_tile_desc ramp = {.slope = {way > 0 ? left : right, way > 0 ? right : left}};
        assert_ok(abut_map_define_tiles(map, SCENE_LAYER, ramps[i].id, ramps[i].id, &ramp, NULL));
    }
    abut_tile_desc kerb = {.gaps.top = 12}, plank = {.gaps.bottom = 12, .faces_off = ABUT_PLANK};
    assert_ok(abut_map_define_tiles(map, SCENE_LAYER, 'k', 'k', &kerb, NULL));
    assert_ok(abut_map_define_tiles(map, SCENE_LAYER, '=', '=', &plank, NULL));
    for (abut_cell cell = {0}; *rows; rows++) {
        if (*rows != '.' && *rows != '\n') {
            abut_cell placed = {way > 0 ? cell.x : -1 - cell.x, cell.y};
            assert_ok(abut_map_set_cell(map, SCENE_LAYER, placed, (uint32_t)*rows, NULL));
        }
        cell = *rows == '\n' ? (abut_cell){0, cell.y + 1} : (abut_cell){cell.x + 1, cell.y};
    }
    return map;
}

// Checks, mirrored and not and at each speed, that the shape walks on ground until it is stopped at
// `to`, and stays on ground. `cause` is ABUT_AT_LEDGE, or ABUT_ON_WALL for a wall ahead.
static void expect_stop(const char *rows, abut_shape shape, abut_move_desc desc, abut_vec from,
                        abut_vec to, abut_move_flag cause) {
    FOR_BOTH_WAYS(way) {
        abut_map *map = mirrored_map(way, rows);
        FOR_EACH(speed, speeds) {
            player hero = new_player(map, shape, V(way * from.x, from.y), desc);
            double run = way * copysign(*speed, to.x - from.x);
            int frames = (int)(fabs(to.x - from.x) / *speed) + 20;
            assert_player(&hero, play_frames(&hero, run, frames) == 0);
            assert_player(&hero, hypot(hero.at.x - way * to.x, hero.at.y - to.y) <= NEAR);
            bool wall_ahead = run > 0 ? hero.moved.on_right_wall : hero.moved.on_left_wall;
            assert_player(&hero, cause == ABUT_AT_LEDGE ? hero.moved.at_ledge : wall_ahead);
            assert_player(&hero, play_frames(&hero, 0, 5) == 0);
        }
        abut_map_destroy(map);
    }
}

// A pseudo-random number from 0 up to 1.
static double next_fraction(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 11) * 0x1p-53;
}

static abut_vec next_vec(uint64_t *seed, double reach) {
    double x = next_fraction(seed), y = next_fraction(seed);
    return V((2 * x - 1) * reach, (2 * y - 1) * reach);
}

TEST(a_box_on_the_seam_of_a_ramp_against_a_wall_is_on_ground) {
    abut_shape box = figure_shape(BOX, 16, 24);
    expect_stop("#\n#\n#ab#\n####\n", box, walker, V(56, 32), V(24, 40), ABUT_ON_WALL);
    expect_stop("#\n#\n#./##\n#/###\n#####\n", box, walker, V(56, 32), V(24, 48), ABUT_ON_WALL);
    expect_stop("#\n#\n#/##\n####\n", box, walker, V(56, 32), V(24, 32), ABUT_ON_WALL);
}

TEST(a_capsule_under_a_plank_is_stopped_by_a_block_higher_than_its_step) {
    for (int half = 6; half <= 8; half += 2) {
        expect_stop("\n\n.==###\n######\n", figure_shape(PILL, 2 * half, 24), walker, V(8, 48),
                    V(48 - half, 48), ABUT_ON_WALL);
    }
}

TEST(a_capsule_keeps_the_ground_off_a_step_onto_a_ramp_down) {
    expect_stop("\nkk\n##L..#\n######\n", usual_shape(PILL), walker, V(8, 28), V(80 - 6, 48),
                ABUT_ON_WALL);
}

TEST(a_bouncing_ball_comes_to_rest_in_a_valley) {
    abut_map *map = mirrored_map(1, "\n#cdab#\n######\n");
    abut_shape ball = abut_circle(4);
    abut_move_desc desc = {.up = UP,
                           .response = ABUT_BOUNCE,
                           .bounce_loss = 0.5,
                           .bounce_friction = 0.25,
                           .bounce_threshold = 3 * GRAVITY};
    for (int x = 38; x < 58; x++) {
        abut_move_result moved = {.position = {x + 0.3, 0}};
        for (int frame = 0; frame < 620; frame++) {
            abut_vec delta = {moved.deflected.x, moved.deflected.y + GRAVITY};
            moved = abut_map_move(map, &ball, (abut_pose){.at = moved.position}, delta, &desc);
            if (frame >= 600) {
                assert_vec_near(moved.position, 48, 32 - 4 * hypot(1, 0.5), NEAR);
            }
        }
    }
    abut_map_destroy(map);
}

TEST(a_pit_as_wide_as_the_body_is_a_ledge) {
    abut_move_desc desc = {.snap = 4, .stop_at_ledge = true};
    const char *pit = "\n###.###\n###.###\n";
    expect_stop(pit, figure_shape(BOX, 16, 16), desc, V(24, 16), V(48 - 8, 16), ABUT_AT_LEDGE);
    expect_stop(pit, figure_shape(PILL, 16, 24), desc, V(24, 16), V(48 - 8, 16), ABUT_AT_LEDGE);
}

TEST(a_corner_overhead_that_stops_a_box_on_a_ramp_is_a_wall) {
    abut_move_desc desc = walker;
    desc.stop_at_ledge = true;
    expect_stop("...#\n\n..ab##\n######\n", figure_shape(BOX, 10, 24), desc, V(10, 48),
                V(48 - 5, 16 + 24), ABUT_ON_WALL);
    expect_stop("\n..##\n..a\n######\n", figure_shape(BOX, 16, 16), desc, V(10, 48), V(32 - 8, 48),
                ABUT_ON_WALL);
}

// The gap is from 32 to 48. A capsule may get across it to the wall, but may not hang in it.
static void expect_no_hang(const abut_map *map, int way, double gravity, double speed) {
    int fallen = 0;
    for (int x = 40; x < 56; x++) {
        player hero = new_player(map, figure_shape(PILL, 16, 24), V(way * x, 22), walker);
        hero.gravity = gravity;
        play_frames(&hero, -way * speed, (int)(90 / speed));
        bool fell = hero.at.y > 48 + 24;
        assert_player(&hero, fell || (hero.moved.on_ground && fabs(way * hero.at.x - 8) <= NEAR));
        fallen += fell;
    }
    assert_true(fallen > 0);
}

TEST(a_capsule_pressed_sideways_falls_through_a_gap_of_its_own_width) {
    FOR_BOTH_WAYS(way) {
        for (int plank = 0; plank <= 1; plank++) {
            abut_map *map = mirrored_map(way, plank ? "\n\n##.==\n" : "\n\n##.##\n");
            add_solid(map, abut_rect(way > 0 ? -16 : 0, 0, 16, 32), 0);
            for (int rate = 1; rate <= 4; rate *= 2) {
                expect_no_hang(map, way, GRAVITY / (rate * rate), 1.0 / rate);
            }
            abut_map_destroy(map);
        }
    }
}

static void expect_pinned_crate(int way, const char *rows, double speed) {
    abut_world *world = abut_world_create(&(abut_world_desc){.map = mirrored_map(way, rows)}, NULL);
    abut_body hero = add_body(world, abut_box(12, 20), V(way * 10, 38), (abut_body_desc){0});
    abut_body pushed =
        add_body(world, abut_box(14, 14), V(way * 30.3, 41), (abut_body_desc){.category = 2});
    abut_move_desc resting = {.up = UP, .snap = 4}, pushing = {.up = UP, .snap = 4, .push = 2};
    abut_move_result moved;
    for (int frame = 0; frame < 240; frame++) {
        assert_ok(abut_move_body(world, hero, V(way * speed, GRAVITY), &pushing).status);
        moved = abut_move_body(world, pushed, V(0, GRAVITY), &resting);
    }
    assert_vec_near(moved.position, way * (80 - 7), 32 - 7, NEAR);
    assert_true(moved.on_ground);
    destroy_stage(world);
}

TEST(a_crate_pinned_at_the_top_of_a_ramp_is_on_ground) {
    FOR_BOTH_WAYS(way) {
        for (int speed = 30; speed <= 200; speed += 85) {
            expect_pinned_crate(way, "\n.....k\n..../#\n######\n", speed / 60.0);
            expect_pinned_crate(way, "\n.....k\n...ab#\n######\n", speed / 60.0);
        }
    }
}

// A floor from -100 to 100, with its top at 0.
static abut_world *world_with_floor(void) {
    abut_world *world = abut_world_create(NULL, NULL);
    add_body(world, abut_box(200, 16), V(0, 8), (abut_body_desc){.is_static = true});
    return world;
}

TEST(a_box_turned_by_nothing_does_not_snap_from_the_air) {
    abut_world *world = world_with_floor();
    abut_shape box = abut_box(10, 20);
    FOR_BOTH_WAYS(way) {
        abut_pose pose = {.at = {0, -17}, .turn = abut_turn(0)};
        abut_move_result moved =
            abut_move(world, &box, pose, V(way * 2, 0.25), &(abut_move_desc){.up = UP, .snap = 8});
        assert_vec(moved.position, way * 2, -16.75);
        assert_false(moved.on_ground);
    }
    abut_world_destroy(world);
}

TEST(a_body_that_pushes_a_crate_over_a_ledge_stops_at_it) {
    FOR_BOTH_WAYS(way) {
        abut_world *world = world_with_floor();
        abut_body hero = add_body(world, abut_box(10, 20), V(way * 40, -10), (abut_body_desc){0});
        abut_body pushed =
            add_body(world, abut_box(16, 16), V(way * 70, -8), (abut_body_desc){.category = 2});
        abut_move_desc desc = {.up = UP, .snap = 4, .push = 2, .stop_at_ledge = true};
        abut_move_result moved;
        double fall = 0;
        // Stop after 45 frames. Later the falling crate passes the floor's height, and is briefly
        // ground.
        for (int frame = 0; frame < 45; frame++) {
            moved = abut_move_body(world, hero, V(way * 1.5, GRAVITY), &desc);
            fall = abut_move_body(world, pushed, V(0, fall + GRAVITY), &(abut_move_desc){.up = UP})
                       .deflected.y;
        }
        assert_vec_near(moved.position, way * (100 - 5), -10, NEAR);
        assert_true(moved.on_ground && moved.at_ledge);
        abut_world_destroy(world);
    }
}

TEST(a_move_that_fails_in_a_batch_leaves_later_hits_in_line) {
    abut_world *world = world_with_floor();
    add_body(world, abut_box(1e14, 16), V(9e14, 500), (abut_body_desc){.is_static = true});
    abut_body bodies[2];
    bodies[0] = add_body(world, abut_box(800, 800), V(9e14, 0), (abut_body_desc){0});
    bodies[1] = add_body(world, abut_box(10, 20), V(0, -20), (abut_body_desc){0});
    const abut_vec deltas[] = {{9e14, 9e3}, {0, 30}};
    abut_move_hit hits[8] = {0};
    abut_move_result moved[2];
    abut_move_desc desc = {.hits = hits, .hit_capacity = COUNT(hits)};
    assert_int_not_equal(abut_move_bodies(world, bodies, deltas, 0, 2, moved, &desc), ABUT_OK);
    assert_int_not_equal(moved[0].status, ABUT_OK);
    assert_int_equal(moved[0].hit_count, 0);
    assert_int_equal(moved[1].hit_count, 1);
    assert_vec_near(hits[0].position, 0, -10, NEAR);
    abut_world_destroy(world);
}

static void expect_same_move(abut_move_result got, abut_move_result want) {
    assert_ok(got.status);
    assert_ok(want.status);
    assert_vec(got.position, want.position.x, want.position.y);
    assert_vec(got.deflected, want.deflected.x, want.deflected.y);
    assert_vec(got.wall.normal, want.wall.normal.x, want.wall.normal.y);
    assert_int_equal(got.wall.found.body, want.wall.found.body);
    assert_int_equal(got.ground.found.body, want.ground.found.body);
    assert_int_equal(flags_of(&got), flags_of(&want));
}

// Accepts every solid. If `context` is a world, it queries that world first.
static bool accept_after_query(void *context, const abut_found *found) {
    (void)found;
    if (context) {
        abut_found there[2];
        assert_ok(abut_world_at_point(context, V(0, 0), there, COUNT(there), NULL).status);
    }
    return true;
}

TEST(a_query_inside_accept_does_not_change_a_move) {
    enum { CROWD = 600 };
    for (uint64_t trial = 0; trial < 4; trial++) {
        abut_world *plain = abut_world_create(NULL, NULL), *asked = abut_world_create(NULL, NULL);
        abut_body in_plain[CROWD], in_asked[CROWD];
        for (int i = 0; i < CROWD; i++) {
            int column = i % 25, row = i / 25;
            abut_vec at = {22 * column, 22 * row};
            in_plain[i] = add_body(plain, abut_box(10, 10), at, (abut_body_desc){0});
            in_asked[i] = add_body(asked, abut_box(10, 10), at, (abut_body_desc){0});
        }
        abut_move_desc quiet = {.accept = accept_after_query};
        abut_move_desc asking = {.accept = accept_after_query, .context = asked};
        uint64_t seed = trial;
        for (int i = 0; i < 5 * CROWD; i++) {
            abut_vec delta = next_vec(&seed, 12);
            expect_same_move(abut_move_body(asked, in_asked[i % CROWD], delta, &asking),
                             abut_move_body(plain, in_plain[i % CROWD], delta, &quiet));
        }
        abut_world_destroy(plain);
        abut_world_destroy(asked);
    }
}

enum { FEWEST = 100, MOST = 400, BATCH = 40 };

typedef struct crowd {
    abut_world *world;
    abut_body bodies[MOST];
    size_t count;
    uint64_t seed;
} crowd;

static size_t next_index(crowd *all, size_t count) {
    return (size_t)(next_fraction(&all->seed) * (double)count);
}

static abut_vec next_place(crowd *all) { return next_vec(&all->seed, 200); }

static void add_to_crowd(crowd *all) {
    double size = 6 + (double)next_index(all, 14);
    abut_shape shape = next_index(all, 3) ? abut_box(size, 10) : abut_circle(size / 2);
    abut_body body = add_body(all->world, shape, next_place(all), (abut_body_desc){0});
    all->bodies[all->count++] = body;
}

// Changes the world in a random way other than a move.
static void disturb(crowd *all) {
    size_t kind = next_index(all, 5), index = next_index(all, all->count);
    if (kind == 0) {
        abut_pose pose = {.at = next_place(all)};
        assert_ok(abut_world_set_pose(all->world, all->bodies[index], pose, NULL));
    } else if (kind == 1) {
        abut_vec places[BATCH];
        for (size_t i = 0; i < BATCH; i++) {
            places[i] = next_place(all);
        }
        const abut_body *some = all->bodies + next_index(all, all->count - BATCH + 1);
        assert_ok(abut_world_set_positions(all->world, some, places, 0, BATCH, NULL));
    } else if (kind == 2 && all->count < MOST) {
        add_to_crowd(all);
    } else if (kind == 3 && all->count > FEWEST) {
        assert_ok(abut_world_remove(all->world, all->bodies[index], NULL));
        all->bodies[index] = all->bodies[--all->count];
    } else {
        assert_ok(abut_world_step(all->world, NULL));
    }
}

// A real move and a dry run find the other bodies through different indexes.
TEST(a_move_in_a_changing_crowd_ends_as_its_dry_run_does) {
    for (size_t count = FEWEST; count <= MOST; count += 100) {
        crowd all = {.world = abut_world_create(NULL, NULL), .seed = count};
        while (all.count < count) {
            add_to_crowd(&all);
        }
        int blocked = 0;
        for (int i = 0; i < 2000; i++) {
            // Periods of frequent changes alternate with long runs of moves.
            if (next_index(&all, i / 500 % 2 ? 100 : 4) == 0) {
                disturb(&all);
            }
            abut_body body = all.bodies[next_index(&all, all.count)];
            abut_vec delta = next_vec(&all.seed, i % 16 ? 20 : 150);
            abut_move_desc desc = {.up = {0, i % 3 ? 0 : -1}, .dry_run = true};
            abut_move_result dry = abut_move_body(all.world, body, delta, &desc);
            desc.dry_run = false;
            expect_same_move(abut_move_body(all.world, body, delta, &desc), dry);
            assert_vec(position_of(all.world, body), dry.position.x, dry.position.y);
            blocked += dry.deflected.x != delta.x || dry.deflected.y != delta.y;
        }
        assert_true(blocked > 100);
        abut_world_destroy(all.world);
    }
}

TEST(nothing_thin_slips_along_a_seam) {
    const abut_shape halves[] = {abut_rect(-8, -8, 8, 8), abut_rect(0, -8, 8, 8)};
    abut_shape slab = abut_compound(halves, NULL, 2, NULL, NULL);
    const abut_shape spikes[] = {abut_point(), abut_segment(V(0, 0), V(0, 4))};
    const double offsets[] = {0, 1e-13, -3e-12, 1e-10};
    for (size_t i = 0; i < COUNT(offsets) * COUNT(spikes); i++) {
        abut_world *world = stage("");
        double off = offsets[i / 2];
        add_body(world, spikes[i % 2], V(100, 48), (abut_body_desc){.is_static = true});
        abut_move_result moved =
            checked_move(world, slab, V(100 + off, 0), V(0, 99), (abut_move_desc){0});
        assert_vec_near(moved.position, 100, 48, NEAR);
        assert_vec(moved.wall.normal, 0, -1);
        assert_true(checked_move(world, slab, moved.position, V(0, 1), (abut_move_desc){.up = UP})
                        .on_ground);
        destroy_stage(world);
    }
    abut_shape_release(&slab);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_on_the_seam_of_a_ramp_against_a_wall_is_on_ground),
        cmocka_unit_test(a_capsule_under_a_plank_is_stopped_by_a_block_higher_than_its_step),
        cmocka_unit_test(a_capsule_keeps_the_ground_off_a_step_onto_a_ramp_down),
        cmocka_unit_test(a_bouncing_ball_comes_to_rest_in_a_valley),
        cmocka_unit_test(a_pit_as_wide_as_the_body_is_a_ledge),
        cmocka_unit_test(a_corner_overhead_that_stops_a_box_on_a_ramp_is_a_wall),
        cmocka_unit_test(a_capsule_pressed_sideways_falls_through_a_gap_of_its_own_width),
        cmocka_unit_test(a_crate_pinned_at_the_top_of_a_ramp_is_on_ground),
        cmocka_unit_test(a_box_turned_by_nothing_does_not_snap_from_the_air),
        cmocka_unit_test(a_body_that_pushes_a_crate_over_a_ledge_stops_at_it),
        cmocka_unit_test(a_move_that_fails_in_a_batch_leaves_later_hits_in_line),
        cmocka_unit_test(a_query_inside_accept_does_not_change_a_move),
        cmocka_unit_test(a_move_in_a_changing_crowd_ends_as_its_dry_run_does),
        cmocka_unit_test(nothing_thin_slips_along_a_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
