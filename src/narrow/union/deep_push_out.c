// Two shapes of n pieces can have n^2 pushes that are nearly the shortest, as two gears on one axle
// do. So this samples pushes in place of weighing them all:
//
// 1. It tries pushes on ever wider rings, until one frees the shape.
// 2. It casts the shape from there straight back towards where it was, until it touches.
// 3. It tries that length in directions close by, and casts back from any that is free.
// 4. It slides along the face that it touches, while that brings it nearer.
//
// A push that fails is cheap, since any one overlapping pair shows that. Every push that is kept
// has passed the overlap test.
#include "narrow/union/deep_push_out.h"

#include "base/trig.h"
#include "narrow/convex/signed_distance.h"
#include "narrow/union/piece_tree_pairs.h"

enum { DIRECTIONS = 32, FINER_ROUNDS = 2, FINER_STEPS = 4, MOST_SLIDES = 3 };

// A push up to this share of the smaller shape's size is shallow. The rims within a depth grow as
// the square of the pieces, so past SHALLOW_PIECES the share shrinks as the pieces do.
#define SHALLOW_SHARE 0x1p-5
enum { SHALLOW_PIECES = 256 };

// The shortest push gets a small part of the time that sampling would take.
enum { LEAST_WORK = 4096, WORK_A_PIECE = 32 };

// Shapes whose own parts lie on each other can touch in every pair of them at once, so the pairs
// that are tested have a limit.
enum { MOST_PAIRS = 1 << 22, MOST_PAIRS_A_PIECE = 64 };

// Each ring is wider than the last by this share of it, or else of the smaller shape's size. With
// DIRECTIONS, they set the room that docs/guarantees.md says a way out needs to be found.
#define RING_GROWTH 0.25
#define LEAST_RING_STEP 0x1p-4

// A direction is only worth a cast if it gains this share of the best push's length.
#define LEAST_GAIN 0x1p-9

typedef struct sampling {
    const ab_posed *a;
    const ab_solids *b;
    abut_status status;
    int64_t pairs_left;
    bool all_have_area; // If not, a piece can also be caught in a seam, which no one pair shows.
    double leeway;      // How far a push may be moved to get clear of rounding.
    double span;        // A push this long frees the shape, whichever way it goes.
    double length;      // Of the best push. Infinite until there is one.
    abut_vec push;
    abut_vec normal; // Of the face that stopped it.
} sampling;

static double smaller_size(const ab_posed *a, const ab_posed *b) {
    return lesser(shape_size(a->shape), shape_size(b->shape));
}

ab_shallow ab_shallow_limit(const ab_posed *a, const ab_posed *b) {
    double pieces = lesser(posed_piece_count(a), posed_piece_count(b));
    return (ab_shallow){SHALLOW_SHARE * lesser(SHALLOW_PIECES / pieces, 1) * smaller_size(a, b),
                        (uint64_t)greater(LEAST_WORK, WORK_A_PIECE * pieces)};
}

static ab_posed pushed(const sampling *search, abut_vec push) {
    return posed_at(search->a, vec_add(search->a->pose.at, push));
}

static bool goes_on(const sampling *search) {
    return search->status == ABUT_OK && search->pairs_left > 0;
}

static bool frees(sampling *search, abut_vec push) {
    ab_posed there = pushed(search, push);
    abut_verdict verdict = ab_solids_overlap(&there, search->b);
    search->status = first_failure(search->status, verdict.status);
    return !verdict.hit && verdict.status == ABUT_OK;
}

typedef struct cast_probe {
    sampling *search;
    ab_reach reach; // Its limit is the first impact so far.
    abut_vec normal;
} cast_probe;

static bool keep_first_impact(void *context, const ab_solid *a, const ab_solid *b) {
    cast_probe *probe = context;
    ab_impact impact;
    if (ab_find_impact(&a->convex, probe->reach.delta, &b->convex, &impact) &&
        impact.t < probe->reach.limit) {
        probe->reach.limit = impact.t;
        probe->normal = impact.normal;
    }
    return --probe->search->pairs_left > 0;
}

// Moves a push that frees the shape towards `goal`, until something is in the way. `normal` becomes
// that thing's.
static abut_vec advance(sampling *search, abut_vec push, abut_vec goal, abut_vec *normal) {
    abut_vec delta = vec_sub(goal, push);
    ab_posed there = pushed(search, push);
    cast_probe probe = {search, {.delta = delta, .limit = 1}, *normal};
    if (is_standstill(delta) ||
        !ab_search_pairs(&there, search->b, &probe.reach, keep_first_impact, &probe)) {
        return push;
    }
    *normal = probe.normal;
    if (!search->all_have_area) {
        ab_strike strike = ab_solids_sweep(&there, delta, search->b);
        search->status = first_failure(search->status, strike.status);
        probe.reach.limit = strike.hit ? strike.impact.t : 1;
    }
    return vec_along(push, delta, probe.reach.limit);
}

// Casts back from a push that frees the shape. Returns whether that gave a new best.
static bool cast_back(sampling *search, abut_vec from) {
    abut_vec normal = vec_unit(from), push = advance(search, from, vec(0, 0), &normal);
    if (!goes_on(search) || !(vec_length(push) < search->length - search->leeway)) {
        return false;
    }
    if (!ab_settle(search->a, search->b, search->leeway, &push)) {
        if (search->length < INFINITY || !frees(search, from)) {
            return false;
        }
        push = from;
    }
    search->length = vec_length(push);
    search->push = push;
    search->normal = normal;
    return true;
}

typedef struct ray_probe {
    sampling *search;
    abut_vec ahead; // From the push that is tried to one that is past everything.
    bool blocked;
    double share; // Of `ahead`, for which the pair that was found goes on overlapping.
} ray_probe;

static bool find_blocking_pair(void *context, const ab_solid *a, const ab_solid *b) {
    ray_probe *probe = context;
    if (!ab_convex_overlap(&a->convex, &b->convex)) {
        return --probe->search->pairs_left > 0;
    }
    ab_convex beyond = a->convex;
    beyond.at = vec_add(beyond.at, probe->ahead);
    ab_impact impact;
    probe->blocked = true;
    probe->share =
        ab_find_impact(&beyond, vec_neg(probe->ahead), &b->convex, &impact) ? 1 - impact.t : 0;
    return false;
}

// Tries one push. Returns how far on along its direction pushes are known to fail too.
static double try_direction(sampling *search, abut_vec direction, double length) {
    abut_vec push = vec_scale(direction, length);
    ab_posed there = pushed(search, push);
    ray_probe probe = {.search = search, .ahead = vec_scale(direction, search->span)};
    ab_search_pairs(&there, search->b, &(ab_reach){0}, find_blocking_pair, &probe);
    if (!probe.blocked && goes_on(search) && (search->all_have_area || frees(search, push))) {
        cast_back(search, push);
    }
    return probe.share * search->span;
}

static double length_to_beat(const sampling *search) { return search->length * (1 - LEAST_GAIN); }

// The turn of one step between directions, halved `times` times.
static abut_vec step_turn(int times) {
    abut_vec turn = vec(0, 1);
    for (int steps = 4; steps < DIRECTIONS << times; steps *= 2) {
        turn = vec_unit(vec(turn.x + 1, turn.y));
    }
    return turn;
}

typedef struct stretch {
    double from, to;
} stretch;

// Goes a quarter turn at a time, which keeps the axes exact and finds a good push early. `blocked`
// holds the lengths that are known to fail in each direction.
static void try_ring(sampling *search, double radius, stretch blocked[DIRECTIONS]) {
    abut_vec turn = step_turn(0), direction = AB_ANY_NORMAL;
    for (int i = 0; i < DIRECTIONS; i++) {
        double length = lesser(radius, length_to_beat(search));
        if (length < blocked[i].from || length >= blocked[i].to) {
            blocked[i] = (stretch){length, length + try_direction(search, direction, length)};
        }
        direction = vec_tangent(i % 4 == 3 ? vec_turned(direction, turn) : direction);
    }
}

// Tries the directions between the best one and its neighbours of the round before.
static void try_nearby(sampling *search, int round) {
    abut_vec turn = step_turn(2 * round), left = vec_unit(search->push), right = left;
    for (int step = 1; step < FINER_STEPS; step++) {
        left = vec_turned(left, vec(turn.x, -turn.y));
        right = vec_turned(right, turn);
        try_direction(search, left, length_to_beat(search));
        try_direction(search, right, length_to_beat(search));
    }
}

// Heads for the point of the touched face's line that is nearest the start.
static bool slide(sampling *search) {
    abut_vec normal = search->normal;
    abut_vec foot = vec_scale(normal, vec_dot(search->push, normal));
    if (vec_largest(vec_sub(foot, search->push)) <= search->leeway) {
        return false;
    }
    abut_vec end = advance(search, search->push, foot, &normal);
    return !vec_equal(end, search->push) && ab_settle(search->a, search->b, search->leeway, &end) &&
           cast_back(search, end);
}

// A contact's normal times its depth is its push but for rounding, and shapes with no area get no
// tolerance for that. So their push is lengthened until it frees them in both forms.
static void allow_for_rounding(sampling *search) {
    double extra = posed_rounding(search->a, search->length);
    abut_vec push = search->push, direction = vec_unit(push);
    while (extra <= search->leeway) {
        if (frees(search, push) && frees(search, vec_scale(vec_unit(push), vec_length(push)))) {
            search->push = push;
            return;
        }
        push = vec_along(search->push, direction, extra);
        extra = greater(2 * extra, DBL_MIN);
    }
}

typedef struct nearest_pair {
    ab_reach reach;
    double depth;
    ab_deep_push *result;
} nearest_pair;

static bool keep_nearest(void *context, const ab_solid *a, const ab_solid *b) {
    nearest_pair *nearest = context;
    double depth = depth_in(&a->convex, &b->convex);
    if (depth > nearest->depth) {
        nearest->depth = depth;
        nearest->reach.margin = greater(-depth, 0);
        nearest->result->piece_a = a->source.piece;
        nearest->result->piece_b = b->source.piece;
    }
    return true;
}

ab_deep_push ab_find_deep_push(const ab_posed *a, const ab_posed *b) {
    double size = smaller_size(a, b);
    double span = 2 * bounds_size(bounds_join(a->solids.bounds, b->solids.bounds));
    sampling search = {
        .a = a,
        .b = &b->solids,
        .leeway = AB_SETTLE_SHARE * size + 4 * (posed_rounding(a, span) + posed_rounding(b, 0)),
        .pairs_left = MOST_PAIRS +
                      MOST_PAIRS_A_PIECE * ((int64_t)posed_piece_count(a) + posed_piece_count(b)),
        .all_have_area = shape_has_area(a->shape) && shape_has_area(b->shape),
        .span = span,
        .length = INFINITY};
    // This ends, since a ring that is wider than both shapes frees them.
    double radius = greater(ab_shallow_limit(a, b).depth, search.leeway);
    stretch blocked[DIRECTIONS] = {{0}};
    while (search.length == INFINITY && goes_on(&search)) {
        radius += greater(RING_GROWTH * radius, LEAST_RING_STEP * size);
        try_ring(&search, radius, blocked);
    }
    for (int round = 1; round <= FINER_ROUNDS && goes_on(&search); round++) {
        try_nearby(&search, round);
    }
    int slides = 0;
    while (slides < MOST_SLIDES && goes_on(&search) && slide(&search)) {
        slides++;
    }
    if (goes_on(&search) && !search.all_have_area) {
        allow_for_rounding(&search);
    }
    if (!goes_on(&search)) {
        return (ab_deep_push){.status = search.status, .buried = search.status == ABUT_OK};
    }
    ab_deep_push result = {.push = search.push};
    ab_posed there = pushed(&search, search.push);
    nearest_pair nearest = {{.margin = span}, -INFINITY, &result};
    ab_search_pairs(&there, search.b, &nearest.reach, keep_nearest, &nearest);
    return result;
}
