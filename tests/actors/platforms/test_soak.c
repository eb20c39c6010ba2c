// A soak test: random platform scenes run for hundreds of frames, and plain reference geometry
// checks every move. A failure prints its seed, and ABUT_TEST_SEED starts the run from that seed.
// Lengths are in pixels.
#include "actors/platforms/random_scene.h"

#include <stdlib.h>

enum { FRAMES = 500, SNAP = 2 };

// To check a crush, the test tries escapes in straight lines, in DIRECTIONS directions and at
// SPEEDS speeds, up to ESCAPE_SPEED_RATIO times the platform's. The library promises 4 times.
enum { ESCAPE_SPEED_RATIO = 3, DIRECTIONS = 72, SPEEDS = 6 };

// NOISE is the overlap that rounding may leave, and TOUCH the distance that counts as touching.
// Both suit the size of these bodies and their distance from the origin.
#define NOISE 1e-8
#define TOUCH 1e-4

typedef struct tally {
    size_t frames, faults, rides, turning_rides, stacked_rides, pushes, crushes;
} tally;

static random_scene scene;
static abut_pose before[MAX_SCENE_ITEMS]; // Each item's pose before the last library call.
static uint64_t seed;
static int frame;
static tally seen;

#define expect(body, condition) note_fault(condition, body, #condition)

static bool has_moved(const scene_item *each);

static void print_item(const scene_item *each) {
    abut_pose from = before[each - scene.items], to = each->pose;
    print_error("  %c %td%s from (%.9g, %.9g, %.5g) to (%.9g, %.9g, %.5g), radius %g:",
                "FPL"[each->role], each - scene.items, each->one_way ? ", one-way," : "", from.at.x,
                from.at.y, atan2(from.turn.y, from.turn.x), to.at.x, to.at.y,
                atan2(to.turn.y, to.turn.x), (double)each->outline.radius);
    for (int i = 0; i < each->outline.count; i++) {
        print_error(" (%g, %g)", (double)each->outline.points[i].x,
                    (double)each->outline.points[i].y);
    }
    print_error("\n");
}

static void note_fault(bool holds, const scene_item *body, const char *claim) {
    if (holds || seen.faults++ >= 40) {
        return;
    }
    print_error("seed %llu%s, frame %d, item %td: %s\n", (unsigned long long)seed,
                scene.pixel > 0 ? " on pixels" : "", frame, body - scene.items, claim);
    FOR_EACH_ITEM(other, &scene) {
        if (distance_between_items(body, body->pose, other, other->pose, 4) < 4 ||
            (other->role == PLATFORM && has_moved(other))) {
            print_item(other);
        }
    }
}

static abut_vec minus(abut_vec a, abut_vec b) { return V(a.x - b.x, a.y - b.y); }
static double length_of(abut_vec v) { return hypot(v.x, v.y); }
static abut_pose previous_pose(const scene_item *each) { return before[each - scene.items]; }
static double pixel_allowance(double count) { return scene.pixel > 0 ? count : 0; }

static double angle_of(abut_pose pose) { return atan2(pose.turn.y, pose.turn.x); }

static double turn_between(abut_pose from, abut_pose to) {
    return remainder(angle_of(to) - angle_of(from), 2 * acos(-1));
}

static abut_pose pose_between_at(abut_pose from, abut_pose to, double t) {
    double angle = angle_of(from) + t * turn_between(from, to);
    return (abut_pose){
        V(from.at.x + t * (to.at.x - from.at.x), from.at.y + t * (to.at.y - from.at.y)),
        V(cos(angle), sin(angle)), false};
}

// How far a point moves if it is fixed to a platform that goes from one pose to the other.
static abut_vec point_displacement(abut_pose from, abut_pose to, abut_vec point) {
    double angle = turn_between(from, to);
    abut_vec arm = minus(point, from.at);
    return V(to.at.x + arm.x * cos(angle) - arm.y * sin(angle) - point.x,
             to.at.y + arm.x * sin(angle) + arm.y * cos(angle) - point.y);
}

static void update_poses(void) {
    FOR_EACH_ITEM(each, &scene) { before[each - scene.items] = each->pose; }
    read_poses_from_world(&scene);
}

static bool has_moved(const scene_item *each) {
    return length_of(minus(each->pose.at, previous_pose(each).at)) > 0 ||
           turn_between(previous_pose(each), each->pose) != 0;
}

static void check_free(const scene_item *body) {
    FOR_EACH_ITEM(other, &scene) {
        if (other != body && !other->one_way && (has_moved(body) || has_moved(other))) {
            expect(body, distance_between_items(body, body->pose, other, other->pose, 0) > -NOISE);
        }
    }
    abut_vec at = body->pose.at;
    expect(body, scene.pixel == 0 || length_of(minus(at, V(round(at.x), round(at.y)))) < NOISE);
}

// The fraction of the platform's move after which it reaches the place where the body was left.
static double time_of_arrival(const scene_item *body, const scene_item *platform) {
    double clear = 0, within = 1;
    for (int i = 0; i < 64 + 30; i++) {
        double t = i < 64 ? fmin((i + 1) / 64.0, within) : (clear + within) / 2;
        abut_pose pose = pose_between_at(previous_pose(platform), platform->pose, t);
        *(distance_between_items(body, body->pose, platform, pose, 0) < -NOISE ? &within : &clear) =
            t;
    }
    return clear;
}

// Whether a body could make this displacement, between time `start` and the end of the platform's
// move, and overlap nothing.
static bool is_escape_path(const scene_item *body, abut_pose from, const scene_item *platform,
                           double start, abut_vec displacement) {
    static const double moments[] = {1, 0.001, 0.01, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85};
    for (const double *t = moments; t < moments + COUNT(moments); t++) {
        abut_pose pose = abut_at(from.at.x + *t * displacement.x, from.at.y + *t * displacement.y);
        FOR_EACH_ITEM(other, &scene) {
            abut_pose there = other == platform ? pose_between_at(previous_pose(other), other->pose,
                                                                  start + *t * (1 - start))
                                                : other->pose;
            bool is_passing =
                other->one_way && distance_between_items(body, from, other, there, 0) < -TOUCH;
            if (other != body && !is_passing &&
                distance_between_items(body, pose, other, there, 0) < -2 * NOISE) {
                return false;
            }
        }
    }
    return true;
}

// Whether any of the sampled straight paths would have taken the body clear, from time `start` on.
static bool had_room(const scene_item *body, abut_pose from, const scene_item *platform,
                     double start) {
    double platform_speed =
        length_of(point_displacement(previous_pose(platform), platform->pose, from.at)) -
        body->size * fabs(turn_between(previous_pose(platform), platform->pose));
    for (int i = 0; i < DIRECTIONS * SPEEDS; i++) {
        int speed = 1 + i / DIRECTIONS;
        double angle = 2 * acos(-1) * i / DIRECTIONS;
        double distance =
            fmax(platform_speed, 0) * (1 - start) * ESCAPE_SPEED_RATIO * speed / SPEEDS;
        abut_vec displacement = V(distance * cos(angle), distance * sin(angle));
        if (is_escape_path(body, from, platform, start,
                           scene.pixel > 0 ? V(round(displacement.x), round(displacement.y))
                                           : displacement)) {
            return true;
        }
    }
    return false;
}

static void check_crush(const scene_item *body, const scene_item *platform,
                        const abut_passenger *report) {
    seen.crushes++;
    expect(body, !platform->one_way && report->depth > 0);
    // A rider may have been crushed at its start, and then carried on to a place that has room.
    expect(body, !had_room(body, body->pose, platform, time_of_arrival(body, platform)) ||
                     (report->rides && !had_room(body, previous_pose(body), platform, 0)));
    expect(body, report->against_category != 0);
}

// Moves one platform, and checks its passengers. No body may move more than 8 times `travel`: a
// squeeze is up to 4 times as fast as the platform, and a squeezed body can push another. `travel`
// is that of the fastest platform, since this move may release a rider of that platform.
static void move_platform(scene_item *platform, double travel, int *rides) {
    abut_passenger aboard[MAX_SCENE_ITEMS];
    abut_move_desc desc = {.up = {0, -1}, .snap = SNAP * scene.unit, .pixel = scene.pixel};
    abut_pose goal = pose_in_world_units(&scene, scheduled_pose(platform, frame));
    size_t calls = scene.memory.calls;
    abut_platform_result moved =
        abut_move_platform_to(scene.world, platform->body, goal, aboard, COUNT(aboard), &desc);
    expect(platform, moved.status == ABUT_OK);
    expect(platform, scene.memory.calls == calls);
    update_poses();
    bool crushed[MAX_SCENE_ITEMS] = {false};
    for (const abut_passenger *each = aboard; each < aboard + moved.count; each++) {
        rides[each->user] += each->rides;
        seen.pushes += !each->rides;
        crushed[each->user] = each->crushed;
        if (each->crushed) {
            check_crush(&scene.items[each->user], platform, each);
        }
    }
    FOR_EACH_ITEM(body, &scene) {
        if (body->role == LOOSE && !crushed[body - scene.items]) {
            check_free(body);
            expect(body,
                   length_of(minus(body->pose.at, previous_pose(body).at)) <= 8 * travel + SNAP);
        }
    }
    FOR_EACH_ITEM(body, &scene) {
        if (crushed[body - scene.items]) {
            rides[body - scene.items] = -MAX_SCENE_ITEMS;
            respawn_body(&scene, body);
        }
    }
}

// The platform at the bottom of a body's stack. `bottom` receives the body that stands on the
// platform itself. Null if there is no such platform, or if part of the stack has lost contact
// since it moved.
static const scene_item *platform_under(const scene_item *body, const scene_item **bottom) {
    for (size_t height = 0; body->ground && height < scene.count; height++, body = body->ground) {
        const scene_item *ground = body->ground;
        if (distance_between_items(body, body->pose, ground, ground->pose, 1) >
            NOISE + pixel_allowance(0.5)) {
            return NULL;
        }
        if (ground->role != LOOSE) {
            // A turn can tip a round body off a corner that it barely hangs on, so such a ride is
            // not judged.
            abut_pose lower = abut_at(body->pose.at.x, body->pose.at.y + 0.01);
            if (ground->tilt + ground->spin != 0 &&
                distance_between_items(body, lower, ground, ground->pose, 1) >
                    pixel_allowance(0.5) - 0.003) {
                return NULL;
            }
            *bottom = body;
            return ground->role == PLATFORM ? ground : NULL;
        }
    }
    return NULL;
}

static bool is_same_raft(const scene_item *a, const scene_item *b) {
    return b->role == PLATFORM && a->frequency == b->frequency;
}

static double max_travel_of(const scene_item *platform) {
    abut_pose goal = scheduled_pose(platform, frame);
    return length_of(minus(goal.at, platform->pose.at)) + pixel_allowance(2) +
           platform->size * fabs(turn_between(platform->pose, goal));
}

// Whether nothing can get in the way of any rider of this platform, or of its raft, in this frame.
static bool has_a_clear_run(const scene_item *platform) {
    const scene_item *bottom = NULL;
    double reach = 0;
    FOR_EACH_ITEM(other, &scene) {
        reach = other->role == PLATFORM ? fmax(reach, max_travel_of(other)) : reach;
    }
    reach = 5 * reach + TOUCH;
    FOR_EACH_ITEM(body, &scene) {
        const scene_item *own = body->role == LOOSE ? platform_under(body, &bottom) : NULL;
        if (!own || !is_same_raft(platform, own)) {
            continue;
        }
        FOR_EACH_ITEM(other, &scene) {
            const scene_item *other_platform =
                other->role == LOOSE ? platform_under(other, &bottom) : other;
            bool keeps_up = other == body || other == body->ground || other->ground == body ||
                            (platform->tilt == 0 && platform->spin == 0);
            // The parts of a raft move in turn, so round bodies that ride different parts jostle
            // each other.
            keeps_up &= other->role != LOOSE || other_platform == own ||
                        body->outline.radius + other->outline.radius == 0;
            if (!(other_platform && is_same_raft(platform, other_platform) && keeps_up) &&
                distance_between_items(body, body->pose, other, other->pose, reach) < reach) {
                return false;
            }
        }
    }
    return true;
}

typedef struct ride {
    // As from platform_under(). Null if the ride is not judged.
    const scene_item *platform, *bottom;
    abut_pose start;
} ride;

static void check_ride(const scene_item *body, const ride *rides, int count) {
    const ride *own = &rides[body - scene.items];
    const scene_item *platform = own->platform;
    abut_pose from = rides[platform - scene.items].start;
    double angle = fabs(turn_between(from, platform->pose));
    abut_vec due =
        point_displacement(from, platform->pose, rides[own->bottom - scene.items].start.at);
    expect(body, count == 1);
    // A turn of several substeps may drop a rider part of the way through, where the platform gets
    // too steep. So positions are checked only for a single substep.
    if (angle <= 1.0 / 32) {
        expect(body,
               length_of(minus(minus(body->pose.at, own->start.at), due)) <=
                   3 * angle * own->bottom->size + NOISE + (angle > 0 ? pixel_allowance(3) : 0));
        expect(body, fabs(distance_between_items(body, body->pose, body->ground, body->ground->pose,
                                                 2)) < TOUCH + pixel_allowance(1.5));
    }
    seen.rides++;
    seen.turning_rides += angle > 0;
    seen.stacked_rides += own->bottom != body;
}

static void move_platforms(void) {
    ride rides[MAX_SCENE_ITEMS];
    int counts[MAX_SCENE_ITEMS] = {0}, count = 0;
    scene_item *order[MAX_SCENE_ITEMS] = {NULL};
    bool clear[MAX_SCENE_ITEMS] = {false};
    double travel = 0;
    FOR_EACH_ITEM(each, &scene) {
        ride *own = &rides[each - scene.items];
        *own = (ride){.start = each->pose};
        own->platform = each->role == LOOSE ? platform_under(each, &own->bottom) : NULL;
        if (each->role == PLATFORM) {
            int at = random_int(&scene.random, 0, count);
            order[count++] = order[at];
            order[at] = each;
            travel = fmax(travel, max_travel_of(each));
            clear[each - scene.items] = has_a_clear_run(each);
        }
    }
    for (int i = 0; i < count; i++) {
        move_platform(order[i], travel, counts);
    }
    FOR_EACH_ITEM(body, &scene) {
        const scene_item *platform = rides[body - scene.items].platform;
        if (platform && clear[platform - scene.items]) {
            check_ride(body, rides, counts[body - scene.items]);
        }
    }
}

static void move_loose(scene_item *body) {
    bool jumps = body->run != 0 && body->fall == 0 && random_int(&scene.random, 0, 60) == 0;
    body->fall = jumps ? -4 : body->fall + 0.3;
    abut_vec delta = V(body->run * scene.unit, body->fall * scene.unit);
    size_t calls = scene.memory.calls;
    abut_move_result moved = abut_move_body(scene.world, body->body, delta, &body->desc);
    expect(body, moved.status == ABUT_OK && !moved.stuck && scene.memory.calls == calls);
    update_poses();
    FOR_EACH_ITEM(other, &scene) {
        if (other->role == LOOSE && has_moved(other)) {
            check_free(other);
            // A round body that steps off a corner drops by up to its radius too.
            expect(other,
                   length_of(minus(other->pose.at, previous_pose(other).at)) <=
                       3 * hypot(body->run, body->fall) + 4 + other->size + pixel_allowance(4));
            FOR_EACH_ITEM(each, &scene) {
                each->ground = each == other || each->ground == other ? NULL : each->ground;
            }
        }
    }
    body->desc.remainder = moved.remainder;
    body->fall = moved.deflected.y / scene.unit;
    body->run = moved.on_wall && random_int(&scene.random, 0, 9) == 0 ? -body->run : body->run;
    body->ground = moved.ground.found.body ? &scene.items[moved.ground.found.user] : NULL;
    if (moved.on_ground && !body->ground && random_int(&scene.random, 0, 99) == 0) {
        respawn_body(&scene, body);
    }
}

// Returns the world's hash at the end.
static uint64_t run_scene(abut_broad_kind broad) {
    size_t faults = seen.faults;
    build_random_scene(&scene, seed, broad);
    for (frame = 1; frame <= FRAMES && seen.faults == faults; frame++, seen.frames++) {
        move_platforms();
        FOR_EACH_ITEM(body, &scene) {
            // A game may leave a body with no move of its own for a while.
            bool sleeps = (frame / 50 + (body - scene.items)) % 8 == 0;
            body->ground = sleeps ? NULL : body->ground;
            if (body->role == LOOSE && !sleeps) {
                move_loose(body);
            }
        }
        if (seed % 2) {
            assert_ok(abut_world_step(scene.world, NULL));
        }
    }
    uint64_t hash = abut_world_hash(scene.world);
    destroy_random_scene(&scene);
    return hash;
}

TEST(every_frame_keeps_the_rules_of_riding) {
    const char *start = getenv("ABUT_TEST_SEED");
    uint64_t first = start ? strtoull(start, NULL, 10) : 0;
    for (seed = first; seed < first + case_count(20); seed++) {
        run_scene(ABUT_BROAD_AUTO);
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

// With these seeds a stack rises into a wedge. Each push then removes only a fraction of an overlap
// of about a billionth of a pixel.
TEST(a_push_that_only_closes_in_on_its_goal_is_no_crush) {
    static const uint64_t seeds[] = {10378, 11725};
    seen.faults = 0;
    for (size_t i = 0; i < COUNT(seeds); i++) {
        seed = seeds[i];
        run_scene(ABUT_BROAD_AUTO);
    }
    assert_int_equal(seen.faults, 0);
}

TEST(no_ride_depends_on_the_broad_phase) {
    for (seed = 0; seed < 3; seed++) {
        assert_int_equal(run_scene(ABUT_BROAD_GRID), run_scene(ABUT_BROAD_TREE));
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
