// Plays random obstacle courses, and checks that a body gets to the end, stays on the ground, and
// behaves the same when the course is scaled, mirrored or far from the origin.
#include "motion/course.h"

enum { FAILURES_PRINTED = 4 };

// The body, options and course that one seed gives.
typedef struct trial {
    uint64_t seed;
    rng random;
    figure kind;
    double height, speed, way;
    abut_move_desc desc;
    course route;
    bool prints; // Whether a failure is printed.
} trial;

static trial new_trial(uint64_t seed, figure first_kind, unsigned features, double pixel) {
    static const double heights[FIGURES] = {16, COURSE_BODY_WIDTH, 24, 16};
    static const double speeds[] = {0.3, 0.5, 1, 1.5, 2.7, 4, 7.3, 20};
    trial test = {.seed = seed, .random = {seed}};
    test.kind = (figure)random_int(&test.random, (int)first_kind, FIGURES - 1);
    test.height = heights[test.kind];
    test.speed = speeds[random_int(&test.random, 0, COUNT(speeds) - 1)];
    test.way = random_int(&test.random, 0, 1) ? 1 : -1;
    test.desc = (abut_move_desc){.snap = COURSE_RISE, .step = COURSE_RISE, .pixel = pixel};
    test.route = random_course(&test.random, features, test.height);
    return test;
}

static player new_trial_player(const trial *test, const abut_map *map, figure kind,
                               placement place) {
    abut_move_desc desc = test->desc;
    desc.snap *= place.scale;
    desc.step *= place.scale;
    desc.pixel *= place.scale;
    abut_shape shape =
        figure_shape(kind, COURSE_BODY_WIDTH * place.scale, test->height * place.scale);
    player hero = new_player(map, shape, placed(place, V(-COURSE_BODY_WIDTH, 0)), desc);
    hero.gravity *= place.scale;
    return hero;
}

// Prints a failure, if this trial prints any. It returns false, so that a check can return its
// result.
static bool fails(const trial *test, const player *hero, const char *why) {
    if (test->prints) {
        print_message("seed %llu%s: %s\n", (unsigned long long)test->seed,
                      test->way < 0 ? ", course mirrored" : "", why);
        print_last_move(hero);
        print_course_near(&test->route, hero->at.x * test->way);
    }
    return false;
}

static void check_seeds(bool (*holds)(trial *), size_t quick, figure first_kind, unsigned features,
                        double pixel) {
    size_t failures = 0, count = case_count(quick);
    for (uint64_t seed = 1; seed <= count; seed++) {
        trial test = new_trial(seed, first_kind, features, pixel);
        test.prints = failures < FAILURES_PRINTED;
        failures += !holds(&test);
    }
    if (failures > 0) {
        fail_msg("%zu of %zu seeds fail", failures, count);
    }
}

static int frames_to_cross(const trial *test) {
    return (int)ceil((test->route.end.x + COURSE_BODY_WIDTH) / test->speed);
}

// Whether the player reaches the end of the course without falling off it, given one and a half
// times the frames that it needs.
static bool arrives(const trial *test, player *hero) {
    int frames = frames_to_cross(test) * 3 / 2 + 2;
    while (frames-- > 0 && hero->at.x * test->way < test->route.end.x) {
        play_frame(hero, test->way * test->speed, 0);
    }
    return hero->at.x * test->way >= test->route.end.x && hero->at.y <= test->route.end.y + NEAR;
}

// Checks that a round body finishes every course that a box does. `step` and `snap` vary, so some
// courses stop the box. Those are skipped, as are courses that the box finishes only because its
// speed carries it off one ledge and over the next.
static bool round_body_follows_box(trial *test) {
    test->desc.step = random_int(&test->random, 2, 6);
    test->desc.snap = random_int(&test->random, 0, 6);
    abut_map *map = build_course(&test->route, facing(test->way));
    player box = new_trial_player(test, map, BOX, facing(test->way));
    player round_body = new_trial_player(test, map, test->kind, facing(test->way));
    player slow_box = box;
    trial slowly = *test;
    slowly.speed = 0.125;
    bool holds = !arrives(test, &box) || arrives(test, &round_body) ||
                 !arrives(&slowly, &slow_box) ||
                 fails(test, &round_body, "the box arrives, and this does not");
    abut_map_destroy(map);
    return holds;
}

TEST(a_round_body_arrives_wherever_a_box_does) {
    check_seeds(round_body_follows_box, 1000, BALL, ALL_FEATURES, 0);
}

TEST(a_round_body_arrives_wherever_a_box_does_in_whole_pixels) {
    check_seeds(round_body_follows_box, 1000, BALL, ALL_FEATURES, 1);
}

// Plays a course twice with the same input, once as it is and once under `place`, and compares each
// frame.
static bool plays_the_same(trial *test, placement place) {
    const double tolerance = 16e-6 * place.scale;
    test->way = 1;
    abut_map *map = build_course(&test->route, facing(1));
    abut_map *other_map = build_course(&test->route, place);
    player hero = new_trial_player(test, map, test->kind, facing(1));
    player twin = new_trial_player(test, other_map, test->kind, place);
    bool same = true;
    for (int frames = frames_to_cross(test); same && frames > 0; frames--) {
        double jump = random_int(&test->random, 0, 15) ? 0 : random_int(&test->random, 2, 8) / 2.0;
        play_frame(&hero, test->speed, jump);
        play_frame(&twin, test->speed * place.way * place.scale, jump * place.scale);
        abut_move_result want = hero.moved;
        want.position = placed(place, hero.at);
        want.on_left_wall = place.way > 0 ? hero.moved.on_left_wall : hero.moved.on_right_wall;
        want.on_right_wall = place.way > 0 ? hero.moved.on_right_wall : hero.moved.on_left_wall;
        same = fabs(twin.at.x - want.position.x) <= tolerance &&
               fabs(twin.at.y - want.position.y) <= tolerance &&
               flags_of(&twin.moved) == flags_of(&want);
    }
    if (!same && test->prints) {
        fails(test, &hero, "this move differs from its twin, which follows");
        print_last_move(&twin);
    }
    abut_map_destroy(map);
    abut_map_destroy(other_map);
    return same;
}

static bool same_when_scaled(trial *test) {
    return plays_the_same(test, (placement){test->seed % 2 ? 0.01 : 1.0 / 3, 1, {0, 0}});
}

static bool same_when_mirrored(trial *test) { return plays_the_same(test, facing(-1)); }

// Far from the origin, sums of a speed such as 0.3 round differently, so a frame that should end
// just at a stair might go past it. The speed is therefore made a multiple of 1/256, which adds up
// exactly in both places.
static bool same_when_far_away(trial *test) {
    test->speed = round(test->speed * 256) / 256;
    return plays_the_same(test, (placement){1, 1, {1000003, -700001}});
}

TEST(a_scaled_scene_plays_the_same) { check_seeds(same_when_scaled, 500, BOX, ALL_FEATURES, 0); }

TEST(a_scaled_scene_plays_the_same_in_whole_pixels) {
    check_seeds(same_when_scaled, 500, BOX, ALL_FEATURES, 1);
}

TEST(a_mirrored_scene_plays_the_same) {
    check_seeds(same_when_mirrored, 500, BOX, ALL_FEATURES, 0);
}

TEST(a_mirrored_scene_plays_the_same_in_whole_pixels) {
    check_seeds(same_when_mirrored, 500, BOX, ALL_FEATURES, 1);
}

TEST(a_far_scene_plays_the_same) { check_seeds(same_when_far_away, 500, BOX, ALL_FEATURES, 0); }

TEST(a_far_scene_plays_the_same_in_whole_pixels) {
    check_seeds(same_when_far_away, 500, BOX, ALL_FEATURES, 1);
}

// Whether every frame ends on ground, with the body within a pixel of where its speed should take
// it (two on whole pixels).
static bool walks_on_ground(const trial *test, double gravity) {
    abut_map *map = build_course(&test->route, facing(test->way));
    player hero = new_trial_player(test, map, test->kind, facing(test->way));
    hero.gravity = gravity;
    bool holds = true;
    for (int frame = 1, frames = frames_to_cross(test); holds && frame <= frames; frame++) {
        play_frame(&hero, test->way * test->speed, 0);
        double lag = frame * test->speed - COURSE_BODY_WIDTH - hero.at.x * test->way;
        holds = (hero.moved.on_ground || fails(test, &hero, "off the ground")) &&
                (fabs(lag) <= 1 + test->desc.pixel || fails(test, &hero, "not at its own pace"));
    }
    abut_map_destroy(map);
    return holds;
}

// Tries speeds from 0.01 to about 80 pixels a frame.
static bool walks_at_any_speed(trial *test) {
    test->speed = ldexp(0.01, (int)(test->seed % 14));
    return walks_on_ground(test, GRAVITY);
}

static bool walks_at_any_rate(trial *test) {
    static const double rates[] = {30, 50, 60, 75, 120, 144, 240};
    double rate = rates[test->seed % COUNT(rates)];
    test->speed = random_int(&test->random, 30, 300) / rate;
    return walks_on_ground(test, 900 / (rate * rate));
}

TEST(a_route_is_walked_at_any_speed) { check_seeds(walks_at_any_speed, 210, BOX, ALL_FEATURES, 0); }

TEST(a_route_is_walked_at_any_speed_in_whole_pixels) {
    check_seeds(walks_at_any_speed, 140, BOX, ALL_FEATURES, 1);
}

TEST(a_route_is_walked_at_any_frame_rate) {
    check_seeds(walks_at_any_rate, 1000, BOX, ALL_FEATURES, 0);
}

static course made_one_way(course route) {
    for (slab *piece = route.slabs; piece < route.slabs + route.count; piece++) {
        piece->one_way = true;
    }
    return route;
}

// Checks that a course is walked when its ground is made one-way. A course that fails with solid
// ground too is skipped, because the other tests report it.
static bool one_way_ground_is_walked(trial *test) {
    test->speed = ldexp(0.075, (int)(test->seed % 10));
    trial solid = *test;
    solid.prints = false;
    test->route = made_one_way(test->route);
    return !walks_on_ground(&solid, GRAVITY) || walks_on_ground(test, GRAVITY);
}

static bool one_way_ground_is_landed_on(trial *test) {
    course planks = made_one_way(test->route);
    abut_map *solid_map = build_course(&test->route, facing(test->way));
    abut_map *one_way_map = build_course(&planks, facing(test->way));
    player on_solid = new_trial_player(test, solid_map, test->kind, facing(test->way));
    player hero = new_trial_player(test, one_way_map, test->kind, facing(test->way));
    bool holds = true;
    for (int drop = 0; holds && drop < 8; drop++) {
        double x = test->way * random_int(&test->random, 0, 4 * (int)test->route.end.x) / 4;
        hero.at = on_solid.at = V(x, -200);
        hero.fall = on_solid.fall = random_int(&test->random, 0, 100);
        play_frames(&on_solid, 0, 80);
        play_frames(&hero, 0, 80);
        holds = !on_solid.moved.on_ground ||
                (hero.moved.on_ground && hero.at.y <= on_solid.at.y + COURSE_RISE) ||
                fails(test, &hero, "solid ground holds it, and one-way ground does not");
    }
    abut_map_destroy(solid_map);
    abut_map_destroy(one_way_map);
    return holds;
}

// A body walks through the side of a one-way stair, so these courses have no stairs that go up.
enum { WITHOUT_RISERS = RAMPS | STAIRS_DOWN | CRACKS };

TEST(one_way_ground_holds_a_walk) {
    check_seeds(one_way_ground_is_walked, 400, BOX, WITHOUT_RISERS, 0);
}

TEST(one_way_ground_holds_a_walk_in_whole_pixels) {
    check_seeds(one_way_ground_is_walked, 400, BOX, WITHOUT_RISERS, 1);
}

TEST(one_way_ground_holds_a_fall) {
    check_seeds(one_way_ground_is_landed_on, 300, BOX, WITHOUT_RISERS | STAIRS_UP | KERBS, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_body_arrives_wherever_a_box_does),
        cmocka_unit_test(a_round_body_arrives_wherever_a_box_does_in_whole_pixels),
        cmocka_unit_test(a_scaled_scene_plays_the_same),
        cmocka_unit_test(a_scaled_scene_plays_the_same_in_whole_pixels),
        cmocka_unit_test(a_mirrored_scene_plays_the_same),
        cmocka_unit_test(a_mirrored_scene_plays_the_same_in_whole_pixels),
        cmocka_unit_test(a_far_scene_plays_the_same),
        cmocka_unit_test(a_far_scene_plays_the_same_in_whole_pixels),
        cmocka_unit_test(a_route_is_walked_at_any_speed),
        cmocka_unit_test(a_route_is_walked_at_any_speed_in_whole_pixels),
        cmocka_unit_test(a_route_is_walked_at_any_frame_rate),
        cmocka_unit_test(one_way_ground_holds_a_walk),
        cmocka_unit_test(one_way_ground_holds_a_walk_in_whole_pixels),
        cmocka_unit_test(one_way_ground_holds_a_fall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
