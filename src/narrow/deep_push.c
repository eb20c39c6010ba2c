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
#include "narrow/deep_push.h"

#include "narrow/gap.h"

enum { DIRECTIONS = 32, FINER_ROUNDS = 2, FINER_STEPS = 4, MOST_SLIDES = 3 };

// Each ring is wider than the last by this share of it, or at least by a shallow push or two.
#define RING_GROWTH 0.25
#define LEAST_RING_STEP (2 * AB_SHALLOW_SHARE)

typedef struct sampling {
    const ab_posed *a;
    const ab_solids *b;
    abut_status status;
    double leeway; // How far a push may be moved to get clear of rounding.
    double length; // Of the best push. Infinite until there is one.
    abut_vec push;
    abut_vec normal; // Of the face that stopped it.
} sampling;

static ab_posed pushed(const sampling *search, abut_vec push) {
    return posed_at(search->a, vec_add(search->a->pose.at, push));
}

static bool frees(sampling *search, abut_vec push) {
    ab_posed there = pushed(search, push);
    abut_verdict verdict = ab_solids_overlap(&there, search->b);
    search->status = first_failure(search->status, verdict.status);
    return !verdict.hit && verdict.status == ABUT_OK;
}

// Moves a push that frees the shape towards `goal`, until something is in the way.
static abut_vec advance(sampling *search, abut_vec push, abut_vec goal, abut_vec *normal) {
    abut_vec delta = vec_sub(goal, push);
    if (is_standstill(delta)) {
        return push;
    }
    ab_posed there = pushed(search, push);
    ab_strike strike = ab_solids_sweep(&there, delta, search->b);
    search->status = first_failure(search->status, strike.status);
    if (!strike.hit) {
        return goal;
    }
    *normal = strike.impact.normal;
    return vec_along(push, delta, strike.impact.t);
}

// Casts back from a push that frees the shape. Returns whether that gave a new best.
static bool cast_back(sampling *search, abut_vec from) {
    abut_vec normal = vec_unit(from), push = advance(search, from, vec(0, 0), &normal);
    if (!(vec_length(push) < search->length - search->leeway)) {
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

static void try_direction(sampling *search, abut_vec direction, double radius) {
    abut_vec push = vec_scale(direction, lesser(radius, search->length));
    if (frees(search, push)) {
        cast_back(search, push);
    }
}

// The turn of one step between directions, halved `times` times.
static abut_vec step_turn(int times) {
    abut_vec turn = vec(0, 1);
    for (int steps = 4; steps < DIRECTIONS << times; steps *= 2) {
        turn = vec_unit(vec(turn.x + 1, turn.y));
    }
    return turn;
}

static abut_vec turned(abut_vec v, abut_vec turn) {
    return vec_along(vec_scale(v, turn.x), vec_tangent(v), turn.y);
}

// Goes a quarter turn at a time, which keeps the axes exact and finds a good push early.
static void try_ring(sampling *search, double radius) {
    abut_vec turn = step_turn(0), direction = AB_ANY_NORMAL;
    for (int step = 0; step < DIRECTIONS / 4; step++) {
        for (int quarter = 0; quarter < 4; quarter++) {
            try_direction(search, direction, radius);
            direction = vec_tangent(direction);
        }
        direction = turned(direction, turn);
    }
}

// Tries the directions between the best one and its neighbours of the round before.
static void try_nearby(sampling *search, int round) {
    abut_vec turn = step_turn(2 * round), left = vec_unit(search->push), right = left;
    for (int step = 1; step < FINER_STEPS; step++) {
        left = turned(left, vec(turn.x, -turn.y));
        right = turned(right, turn);
        try_direction(search, left, INFINITY);
        try_direction(search, right, INFINITY);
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

typedef struct nearest_pair {
    double depth;
    ab_deep_push *result;
} nearest_pair;

static bool keep_nearest(void *context, const ab_solid *a, const ab_solid *b) {
    nearest_pair *nearest = context;
    double depth = depth_in(&a->convex, &b->convex);
    if (depth > nearest->depth) {
        nearest->depth = depth;
        nearest->result->piece_a = a->source.piece;
        nearest->result->piece_b = b->source.piece;
    }
    return true;
}

ab_deep_push ab_find_deep_push(const ab_posed *a, const ab_posed *b, double least) {
    double size = lesser(shape_size(a->shape), shape_size(b->shape));
    double span = bounds_size(bounds_join(a->solids.bounds, b->solids.bounds));
    sampling search = {.a = a,
                       .b = &b->solids,
                       .leeway = AB_SETTLE_SHARE * size +
                                 4 * (posed_rounding(a, span) + posed_rounding(b, 0)),
                       .length = INFINITY};
    // This ends, since a ring that is wider than both shapes frees them.
    double radius = least;
    while (search.length == INFINITY && search.status == ABUT_OK) {
        radius += greater(RING_GROWTH * radius, LEAST_RING_STEP * size);
        try_ring(&search, radius);
    }
    if (search.status != ABUT_OK) {
        return (ab_deep_push){.status = search.status};
    }
    for (int round = 1; round <= FINER_ROUNDS; round++) {
        try_nearby(&search, round);
    }
    int slides = 0;
    while (slides < MOST_SLIDES && slide(&search)) {
        slides++;
    }
    ab_deep_push result = {.status = search.status, .push = search.push};
    ab_posed there = pushed(&search, search.push);
    ab_search_pairs(&there, search.b, &(ab_reach){.margin = 2 * search.leeway}, keep_nearest,
                    &(nearest_pair){-INFINITY, &result});
    return result;
}
