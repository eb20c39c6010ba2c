// Fairgrounds that run for hundreds of frames, judged by the plain reference. A fault names its
// seed, and ABUT_TEST_SEED starts from there. Lengths are in pixels.
#include "actors/platforms/fair.h"

#include <stdlib.h>

enum { FRAMES = 500, SNAP = 2 };

// The reference has a body flee in a straight line, at up to this many times the platform's pace.
// The library promises 4.
enum { FLEEING_PACE = 3, DIRECTIONS = 72, SPEEDS = 6 };

// The tolerance of a touch, for bodies of this size at this distance from the origin.
#define NOISE 1e-8
#define TOUCH 1e-4

typedef struct tally {
    size_t frames, faults, rides, turning_rides, stacked_rides, pushes, crushes;
} tally;

static fair place;
static abut_pose before[FAIR_THINGS]; // The last call.
static uint64_t seed;
static int frame;
static tally seen;

#define expect(body, condition) note_fault(condition, body, #condition)

static bool has_moved(const thing *each);

static void print_thing(const thing *each) {
    abut_pose from = before[each - place.things], to = each->pose;
    print_error("  %c %td%s from (%.9g, %.9g, %.5g) to (%.9g, %.9g, %.5g), radius %g:",
                "FPL"[each->role], each - place.things, each->one_way ? ", one-way," : "",
                from.at.x, from.at.y, atan2(from.turn.y, from.turn.x), to.at.x, to.at.y,
                atan2(to.turn.y, to.turn.x), (double)each->outline.radius);
    for (int i = 0; i < each->outline.count; i++) {
        print_error(" (%g, %g)", (double)each->outline.points[i].x,
                    (double)each->outline.points[i].y);
    }
    print_error("\n");
}

static void note_fault(bool holds, const thing *body, const char *claim) {
    if (holds || seen.faults++ >= 40) {
        return;
    }
    print_error("seed %llu%s, frame %d, thing %td: %s\n", (unsigned long long)seed,
                place.pixel > 0 ? " on pixels" : "", frame, body - place.things, claim);
    FOR_EACH_THING(other, &place) {
        if (fair_gap(body, body->pose, other, other->pose, 4) < 4 ||
            (other->role == PLATFORM && has_moved(other))) {
            print_thing(other);
        }
    }
}

static abut_vec minus(abut_vec a, abut_vec b) { return V(a.x - b.x, a.y - b.y); }
static double length_of(abut_vec v) { return hypot(v.x, v.y); }
static abut_pose was(const thing *each) { return before[each - place.things]; }
static double pixels(double count) { return place.pixel > 0 ? count : 0; }

static double angle_of(abut_pose pose) { return atan2(pose.turn.y, pose.turn.x); }

static double turn_between(abut_pose from, abut_pose to) {
    return remainder(angle_of(to) - angle_of(from), 2 * acos(-1));
}

static abut_pose part_way(abut_pose from, abut_pose to, double t) {
    double angle = angle_of(from) + t * turn_between(from, to);
    return (abut_pose){
        V(from.at.x + t * (to.at.x - from.at.x), from.at.y + t * (to.at.y - from.at.y)),
        V(cos(angle), sin(angle)), false};
}

// How far a platform takes a point.
static abut_vec way_of(abut_pose from, abut_pose to, abut_vec point) {
    double angle = turn_between(from, to);
    abut_vec arm = minus(point, from.at);
    return V(to.at.x + arm.x * cos(angle) - arm.y * sin(angle) - point.x,
             to.at.y + arm.x * sin(angle) + arm.y * cos(angle) - point.y);
}

static void look_again(void) {
    FOR_EACH_THING(each, &place) { before[each - place.things] = each->pose; }
    fair_look(&place);
}

static bool has_moved(const thing *each) {
    return length_of(minus(each->pose.at, was(each).at)) > 0 ||
           turn_between(was(each), each->pose) != 0;
}

static void check_free(const thing *body) {
    FOR_EACH_THING(other, &place) {
        if (other != body && !other->one_way && (has_moved(body) || has_moved(other))) {
            expect(body, fair_gap(body, body->pose, other, other->pose, 0) > -NOISE);
        }
    }
    abut_vec at = body->pose.at;
    expect(body, place.pixel == 0 || length_of(minus(at, V(round(at.x), round(at.y)))) < NOISE);
}

// The share of the call after which the platform is in the place where the body was left.
static double time_of_arrival(const thing *body, const thing *platform) {
    double clear = 0, within = 1;
    for (int i = 0; i < 64 + 30; i++) {
        double t = i < 64 ? fmin((i + 1) / 64.0, within) : (clear + within) / 2;
        abut_pose pose = part_way(was(platform), platform->pose, t);
        *(fair_gap(body, body->pose, platform, pose, 0) < -NOISE ? &within : &clear) = t;
    }
    return clear;
}

// Whether a body could go this way in the rest of the call, and meet nothing.
static bool is_way_out(const thing *body, abut_pose from, const thing *platform, double start,
                       abut_vec way) {
    static const double moments[] = {1, 0.001, 0.01, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85};
    for (const double *t = moments; t < moments + COUNT(moments); t++) {
        abut_pose pose = abut_at(from.at.x + *t * way.x, from.at.y + *t * way.y);
        FOR_EACH_THING(other, &place) {
            abut_pose there = other == platform
                                  ? part_way(was(other), other->pose, start + *t * (1 - start))
                                  : other->pose;
            bool is_passing = other->one_way && fair_gap(body, from, other, there, 0) < -TOUCH;
            if (other != body && !is_passing &&
                fair_gap(body, pose, other, there, 0) < -2 * NOISE) {
                return false;
            }
        }
    }
    return true;
}

static bool had_room(const thing *body, abut_pose from, const thing *platform, double start) {
    double pace = length_of(way_of(was(platform), platform->pose, from.at)) -
                  body->size * fabs(turn_between(was(platform), platform->pose));
    for (int i = 0; i < DIRECTIONS * SPEEDS; i++) {
        int speed = 1 + i / DIRECTIONS;
        double angle = 2 * acos(-1) * i / DIRECTIONS;
        double distance = fmax(pace, 0) * (1 - start) * FLEEING_PACE * speed / SPEEDS;
        abut_vec way = V(distance * cos(angle), distance * sin(angle));
        if (is_way_out(body, from, platform, start,
                       place.pixel > 0 ? V(round(way.x), round(way.y)) : way)) {
            return true;
        }
    }
    return false;
}

static void check_crush(const thing *body, const thing *platform, const abut_passenger *report) {
    seen.crushes++;
    expect(body, !platform->one_way && report->depth > 0);
    // A rider may have been crushed at once, and carried on to where it was left.
    expect(body, !had_room(body, body->pose, platform, time_of_arrival(body, platform)) ||
                     (report->rides && !had_room(body, was(body), platform, 0)));
    expect(body, report->against_category != 0);
}

// A squeeze is up to 4 times as quick as what presses, and a crate can pass that on. `travel` is
// that of the quickest platform, whose rider this one may have held back.
static void move_platform(thing *platform, double travel, int *rides) {
    abut_passenger aboard[FAIR_THINGS];
    abut_move_desc desc = {.up = {0, -1}, .snap = SNAP * place.unit, .pixel = place.pixel};
    abut_pose goal = fair_pose_in_world(&place, fair_schedule(platform, frame));
    size_t calls = place.memory.calls;
    abut_platform_result moved =
        abut_move_platform_to(place.world, platform->body, goal, aboard, COUNT(aboard), &desc);
    expect(platform, moved.status == ABUT_OK);
    expect(platform, place.memory.calls == calls);
    look_again();
    bool crushed[FAIR_THINGS] = {false};
    for (const abut_passenger *each = aboard; each < aboard + moved.count; each++) {
        rides[each->user] += each->rides;
        seen.pushes += !each->rides;
        crushed[each->user] = each->crushed;
        if (each->crushed) {
            check_crush(&place.things[each->user], platform, each);
        }
    }
    FOR_EACH_THING(body, &place) {
        if (body->role == LOOSE && !crushed[body - place.things]) {
            check_free(body);
            expect(body, length_of(minus(body->pose.at, was(body).at)) <= 8 * travel + SNAP);
        }
    }
    FOR_EACH_THING(body, &place) {
        if (crushed[body - place.things]) {
            rides[body - place.things] = -FAIR_THINGS;
            fair_drop(&place, body);
        }
    }
}

// The platform at the foot of a body's stack, and the body that stands on it. Null if there is
// none, or if something in the stack has moved from under the rest since.
static const thing *platform_under(const thing *body, const thing **foot) {
    for (size_t height = 0; body->ground && height < place.count; height++, body = body->ground) {
        const thing *ground = body->ground;
        if (fair_gap(body, body->pose, ground, ground->pose, 1) > NOISE + pixels(0.5)) {
            return NULL;
        }
        if (ground->role != LOOSE) {
            // A turn may take a round body that hangs on a corner past its equator.
            abut_pose lower = abut_at(body->pose.at.x, body->pose.at.y + 0.01);
            if (ground->tilt + ground->spin != 0 &&
                fair_gap(body, lower, ground, ground->pose, 1) > pixels(0.5) - 0.003) {
                return NULL;
            }
            *foot = body;
            return ground->role == PLATFORM ? ground : NULL;
        }
    }
    return NULL;
}

static bool is_same_raft(const thing *a, const thing *b) {
    return b->role == PLATFORM && a->pace == b->pace;
}

static double reach_of(const thing *platform) {
    abut_pose goal = fair_schedule(platform, frame);
    return length_of(minus(goal.at, platform->pose.at)) + pixels(2) +
           platform->size * fabs(turn_between(platform->pose, goal));
}

// Whether nothing can get in the way of any rider of a platform's raft in this frame.
static bool has_a_clear_run(const thing *platform) {
    const thing *foot = NULL;
    double reach = 0;
    FOR_EACH_THING(other, &place) {
        reach = other->role == PLATFORM ? fmax(reach, reach_of(other)) : reach;
    }
    reach = 5 * reach + TOUCH;
    FOR_EACH_THING(body, &place) {
        const thing *own = body->role == LOOSE ? platform_under(body, &foot) : NULL;
        if (!own || !is_same_raft(platform, own)) {
            continue;
        }
        FOR_EACH_THING(other, &place) {
            const thing *its = other->role == LOOSE ? platform_under(other, &foot) : other;
            bool keeps_pace = other == body || other == body->ground || other->ground == body ||
                              (platform->tilt == 0 && platform->spin == 0);
            // The parts of a raft move in turn, and so round bodies on two of them jostle.
            keeps_pace &= other->role != LOOSE || its == own ||
                          body->outline.radius + other->outline.radius == 0;
            if (!(its && is_same_raft(platform, its) && keeps_pace) &&
                fair_gap(body, body->pose, other, other->pose, reach) < reach) {
                return false;
            }
        }
    }
    return true;
}

typedef struct ride {
    const thing *platform, *foot; // Null if nothing is sure.
    abut_pose start;
} ride;

static void check_ride(const thing *body, const ride *rides, int count) {
    const ride *own = &rides[body - place.things];
    const thing *platform = own->platform;
    abut_pose from = rides[platform - place.things].start;
    double angle = fabs(turn_between(from, platform->pose));
    abut_vec due = way_of(from, platform->pose, rides[own->foot - place.things].start.at);
    expect(body, count == 1);
    // On a steep side a body is let go, and may be so halfway through a turn.
    if (angle <= 1.0 / 32) {
        expect(body, length_of(minus(minus(body->pose.at, own->start.at), due)) <=
                         3 * angle * own->foot->size + NOISE + (angle > 0 ? pixels(3) : 0));
        expect(body, fabs(fair_gap(body, body->pose, body->ground, body->ground->pose, 2)) <
                         TOUCH + pixels(1.5));
    }
    seen.rides++;
    seen.turning_rides += angle > 0;
    seen.stacked_rides += own->foot != body;
}

static void move_platforms(void) {
    ride rides[FAIR_THINGS];
    int counts[FAIR_THINGS] = {0}, count = 0;
    thing *order[FAIR_THINGS] = {NULL};
    bool clear[FAIR_THINGS] = {false};
    double travel = 0;
    FOR_EACH_THING(each, &place) {
        ride *own = &rides[each - place.things];
        *own = (ride){.start = each->pose};
        own->platform = each->role == LOOSE ? platform_under(each, &own->foot) : NULL;
        if (each->role == PLATFORM) {
            int at = random_int(&place.random, 0, count);
            order[count++] = order[at];
            order[at] = each;
            travel = fmax(travel, reach_of(each));
            clear[each - place.things] = has_a_clear_run(each);
        }
    }
    for (int i = 0; i < count; i++) {
        move_platform(order[i], travel, counts);
    }
    FOR_EACH_THING(body, &place) {
        const thing *platform = rides[body - place.things].platform;
        if (platform && clear[platform - place.things]) {
            check_ride(body, rides, counts[body - place.things]);
        }
    }
}

static void move_loose(thing *body) {
    bool jumps = body->run != 0 && body->fall == 0 && random_int(&place.random, 0, 60) == 0;
    body->fall = jumps ? -4 : body->fall + 0.3;
    abut_vec delta = V(body->run * place.unit, body->fall * place.unit);
    size_t calls = place.memory.calls;
    abut_move_result moved = abut_move_body(place.world, body->body, delta, &body->desc);
    expect(body, moved.status == ABUT_OK && !moved.stuck && place.memory.calls == calls);
    look_again();
    FOR_EACH_THING(other, &place) {
        if (other->role == LOOSE && has_moved(other)) {
            check_free(other);
            // A round body that steps off a corner drops by up to its radius too.
            expect(other, length_of(minus(other->pose.at, was(other).at)) <=
                              3 * hypot(body->run, body->fall) + 4 + other->size + pixels(4));
            FOR_EACH_THING(each, &place) {
                each->ground = each == other || each->ground == other ? NULL : each->ground;
            }
        }
    }
    body->desc.remainder = moved.remainder;
    body->fall = moved.deflected.y / place.unit;
    body->run = moved.on_wall && random_int(&place.random, 0, 9) == 0 ? -body->run : body->run;
    body->ground = moved.ground.found.body ? &place.things[moved.ground.found.user] : NULL;
    if (moved.on_ground && !body->ground && random_int(&place.random, 0, 99) == 0) {
        fair_drop(&place, body);
    }
}

// Returns the world's hash at the end.
static uint64_t run_fair(abut_broad_kind broad) {
    size_t faults = seen.faults;
    fair_build(&place, seed, broad);
    for (frame = 1; frame <= FRAMES && seen.faults == faults; frame++, seen.frames++) {
        move_platforms();
        FOR_EACH_THING(body, &place) {
            // A game may leave a body with no move of its own for a while.
            bool sleeps = (frame / 50 + (body - place.things)) % 8 == 0;
            body->ground = sleeps ? NULL : body->ground;
            if (body->role == LOOSE && !sleeps) {
                move_loose(body);
            }
        }
        if (seed % 2) {
            assert_ok(abut_world_step(place.world, NULL));
        }
    }
    uint64_t hash = abut_world_hash(place.world);
    fair_clear(&place);
    return hash;
}

TEST(every_frame_keeps_the_rules_of_riding) {
    const char *start = getenv("ABUT_TEST_SEED");
    uint64_t first = start ? strtoull(start, NULL, 10) : 0;
    for (seed = first; seed < first + case_count(20); seed++) {
        run_fair(ABUT_BROAD_AUTO);
    }
    print_message("%zu frames, %zu faults. Judged: %zu rides, %zu turning and %zu stacked; %zu "
                  "pushes; %zu crushes\n",
                  seen.frames, seen.faults, seen.rides, seen.turning_rides, seen.stacked_rides,
                  seen.pushes, seen.crushes);
    assert_int_equal(seen.faults, 0);
    const size_t cases[] = {seen.turning_rides, seen.stacked_rides, seen.pushes, seen.crushes};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_in_range(cases[i], case_count(10), SIZE_MAX);
    }
}

// In these, a stack rises into a wedge, and each push leaves a share of a billionth of a pixel.
TEST(a_push_that_only_closes_in_on_its_goal_is_no_crush) {
    static const uint64_t seeds[] = {10378, 11725};
    seen.faults = 0;
    for (size_t i = 0; i < COUNT(seeds); i++) {
        seed = seeds[i];
        run_fair(ABUT_BROAD_AUTO);
    }
    assert_int_equal(seen.faults, 0);
}

TEST(no_ride_depends_on_the_broad_phase) {
    for (seed = 0; seed < 3; seed++) {
        assert_int_equal(run_fair(ABUT_BROAD_GRID), run_fair(ABUT_BROAD_TREE));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_keeps_the_rules_of_riding),
        cmocka_unit_test(a_push_that_only_closes_in_on_its_goal_is_no_crush),
        cmocka_unit_test(no_ride_depends_on_the_broad_phase),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
