// Finds a short push by sampling, for two large concave shapes that overlap too deeply for the
// shortest push to be found in reasonable time.
//
// Two shapes of n pieces can have n^2 pushes that are nearly the shortest, as two gears on one axle
// do. So pushes are sampled, and the best one is improved by a local search:
//
// 1. Try pushes on ever wider rings around the start, until a push frees the shape.
// 2. Sweep the shape from there straight back towards the start, until it touches.
// 3. Try a slightly shorter push in nearby directions, and sweep back from any that is free.
// 4. Slide the shape along the face that it touches, while that makes the push shorter.
//
// A push that fails is cheap to test, since one overlapping pair of pieces is proof enough. Every
// push that is kept has passed the overlap test.
#include "narrow/union/deep_push_out.h"

#include "base/trig.h"
#include "narrow/convex/signed_distance.h"
#include "narrow/union/overlap.h"
#include "narrow/union/settle_push.h"
#include "narrow/union/sweep.h"

// Each ring has RING_DIRECTIONS pushes. Each refining round then divides the angle between
// neighbouring directions by REFINING_DIVISIONS.
enum {
    RING_DIRECTIONS = 32,
    REFINING_ROUNDS = 2,
    REFINING_DIVISIONS = 4,
    MOST_DEEP_PUSH_SLIDES = 3
};

// A push of up to this fraction of the smaller shape's size is "shallow", and is found exactly. The
// number of Minkowski boundaries within a given depth grows as the square of the number of pieces.
// So above SHALLOW_PIECES, the fraction shrinks in proportion to the number of pieces.
#define SHALLOW_PUSH_FRACTION 0x1p-5
enum { SHALLOW_PIECES = 256 };

// The work that the exact search may do on a push that is not shallow. It is a small part of what
// sampling costs, so little is lost when the exact search gives up.
enum { LEAST_EXACT_WORK = 4096, EXACT_WORK_PER_PIECE = 32 };

// The limit on the pairs of pieces that sampling tests. Two heaps of parts that lie on each other
// can touch in every pair at once, and would otherwise take too long.
enum { MOST_SAMPLED_PAIRS = 1 << 22, SAMPLED_PAIRS_PER_PIECE = 64 };

// Each ring is wider than the previous one by RING_GROWTH of its radius, or by LEAST_RING_SPACING
// of the smaller shape's size if that is more. With RING_DIRECTIONS, these values decide how much
// room an opening needs to be found, which docs/reference/guarantees.md promises.
#define RING_GROWTH 0.25
#define LEAST_RING_SPACING 0x1p-4

// A new direction is tried with a push that is shorter than the best by this fraction. A smaller
// gain is not worth a sweep.
#define LEAST_PUSH_GAIN 0x1p-9

typedef struct push_sampler {
    const ab_posed *a;
    const ab_solids *b;
    abut_status status;
    int64_t pairs_left;
    bool all_have_area; // If false, a piece can be on an internal edge, which no single pair shows.
    double leeway;      // How far settling may move a push.
    double span;        // A push of this length frees the shape in any direction.
    double length;      // The length of `push`. Infinite until a push is found.
    abut_vec push;      // The best push so far.
    abut_vec normal;    // The normal of the face that the shape touches after `push`.
} push_sampler;

static double smaller_shape_size(const ab_posed *a, const ab_posed *b) {
    return lesser(shape_size(a->shape), shape_size(b->shape));
}

ab_shallow_limit ab_find_shallow_limit(const ab_posed *a, const ab_posed *b) {
    double pieces = lesser(posed_piece_count(a), posed_piece_count(b));
    return (ab_shallow_limit){SHALLOW_PUSH_FRACTION * lesser(SHALLOW_PIECES / pieces, 1) *
                                  smaller_shape_size(a, b),
                              (uint64_t)greater(LEAST_EXACT_WORK, EXACT_WORK_PER_PIECE * pieces)};
}

static ab_posed posed_after_push(const push_sampler *search, abut_vec push) {
    return posed_at(search->a, vec_add(search->a->pose.at, push));
}

static bool can_keep_sampling(const push_sampler *search) {
    return search->status == ABUT_OK && search->pairs_left > 0;
}

static bool push_frees_shape(push_sampler *search, abut_vec push) {
    ab_posed there = posed_after_push(search, push);
    abut_verdict verdict = ab_solids_overlap(&there, search->b);
    search->status = first_failure(search->status, verdict.status);
    return !verdict.hit && verdict.status == ABUT_OK;
}

typedef struct push_sweep {
    push_sampler *search;
    ab_reach reach; // `reach.limit` is the time of the earliest impact so far.
    abut_vec normal;
} push_sweep;

static bool record_first_impact(void *context, const ab_solid *a, const ab_solid *b) {
    push_sweep *probe = context;
    ab_impact impact;
    if (ab_find_impact(&a->convex, probe->reach.delta, &b->convex, &impact) &&
        impact.t < probe->reach.limit) {
        probe->reach.limit = impact.t;
        probe->normal = impact.normal;
    }
    return --probe->search->pairs_left > 0;
}

// Sweeps the shape from the free `push` towards the push `goal`, and returns the push at which it
// stops. If the shape hits something, sets `*normal` to the normal of the hit.
static abut_vec sweep_push_towards(push_sampler *search, abut_vec push, abut_vec goal,
                                   abut_vec *normal) {
    abut_vec delta = vec_sub(goal, push);
    ab_posed there = posed_after_push(search, push);
    push_sweep probe = {search, {.delta = delta, .limit = 1}, *normal};
    if (is_standstill(delta) ||
        !ab_search_pairs(&there, search->b, &probe.reach, record_first_impact, &probe)) {
        return push;
    }
    *normal = probe.normal;
    if (!search->all_have_area) {
        ab_solids_hit hit = ab_solids_sweep(&there, delta, search->b);
        search->status = first_failure(search->status, hit.status);
        probe.reach.limit = hit.hit ? hit.impact.t : 1;
    }
    return vec_along(push, delta, probe.reach.limit);
}

// Sweeps the shape from the free push `from` back towards its start. Keeps the result if it is the
// shortest push so far, and returns whether it was.
static bool sweep_back_from(push_sampler *search, abut_vec from) {
    abut_vec normal = vec_unit(from), push = sweep_push_towards(search, from, vec(0, 0), &normal);
    if (!can_keep_sampling(search) || !(vec_length(push) < search->length - search->leeway)) {
        return false;
    }
    if (!ab_settle_push(search->a, search->b, search->leeway, &push)) {
        if (search->length < INFINITY || !push_frees_shape(search, from)) {
            return false;
        }
        push = from;
    }
    search->length = vec_length(push);
    search->push = push;
    search->normal = normal;
    return true;
}

typedef struct push_test {
    push_sampler *search;
    abut_vec ahead; // A move onwards from the push being tried, long enough to clear everything.
    bool blocked;
    double fraction; // The fraction of `ahead` over which the blocking pair keeps overlapping.
} push_test;

static bool find_blocking_pair(void *context, const ab_solid *a, const ab_solid *b) {
    push_test *probe = context;
    if (!ab_convex_overlap(&a->convex, &b->convex)) {
        return --probe->search->pairs_left > 0;
    }
    // Finds where the pair stops overlapping by sweeping the piece back from far ahead.
    ab_convex beyond = a->convex;
    beyond.at = vec_add(beyond.at, probe->ahead);
    ab_impact impact;
    probe->blocked = true;
    probe->fraction =
        ab_find_impact(&beyond, vec_neg(probe->ahead), &b->convex, &impact) ? 1 - impact.t : 0;
    return false;
}

// Tries one push, and sweeps back from it if it frees the shape. Returns how much longer a push in
// this direction can be and still be known to fail.
static double try_sampled_push(push_sampler *search, abut_vec direction, double length) {
    abut_vec push = vec_scale(direction, length);
    ab_posed there = posed_after_push(search, push);
    push_test probe = {.search = search, .ahead = vec_scale(direction, search->span)};
    ab_search_pairs(&there, search->b, &(ab_reach){0}, find_blocking_pair, &probe);
    if (!probe.blocked && can_keep_sampling(search) &&
        (search->all_have_area || push_frees_shape(search, push))) {
        sweep_back_from(search, push);
    }
    return probe.fraction * search->span;
}

static double length_to_beat(const push_sampler *search) {
    return search->length * (1 - LEAST_PUSH_GAIN);
}

// The cosine and sine of the angle between neighbouring directions of a ring, halved `times` times.
static abut_vec direction_spacing(int times) {
    abut_vec turn = vec(0, 1);
    for (int directions = 4; directions < RING_DIRECTIONS << times; directions *= 2) {
        turn = vec_unit(vec(turn.x + 1, turn.y));
    }
    return turn;
}

typedef struct blocked_lengths {
    double from, to;
} blocked_lengths;

// Tries a push of length `radius` in each direction, but skips the lengths that `blocked` shows to
// fail. Successive directions are a quarter turn apart, which keeps the four axes exact and tends
// to find a good push early.
static void try_ring_of_pushes(push_sampler *search, double radius,
                               blocked_lengths blocked[RING_DIRECTIONS]) {
    abut_vec turn = direction_spacing(0), direction = AB_ANY_NORMAL;
    for (int i = 0; i < RING_DIRECTIONS; i++) {
        double length = lesser(radius, length_to_beat(search));
        if (length < blocked[i].from || length >= blocked[i].to) {
            blocked[i] =
                (blocked_lengths){length, length + try_sampled_push(search, direction, length)};
        }
        direction = vec_tangent(i % 4 == 3 ? vec_turned(direction, turn) : direction);
    }
}

// Tries directions on both sides of the best push, between it and its neighbours of the previous
// round.
static void try_nearby_directions(push_sampler *search, int round) {
    abut_vec turn = direction_spacing(2 * round), left = vec_unit(search->push), right = left;
    for (int i = 1; i < REFINING_DIVISIONS; i++) {
        left = vec_turned(left, vec(turn.x, -turn.y));
        right = vec_turned(right, turn);
        try_sampled_push(search, left, length_to_beat(search));
        try_sampled_push(search, right, length_to_beat(search));
    }
}

// Slides the shape along the face that it touches, towards the point of that face's line that is
// nearest the start. Returns whether that gave a shorter push.
static bool slide_push_along_face(push_sampler *search) {
    abut_vec normal = search->normal;
    abut_vec foot = vec_scale(normal, vec_dot(search->push, normal));
    if (vec_largest(vec_sub(foot, search->push)) <= search->leeway) {
        return false;
    }
    abut_vec end = sweep_push_towards(search, search->push, foot, &normal);
    return !vec_equal(end, search->push) &&
           ab_settle_push(search->a, search->b, search->leeway, &end) &&
           sweep_back_from(search, end);
}

// A user may move the shape by a contact's `push` or by its `normal` times its `depth`, and the two
// differ by rounding. Shapes with no area get no touch tolerance to absorb that difference. So
// their push is lengthened until both forms of it free them.
static void lengthen_for_rounding(push_sampler *search) {
    double extra = posed_rounding(search->a, search->length);
    abut_vec push = search->push, direction = vec_unit(push);
    while (extra <= search->leeway) {
        if (push_frees_shape(search, push) &&
            push_frees_shape(search, vec_scale(vec_unit(push), vec_length(push)))) {
            search->push = push;
            return;
        }
        push = vec_along(search->push, direction, extra);
        extra = greater(2 * extra, DBL_MIN);
    }
}

typedef struct touching_pair_search {
    ab_reach reach;
    double depth;
    ab_deep_push *result;
} touching_pair_search;

static bool record_touching_pair(void *context, const ab_solid *a, const ab_solid *b) {
    touching_pair_search *nearest = context;
    double depth = measure_penetration_depth(&a->convex, &b->convex);
    if (depth > nearest->depth) {
        nearest->depth = depth;
        nearest->reach.margin = greater(-depth, 0);
        nearest->result->piece_a = a->source.piece;
        nearest->result->piece_b = b->source.piece;
    }
    return true;
}

ab_deep_push ab_find_deep_push(const ab_posed *a, const ab_posed *b) {
    double size = smaller_shape_size(a, b);
    double span = 2 * bounds_size(bounds_join(a->solids.bounds, b->solids.bounds));
    push_sampler search = {
        .a = a,
        .b = &b->solids,
        .leeway = AB_SETTLE_FRACTION * size + 4 * (posed_rounding(a, span) + posed_rounding(b, 0)),
        .pairs_left =
            MOST_SAMPLED_PAIRS +
            SAMPLED_PAIRS_PER_PIECE * ((int64_t)posed_piece_count(a) + posed_piece_count(b)),
        .all_have_area = shape_has_area(a->shape) && shape_has_area(b->shape),
        .span = span,
        .length = INFINITY};
    // The loop ends, because a ring that is wider than both shapes is certain to free them.
    double radius = greater(ab_find_shallow_limit(a, b).depth, search.leeway);
    blocked_lengths blocked[RING_DIRECTIONS] = {{0}};
    while (search.length == INFINITY && can_keep_sampling(&search)) {
        radius += greater(RING_GROWTH * radius, LEAST_RING_SPACING * size);
        try_ring_of_pushes(&search, radius, blocked);
    }
    for (int round = 1; round <= REFINING_ROUNDS && can_keep_sampling(&search); round++) {
        try_nearby_directions(&search, round);
    }
    int slides = 0;
    while (slides < MOST_DEEP_PUSH_SLIDES && can_keep_sampling(&search) &&
           slide_push_along_face(&search)) {
        slides++;
    }
    if (can_keep_sampling(&search) && !search.all_have_area) {
        lengthen_for_rounding(&search);
    }
    if (!can_keep_sampling(&search)) {
        return (ab_deep_push){.status = search.status, .buried = search.status == ABUT_OK};
    }
    ab_deep_push result = {.push = search.push};
    ab_posed there = posed_after_push(&search, search.push);
    touching_pair_search nearest = {{.margin = span}, -INFINITY, &result};
    ab_search_pairs(&there, search.b, &nearest.reach, record_touching_pair, &nearest);
    return result;
}
