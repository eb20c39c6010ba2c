// Platforms, pushes and sensors in random rooms, checked against plain reference geometry.
#include "common/counting_allocator.h"
#include "common/random.h"
#include "motion/stage.h"
#include "support/reference.h"

enum { CRATE = 2, COIN = 4 };

// The indexes of a room's items: thin walls, other walls, the platform, crates and coins. The thin
// walls are one pixel thick. Four of them enclose the room, and the fifth divides it in half.
enum {
    THIN_WALLS = 5,
    WALLS = THIN_WALLS + 3,
    PLATFORM = WALLS,
    FIRST_CRATE,
    FIRST_COIN = FIRST_CRATE + 8,
    ITEM_COUNT = FIRST_COIN + 6
};
enum { WIDTH = 160, HEIGHT = 80, MOST_HITS = 1024 };

// The error of the reference's own arithmetic, in a room that is far from the origin.
#define NOISE 1e-9

static const abut_broad_kind kinds[] = {ABUT_BROAD_BRUTE_FORCE, ABUT_BROAD_GRID, ABUT_BROAD_TREE};

typedef struct tally {
    size_t carried, pushed, crushed, pushed_by_crate, crossed;
} tally;

typedef struct room {
    rng random;
    uint64_t seed;
    abut_world *world;
    allocation_count memory;
    abut_move_desc desc;
    abut_vec origin;
    bool whole, one_way;
    abut_shape shapes[ITEM_COUNT];
    abut_body bodies[ITEM_COUNT];
    abut_vec at[ITEM_COUNT], was[ITEM_COUNT];
    tally *seen;
} room;

#define expect(r, condition)                                                                       \
    if (!(condition))                                                                              \
    fail_msg("seed %llu: %s", (unsigned long long)(r)->seed, #condition)

static bool one_in(room *r, int odds) { return random_int(&r->random, 1, odds) == 1; }

static double number(room *r, double low, double high) {
    double value = random_between(&r->random, low, high);
    return r->whole ? floor(value) : value;
}

static abut_vec vector(room *r, abut_vec low, abut_vec high) {
    double x = number(r, low.x, high.x);
    return V(x, number(r, low.y, high.y));
}

static abut_vec minus(abut_vec a, abut_vec b) { return V(a.x - b.x, a.y - b.y); }

static abut_shape random_shape(room *r, abut_vec most) {
    abut_vec size = vector(r, V(4, 4), most);
    const abut_vec wedge[] = {{0, size.y}, size, {one_in(r, 2) ? size.x : 0, 0}};
    const abut_shape shapes[] = {abut_rect(0, 0, size.x, size.y), abut_box(size.x, size.y),
                                 abut_circle(size.y / 2), abut_pill(size.x, size.y),
                                 abut_hull(wedge, 3, NULL, NULL)};
    return shapes[random_int(&r->random, 0, (int)COUNT(shapes) - 1)];
}

// The Minkowski difference: all displacements that make item `a`, at `from`, overlap item `b`, at
// `to`.
static const ref_difference *difference(const room *r, int a, abut_vec from, int b, abut_vec to) {
    static ref_figure figures[2];
    static ref_difference out;
    for (int i = 0; i < 2; i++) {
        abut_piece piece = abut_shape_piece(&r->shapes[i ? b : a], 0);
        ref_part *part = figures[i].parts;
        figures[i].count = 1;
        part->count = (int)piece.count;
        part->radius = piece.radius;
        for (size_t k = 0; k < piece.count; k++) {
            part->points[k] = ref_of(piece.vertices[k]);
        }
        ref_place(part, (abut_pose){.at = i ? to : from}, r->origin);
    }
    ref_subtract(&figures[1], &figures[0], &out);
    return &out;
}

static real signed_distance(const room *r, int a, int b) {
    return ref_signed_distance(difference(r, a, r->at[a], b, r->at[b]), (ref_vec){0, 0});
}

// Whether an item is more than `margin` from every item below index `end`, except the platform.
static bool is_clear(const room *r, int item, int end, real margin) {
    bool clear = true;
    for (int other = 0; other < end && clear; other++) {
        clear = other == item || other == PLATFORM || signed_distance(r, item, other) > margin;
    }
    return clear;
}

// Which half of the room an item's middle is in, 1 or 2, or 0 if it is outside.
static int half_of(const room *r, int i, abut_vec at) {
    abut_piece piece = abut_shape_piece(&r->shapes[i], 0);
    abut_vec middle = minus(at, r->origin);
    for (size_t k = 0; k < piece.count; k++) {
        middle.x += piece.vertices[k].x / (double)piece.count;
        middle.y += piece.vertices[k].y / (double)piece.count;
    }
    bool inside = middle.x > 0 && middle.x < WIDTH && middle.y > 0 && middle.y < HEIGHT;
    return inside ? 1 + (middle.x > 0.5 * WIDTH) : 0;
}

static void place_item(room *r, int i) {
    const abut_shape thin_walls[] = {abut_rect(-1, -1, WIDTH + 2, 1),
                                     abut_rect(-1, HEIGHT, WIDTH + 2, 1),
                                     abut_rect(-1, 0, 1, HEIGHT), abut_rect(WIDTH, 0, 1, HEIGHT),
                                     abut_rect(0.5 * WIDTH, 0, 1, HEIGHT)};
    bool is_crate = i >= FIRST_CRATE && i < FIRST_COIN;
    do {
        abut_vec at = i < THIN_WALLS ? V(0, 0) : vector(r, V(0, 0), V(WIDTH, HEIGHT));
        r->shapes[i] =
            i < THIN_WALLS ? thin_walls[i] : random_shape(r, i > PLATFORM ? V(16, 16) : V(48, 24));
        r->at[i] = V(r->origin.x + at.x, r->origin.y + at.y);
    } while (is_crate && !(half_of(r, i, r->at[i]) && is_clear(r, i, i, NOISE) &&
                           signed_distance(r, i, PLATFORM) > NOISE));
    r->bodies[i] =
        add_body(r->world, r->shapes[i], r->at[i],
                 (abut_body_desc){.category = is_crate         ? CRATE
                                              : i < FIRST_COIN ? 1
                                                               : COIN,
                                  .faces_off = i == PLATFORM && r->one_way ? ABUT_PLANK : 0,
                                  .sensor = i >= FIRST_COIN,
                                  .is_static = i <= PLATFORM,
                                  .user = (uint64_t)i});
}

static void build_room(room *r, abut_broad_kind kind) {
    r->world = abut_world_create(
        &(abut_world_desc){.broad = kind, .allocator = counting_allocator(&r->memory)}, NULL);
    r->whole = one_in(r, 2);
    r->one_way = one_in(r, 4);
    r->origin = one_in(r, 4) ? V(1048576, -65536) : V(0, 0);
    r->desc.up = one_in(r, 3) ? V(0, 0) : UP;
    r->desc.pixel = r->whole && one_in(r, 2);
    for (int i = 0; i < ITEM_COUNT; i++) {
        place_item(r, i);
    }
    assert_ok(abut_world_step(r->world, NULL));
}

static void check_crates(room *r) {
    for (int i = 0; i < ITEM_COUNT; i++) {
        r->was[i] = r->at[i];
        r->at[i] = position_of(r->world, r->bodies[i]);
    }
    for (int i = FIRST_CRATE; i < FIRST_COIN; i++) {
        expect(r, is_clear(r, i, i, -NOISE));
        expect(r, half_of(r, i, r->at[i]) == half_of(r, i, r->was[i]));
        expect(r, r->desc.pixel == 0 ||
                      (r->at[i].x == floor(r->at[i].x) && r->at[i].y == floor(r->at[i].y)));
    }
}

static abut_vec random_move(room *r) {
    double most = one_in(r, 8) ? 100 : 10;
    abut_vec delta = vector(r, V(-most, -most), V(most, most));
    return one_in(r, 2) ? delta : one_in(r, 2) ? V(delta.x, 0) : V(0, delta.y);
}

// A crushed crate must be in the platform's path, and must touch something else.
static void check_crush(const room *r, int i) {
    double slack = r->desc.pixel > 0 ? 2 : NEAR;
    const ref_difference *path = difference(r, PLATFORM, r->was[PLATFORM], i, r->at[i]);
    expect(r, ref_entry_time(path, ref_of(minus(r->at[PLATFORM], r->was[PLATFORM])), 0) <= 1);
    expect(r, !is_clear(r, i, FIRST_COIN, slack));
    expect(r, !r->one_way);
}

// Moves the platform, after a dry run that must agree. Returns whether it crushed something.
static bool move_platform(room *r) {
    abut_vec delta = random_move(r);
    abut_passenger tried[ITEM_COUNT], made[ITEM_COUNT];
    abut_move_desc dry = r->desc;
    dry.dry_run = true;
    uint64_t hash = abut_world_hash(r->world);
    size_t calls = r->memory.calls;
    abut_platform_result trial =
        abut_move_platform(r->world, r->bodies[PLATFORM], delta, tried, ITEM_COUNT, &dry);
    expect(r, abut_world_hash(r->world) == hash);
    abut_platform_result moved =
        abut_move_platform(r->world, r->bodies[PLATFORM], delta, made, ITEM_COUNT, &r->desc);
    expect(r, moved.status == ABUT_OK && moved.count == trial.count && r->memory.calls == calls);
    check_crates(r);
    bool crushed[ITEM_COUNT] = {false};
    for (uint32_t k = 0; k < moved.count; k++) {
        int i = (int)made[k].user;
        assert_vec(tried[k].position, r->at[i].x, r->at[i].y);
        assert_vec(made[k].position, r->at[i].x, r->at[i].y);
        expect(r, tried[k].crushed == made[k].crushed);
        crushed[i] = made[k].crushed;
        ++*(crushed[i] ? &r->seen->crushed : made[k].rides ? &r->seen->carried : &r->seen->pushed);
    }
    for (int i = FIRST_CRATE; i < FIRST_COIN; i++) {
        if (crushed[i]) {
            check_crush(r, i);
        }
        expect(r, crushed[i] || r->one_way || signed_distance(r, i, PLATFORM) > -NOISE);
    }
    return moved.crushed > 0;
}

// Checks that every coin which the mover overlapped is in its hit list. In a top-down move without
// `pixel`, the path between hits is straight, so it is checked too.
static void check_coins(room *r, int mover, const abut_move_hit *hits, size_t count) {
    bool listed[ITEM_COUNT] = {false};
    for (size_t k = 0; k < count; k++) {
        listed[hits[k].found.user] = true;
        expect(r, hits[k].t <= hits[k].t_leave && (k == 0 || hits[k - 1].t <= hits[k].t));
    }
    bool straight = r->desc.up.y == 0 && r->desc.pixel == 0;
    for (int coin = FIRST_COIN; coin < ITEM_COUNT; coin++) {
        const ref_difference *obstacle = difference(r, mover, r->was[mover], coin, r->at[coin]);
        bool met = ref_signed_distance(obstacle, (ref_vec){0, 0}) < -NEAR ||
                   signed_distance(r, mover, coin) < -NEAR;
        abut_vec from = r->was[mover];
        for (size_t k = 0; k <= count; k++) {
            abut_vec to = k < count ? hits[k].position : r->at[mover];
            ref_vec segment = straight ? ref_of(minus(to, from)) : (ref_vec){0, 0};
            obstacle = difference(r, mover, from, coin, r->at[coin]);
            met |= ref_signed_distance(obstacle, (ref_vec){0, 0}) < -NEAR ||
                   (ref_dot(segment, segment) > 0 && ref_entry_time(obstacle, segment, -NEAR) <= 1);
            from = to;
        }
        expect(r, listed[coin] || !met);
        r->seen->crossed += met;
    }
}

static void move_crate(room *r, int i, abut_vec delta) {
    static abut_move_hit hits[MOST_HITS];
    abut_move_desc desc = r->desc;
    desc.push = CRATE;
    desc.hits = hits;
    desc.hit_capacity = MOST_HITS;
    desc.dry_run = true;
    uint64_t hash = abut_world_hash(r->world);
    size_t calls = r->memory.calls;
    abut_move_result trial = abut_move_body(r->world, r->bodies[i], delta, &desc);
    expect(r, abut_world_hash(r->world) == hash);
    desc.dry_run = false;
    abut_move_result moved = abut_move_body(r->world, r->bodies[i], delta, &desc);
    expect(r, moved.status == ABUT_OK && !moved.stuck && r->memory.calls == calls);
    check_crates(r);
    assert_vec(trial.position, r->at[i].x, r->at[i].y);
    check_coins(r, i, hits, moved.hit_count);
    for (int other = FIRST_CRATE; other < FIRST_COIN; other++) {
        expect(r, r->one_way || signed_distance(r, other, PLATFORM) > -NOISE);
        r->seen->pushed_by_crate += other != i && r->at[other].x != r->was[other].x;
    }
}

// Plays a room for 12 turns, or until the first crush, and returns the world's hash.
static uint64_t play(uint64_t seed, abut_broad_kind kind, tally *seen) {
    room r = {.random = {seed}, .seed = seed, .seen = seen};
    build_room(&r, kind);
    for (int turn = 0; turn < 12 && !move_platform(&r); turn++) {
        for (int k = 0; k < 3; k++) {
            int i = random_int(&r.random, FIRST_CRATE, FIRST_COIN - 1);
            abut_vec to_platform = minus(r.at[PLATFORM], r.at[i]);
            move_crate(&r, i, k == 0 ? random_move(&r) : k == 1 ? to_platform : V(0, 32));
        }
    }
    uint64_t hash = abut_world_hash(r.world);
    abut_world_destroy(r.world);
    return hash;
}

TEST(nothing_is_pushed_into_a_wall_or_crushed_for_no_cause) {
    tally seen = {0};
    for (uint64_t seed = 0; seed < case_count(60); seed++) {
        uint64_t hash = play(seed, ABUT_BROAD_AUTO, &seen);
        assert_int_equal(play(seed, kinds[seed % COUNT(kinds)], &seen), hash);
    }
    const size_t cases[] = {seen.carried, seen.pushed, seen.crushed, seen.pushed_by_crate,
                            seen.crossed};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_in_range(cases[i], 20, SIZE_MAX);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_pushed_into_a_wall_or_crushed_for_no_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
