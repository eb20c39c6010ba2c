// Random moves of every kind in closed, cluttered rooms, checked against the rules of motion. A
// failure prints its room's seed. Set ABUT_TEST_SEED to start from that seed.
#include "motion/motion_rules.h"

#include <stdlib.h>

enum { MOVES_IN_A_ROOM = 400, MOVES_IN_A_SERIES = 25, MOST_HITS = 2048 };

static room place;
static abut_move_hit hits[MOST_HITS];
static uint64_t seed;
static size_t moves, faults;

static double maybe_pixels(int most) {
    return one_in(&place.random, 2) ? 0 : place.pixel * random_int(&place.random, 1, most);
}

static abut_move_desc random_options(void) {
    static const abut_vec ups[] = {{0, -1}, {0, -1}, {0, -1}, {0, -1}, {0, 2}, {1, 0}, {-1, -1}};
    rng *random = &place.random;
    abut_move_desc desc = {.hits = hits, .hit_capacity = MOST_HITS};
    int response = random_int(random, 0, 11);
    desc.response = response <= ABUT_BOUNCE ? (abut_response)response : ABUT_SLIDE;
    desc.nudge = one_in(random, 2) ? 0 : maybe_pixels(6);
    desc.pixel = one_in(random, 5) && place.cell >= 1 ? place.pixel : 0;
    if (one_in(random, 3)) {
        return desc;
    }
    desc.up = one_in(random, 8) ? abut_turn(random_between(random, 0, 6.283))
                                : ups[random_int(random, 0, COUNT(ups) - 1)];
    desc.max_slope = one_in(random, 3) ? random_between(random, 0.1, 1.4) : 0;
    desc.snap = maybe_pixels(12);
    desc.step = maybe_pixels(12);
    return desc;
}

static abut_vec random_delta(abut_vec up, abut_response response) {
    static const double speeds[] = {0.01, 0.1, 0.25, 0.25, 0.5, 1, 1, 4, 16, 1000, 100000};
    rng *random = &place.random;
    // A very fast bounce hits hundreds of walls and is slow to check, so it is chosen rarely.
    int choices = (int)COUNT(speeds) - (response == ABUT_BOUNCE && !one_in(random, 16) ? 2 : 0);
    double speed = place.cell * speeds[random_int(random, 0, choices - 1)];
    abut_vec direction = abut_turn(random_between(random, 0, 6.283));
    if (one_in(random, 3)) {
        direction.x = random_int(random, -2, 2) / 2.0;
        direction.y = random_int(random, -2, 2) / 2.0;
    }
    if (norm(up) > 0 && !one_in(random, 4)) {
        direction = step(scaled(across(up), direction.x), up, -fabs(direction.y));
    }
    return scaled(direction, speed);
}

static void print_blob(const char *name, const blob *shape) {
    print_error("  %s, radius %.17g:", name, shape->radius);
    for (size_t i = 0; i < shape->count; i++) {
        print_error(" {%.17g, %.17g}", shape->corners[i].x, shape->corners[i].y);
    }
    print_error("\n");
}

static void print_move(const trial *move) {
    const abut_move_result *moved = &move->moved;
    print_error("  {%.17g, %.17g} by {%.17g, %.17g} to {%.17g, %.17g}; ground %d, ceiling %d, "
                "walls %d %d %d; %u hits\n",
                move->from.x, move->from.y, move->delta.x, move->delta.y, moved->position.x,
                moved->position.y, moved->on_ground, moved->on_ceiling, moved->on_wall,
                moved->on_left_wall, moved->on_right_wall, moved->hit_count);
}

static void report(const trial *move, const char *rule) {
    static zone_list near;
    const abut_move_desc *desc = &move->desc;
    faults++;
    print_error("seed %llu: %s\n  origin {%g, %g}, up {%.17g, %.17g}, max_slope %.17g, snap %g, "
                "step %g, nudge %g, pixel %g, drop %d, response %d\n",
                (unsigned long long)seed, rule, place.origin.x, place.origin.y, desc->up.x,
                desc->up.y, desc->max_slope, desc->snap, desc->step, desc->nudge, desc->pixel,
                desc->drop, desc->response);
    print_move(move);
    for (const abut_move_hit *hit = hits; hit < hits + move->moved.hit_count && hit < hits + 6;
         hit++) {
        print_error("  hit at {%.12g, %.12g}, t %g, normal {%g, %g}\n", hit->position.x,
                    hit->position.y, hit->t, hit->normal.x, hit->normal.y);
    }
    for (size_t i = 0; i < place.piece_count; i++) {
        print_blob("body", &place.pieces[i]);
    }
    zones_near(&place, move->moved.position, move->moved.position, place.pixel, &near);
    for (size_t i = 0; i < near.count; i++) {
        double distance = signed_distance(&near.zones[i]->shape, move->moved.position);
        if (distance <= desc->pixel + place.size / 100) {
            print_error("  %.3g from", distance);
            print_blob(near.zones[i]->plank ? "plank" : "solid", near.zones[i]->solid);
        }
    }
}

static abut_pose pose_in_world(abut_vec at) {
    abut_pose pose = place.pose;
    pose.at = step(place.origin, at, 1);
    return pose;
}

static trial try_move(abut_vec from, abut_vec delta, abut_move_desc desc) {
    trial move = {&place, desc, from, delta,
                  abut_move(place.world, &place.shape, pose_in_world(from), delta, &desc)};
    move.moved.position = minus(move.moved.position, place.origin);
    for (uint32_t i = 0; i < move.moved.hit_count; i++) {
        hits[i].position = minus(hits[i].position, place.origin);
    }
    return move;
}

static unsigned flags_of(const abut_move_result *moved) {
    return moved->on_ground + 2U * moved->on_ceiling + 4U * moved->on_wall +
           8U * moved->on_left_wall + 16U * moved->on_right_wall;
}

// Checks that a body stays where a move left it, with the same flags, after a move of zero or after
// gravity alone on ground.
static const char *judge_rest(const trial *move) {
    abut_move_desc desc = move->desc;
    desc.hits = NULL;
    desc.hit_capacity = 0;
    desc.remainder = V(0, 0);
    bool pressed = move->moved.on_ground && desc.response == ABUT_SLIDE && moves % 2;
    trial rest = try_move(move->moved.position, scaled(desc.up, pressed ? -place.cell : 0), desc);
    const char *rule = NULL;
    if (rest.moved.stuck || norm(minus(rest.moved.position, rest.from)) > 0) {
        rule = "creeps at rest";
    } else if (flags_of(&rest.moved) != flags_of(&move->moved)) {
        rule = "flags flicker at rest";
    }
    if (rule) {
        print_move(&rest);
    }
    return rule;
}

// Looks for a free start inside the room. It is on whole pixels, and so is often flush with a
// solid.
static bool find_start(abut_vec *at) {
    for (int i = 0; i < 50; i++) {
        double unit = one_in(&place.random, 2) ? place.pixel : place.cell / 2;
        int most = (int)(place.width / unit) - 1;
        at->x = unit * random_int(&place.random, 1, most);
        at->y = unit * random_int(&place.random, 1, most);
        abut_pose pose = pose_in_world(*at);
        *at = minus(pose.at, place.origin);
        if (is_indoors(&place, *at) && is_free(&place, *at, place.noise) &&
            abut_world_under(place.world, &place.shape, pose, &(abut_found){0}, 1, NULL).count ==
                0) {
            return true;
        }
    }
    return false;
}

// Makes a series of moves with one set of options, each from where the last one ended.
static void run_series(void) {
    abut_move_desc desc = random_options();
    abut_vec at;
    if (!find_start(&at)) {
        return;
    }
    for (int i = 0; i < MOVES_IN_A_SERIES; i++) {
        int drop = random_int(&place.random, 0, 23);
        desc.drop = drop <= ABUT_DROP_ALL && norm(desc.up) > 0 ? (abut_drop)drop : ABUT_DROP_NONE;
        trial move = try_move(at, random_delta(desc.up, desc.response), desc);
        const char *rule = broken_rule(&move);
        rule = rule || desc.drop ? rule : judge_rest(&move);
        moves++;
        if (rule) {
            report(&move, rule);
            return;
        }
        at = move.moved.position;
        desc.remainder = move.moved.remainder;
    }
}

static void run_room(void) {
    room_build(&place, seed);
    for (int i = 0; i < MOVES_IN_A_ROOM / MOVES_IN_A_SERIES; i++) {
        run_series();
    }
    room_clear(&place);
}

// These seeds give cases that depend on the last bits of a position, which no hand-drawn scene has.
TEST(rooms_with_rare_roundings_keep_the_rules) {
    static const uint64_t seeds[] = {462,    545,    731,   774,    2121,   2171,   11616,
                                     13540,  23584,  12651, 25913,  26957,  32633,  80000,
                                     26568,  90099,  99698, 120993, 134219, 138607, 155639,
                                     206012, 207806, 8544,  45984};
    for (size_t i = 0; i < COUNT(seeds); i++) {
        seed = seeds[i];
        run_room();
    }
    assert_int_equal(faults, 0);
}

TEST(every_move_keeps_the_rules_of_motion) {
    const char *start = getenv("ABUT_TEST_SEED");
    uint64_t first = start ? strtoull(start, NULL, 10) : 0;
    moves = faults = 0;
    for (seed = first; seed < first + case_count(100); seed++) {
        run_room();
    }
    print_message("%zu moves, %zu faults\n", moves, faults);
    assert_int_equal(faults, 0);
    assert_true(moves > case_count(100) * MOVES_IN_A_ROOM / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rooms_with_rare_roundings_keep_the_rules),
        cmocka_unit_test(every_move_keeps_the_rules_of_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
