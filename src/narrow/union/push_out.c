// Finds the shortest push out of a union of solids by a best-first search on Minkowski boundaries.
//
// A push is a point in the plane. Each pair of a piece and a solid "blocks" the pushes inside its
// Minkowski boundary. So the shortest free push lies on some boundary and inside none. A boundary
// consists of curves (straight lines and arcs), and a "candidate" is a point that travels along one
// curve, away from the origin.
//
// 1. Start candidates at the nearest point of each curve of the deepest pair's boundary.
// 2. Take the candidate that is nearest the origin from a priority queue.
// 3. If another pair blocks that push, start candidates on that pair's boundary too. Advance the
//    blocked candidate to where its curve leaves that boundary, and go back to 2.
// 4. Otherwise the push is the answer, because every nearer point was found to be blocked.
//
// A solid that never blocks a candidate costs nothing. Two large concave shapes can still have too
// many boundaries. Once their push is known to be deep and the search has taken some work,
// deep_push_out.c finds a short push by sampling.
#include "narrow/union/push_out.h"

#include "base/heap.h"
#include "narrow/convex/rounded_boundary.h"
#include "narrow/convex/signed_distance.h"
#include "narrow/union/deep_push_out.h"
#include "narrow/union/overlap.h"
#include "narrow/union/piece_pair_set.h"
#include "narrow/union/piece_tree_pairs.h"
#include "narrow/union/settle_push.h"

// A length "in roundings" is a multiple of push_out_search::rounding.
enum {
    STACK_PUSH_CANDIDATES = 112, // Candidates that fit in the queue without allocating.
    RECENT_PUSH_PAIRS = 32,      // The latest blocking pairs, which are tried before a full search.
    // How far outside an internal edge to look for the solid across it.
    SEAM_PROBE_IN_ROUNDINGS = 8,
    SEAM_STEP_IN_ROUNDINGS = 64, // The first advance along an internal edge.
    WEDGE_IN_ROUNDINGS = 1024,  // How far from the tip of a wedge to look for a position that fits.
    WEDGE_TRIES_PER_LENGTH = 32 // Each try in a wedge goes farther by one part in this many.
};

// Two shapes of n pieces can have n^2 boundaries, so the search gives up after some seconds of
// work. Work is counted in vertices read. A new candidate counts for more, which limits memory too.
// A push that fails to settle counts for several more searches, since settling tests the nearby
// solids repeatedly.
enum {
    MOST_PUSH_WORK = 1 << 28,
    PUSH_WORK_PER_PAIR = 8,
    PUSH_WORK_PER_CANDIDATE = 128,
    SEARCHES_TO_SETTLE = 4
};

// The limit for ab_solids_nearest_free(), whose caller chose how far to search.
#define MOST_FREE_PLACE_WORK (UINT64_C(1) << 30)

// Between two large shapes, thousands of pairs may block one push. The search takes the deepest of
// this many pairs, counted from the first that blocks.
enum { BLOCKERS_TO_COMPARE = 4 };

// A candidate in the priority queue. To keep the queue small, the curve is not stored. It is
// computed again for the few candidates that are taken out.
typedef struct queued_candidate {
    double at;               // The position along the curve, in the units of ab_curve_parameter().
    double distance_squared; // The squared length of the push at `at`.
    double seam_advance;     // The length of the latest advance along an internal edge, or zero.
    uint32_t pair;           // The index of the pair whose boundary has the curve.
    // Twice the curve's index, plus 1 if heading for its end and not its start.
    uint32_t curve_code;
} queued_candidate;

// A candidate outside the queue. It travels along `curve` from `at` towards `goal`.
typedef struct push_candidate {
    ab_curve curve;
    double at, goal, distance_squared, seam_advance;
    uint32_t pair, curve_code;
} push_candidate;

typedef struct push_out_search {
    const ab_posed *a;
    const ab_solids *b;
    double max_depth;
    ab_push_filter allows;
    double rounding; // A push that is less deep than this in a boundary counts as on it.
    abut_status status;
    uint32_t curves_begun; // How many curves of the latest pair have been given candidates.
    uint64_t work, most_work;
    ab_shallow_limit shallow; // When to give up and sample. The depth is infinite if never.
    double reached;           // Every push shorter than this is known to be blocked.
    ab_array candidates;      // The priority queue, as a binary heap.
    ab_piece_pairs *pairs;    // The pairs whose boundaries have been given candidates.
} push_out_search;

// The top of a heap is the item that sorts last, so the farther candidate sorts first.
static bool candidate_goes_later(const void *left, const void *right) {
    const queued_candidate *a = left, *b = right;
    if (a->distance_squared != b->distance_squared) {
        return a->distance_squared > b->distance_squared;
    }
    return a->pair != b->pair ? a->pair > b->pair : a->curve_code > b->curve_code;
}

static ab_convex stored_pair_a(const push_out_search *search, const ab_stored_pair *pair) {
    return ab_shape_piece(search->a->shape, &search->a->pose, pair->piece_a);
}

static void enqueue_candidate(push_out_search *search, push_candidate next) {
    abut_vec point = curve_point(&next.curve, next.at);
    next.distance_squared = vec_dot(point, point);
    if (next.distance_squared > search->max_depth * search->max_depth) {
        return;
    }
    queued_candidate *room =
        ab_array_push(search->pairs->allocator, &search->candidates, sizeof *room);
    if (!room) {
        search->status = ABUT_OUT_OF_MEMORY;
        return;
    }
    *room = (queued_candidate){next.at, next.distance_squared, next.seam_advance, next.pair,
                               next.curve_code};
    heap_rise(search->candidates.items, sizeof *room, search->candidates.count - 1,
              candidate_goes_later);
}

// Picks curve number `wanted` from the curves of a boundary as they are visited.
typedef struct curve_choice {
    uint32_t seen, wanted;
    ab_curve *curve;
} curve_choice;

static void choose_curve(void *context, const ab_curve *curve) {
    curve_choice *choice = context;
    if (choice->seen++ == choice->wanted) {
        *choice->curve = *curve;
    }
}

static AB_NOINLINE push_candidate dequeue_candidate(push_out_search *search) {
    heap_pop(search->candidates.items, search->candidates.count, sizeof(queued_candidate),
             candidate_goes_later);
    const queued_candidate *first =
        (queued_candidate *)search->candidates.items + --search->candidates.count;
    push_candidate next = {.at = first->at,
                           .distance_squared = first->distance_squared,
                           .seam_advance = first->seam_advance,
                           .pair = first->pair,
                           .curve_code = first->curve_code};
    const ab_stored_pair *pair = stored_pair_at(search->pairs, next.pair);
    ab_convex a = stored_pair_a(search, pair), b = stored_pair_b(search->pairs, pair);
    ab_visit_boundary_curves(&a, &b, choose_curve,
                             &(curve_choice){0, next.curve_code / 2, &next.curve});
    next.goal = next.curve_code % 2 ? next.curve.end : 0;
    return next;
}

static void start_candidate(push_out_search *search, const ab_curve *curve, double at,
                            bool to_end) {
    search->work += PUSH_WORK_PER_CANDIDATE;
    enqueue_candidate(search, (push_candidate){.curve = *curve,
                                               .at = at,
                                               .pair = (uint32_t)search->pairs->all.count - 1,
                                               .curve_code = 2 * search->curves_begun + to_end});
}

// Starts up to two candidates at the curve's nearest point to the origin, one heading each way.
static void start_curve_candidates(void *context, const ab_curve *curve) {
    push_out_search *search = context;
    double nearest = ab_curve_parameter(curve, vec(0, 0));
    // An arc on the far side of its circle may be nearest to the origin at either end, so a
    // candidate starts from each end.
    bool from_both = curve->radius > 0 && !isfinite(nearest);
    if (nearest > 0 || from_both) {
        start_candidate(search, curve, from_both ? curve->end : lesser(nearest, curve->end), false);
    }
    if (nearest < curve->end || from_both) {
        start_candidate(search, curve, from_both ? 0 : greater(nearest, 0), true);
    }
    search->curves_begun++;
}

// Adds a pair to the set. If the pair is new, starts candidates on every curve of its boundary.
static void add_blocking_pair(push_out_search *search, ab_piece_pair *pair) {
    size_t known = search->pairs->all.count;
    pair->a.at = search->a->pose.at;
    if (!ab_piece_pairs_add(search->pairs, pair)) {
        search->status = ABUT_OUT_OF_MEMORY;
    } else if (search->pairs->all.count > known) {
        ab_convex b = piece_pair_b(pair);
        search->rounding = greater(search->rounding, pair_rounding(&pair->a, &b));
        search->curves_begun = 0;
        ab_visit_boundary_curves(&pair->a, &b, start_curve_candidates, search);
    }
}

static bool is_push_over_budget(const push_out_search *search) {
    return search->work >=
           (search->reached > search->shallow.depth ? search->shallow.work : search->most_work);
}

// The search for a pair that blocks one push.
typedef struct push_blocker_search {
    bool found;
    double depth; // The depth of `pair`, or before one is found, the depth that it must exceed.
    ab_piece_pair pair;
    push_out_search *search;
    uint32_t visits_left; // How many more pairs to test. Counts down only once one is found.
} push_blocker_search;

// The penetration depth of `a` in `b`, or minus infinity if their bounds show that the depth is
// below `least`.
static double depth_if_above(const ab_convex *a, const ab_convex *b, double least) {
    abut_vec apart =
        axis_gaps_of_boundary(boundary_bounds(a->core, b->core, vec_sub(b->at, a->at)));
    if (a->radius + b->radius - greater(apart.x, apart.y) < least) {
        return -INFINITY;
    }
    ab_signed_distance measured;
    ab_measure_signed_distance(a, b, &measured);
    return penetration_depth(&measured, a, b);
}

static bool record_deeper_blocker(void *context, const ab_solid *a, const ab_solid *b) {
    push_blocker_search *best = context;
    if (solid_is_one_way(b)) {
        return true;
    }
    best->search->work += PUSH_WORK_PER_PAIR + a->convex.count + b->convex.count;
    double depth = depth_if_above(&a->convex, &b->convex, best->depth);
    if (depth > best->depth ||
        (best->found && depth == best->depth && source_before(&b->source, &best->pair.source_b))) {
        best->found = true;
        best->depth = depth;
        ab_set_piece_pair(&best->pair, a, b);
    }
    best->visits_left -= best->found;
    return !is_push_over_budget(best->search) && best->visits_left > 0;
}

// Finds a pair that overlaps by more than `least` after `push`. The most recent blocking pairs are
// tried before the solids are searched, because a large shape may lie over thousands of solids.
static bool find_blocker(push_out_search *search, abut_vec push, double least,
                         push_blocker_search *best) {
    abut_vec at = vec_add(search->a->pose.at, push);
    size_t count = search->pairs->all.count;
    best->found = false;
    best->depth = least;
    best->search = search;
    best->visits_left = search->shallow.depth < INFINITY ? BLOCKERS_TO_COMPARE : UINT32_MAX;
    for (size_t i = count > RECENT_PUSH_PAIRS ? count - RECENT_PUSH_PAIRS : 0; i < count; i++) {
        const ab_stored_pair *known = stored_pair_at(search->pairs, i);
        ab_convex a = stored_pair_a(search, known), b = stored_pair_b(search->pairs, known);
        a.at = at;
        search->work += a.count + b.count;
        double depth = depth_if_above(&a, &b, best->depth);
        if (depth > best->depth) {
            best->found = true;
            best->depth = depth;
            ab_set_piece_pair(&best->pair, &(ab_solid){.convex = a, .source.piece = known->piece_a},
                              &(ab_solid){.convex = b, .source = known->source_b});
        }
    }
    if (!best->found) {
        ab_posed there = posed_at(search->a, at);
        ab_search_pairs(&there, search->b, &(ab_reach){0}, record_deeper_blocker, best);
    }
    return best->found;
}

// The search for the place where a blocked candidate's curve leaves the blocking boundary.
typedef struct blocker_exit_search {
    const push_candidate *from;
    double rounding;
    double exit; // The position on the candidate's curve, negated if it travels backwards.
} blocker_exit_search;

// Records the nearest place ahead of the candidate where its curve crosses `other`. The test for
// being on `other` is generous, because a false crossing only costs one more round of the search.
static void find_exit_through_curve(void *context, const ab_curve *other) {
    blocker_exit_search *search = context;
    const push_candidate *from = search->from;
    double sign = from->goal > from->at ? 1 : -1;
    double slack = AB_SETTLE_FRACTION * other->end + 16 * search->rounding / curve_speed(other);
    abut_vec points[2];
    for (int i = ab_curve_crossings(&from->curve, other, points); i-- > 0;) {
        double on_wall = ab_curve_parameter(other, points[i]);
        double exit = sign * ab_curve_parameter(&from->curve, points[i]);
        if (on_wall >= -slack && on_wall <= other->end + slack && exit > sign * from->at) {
            search->exit = lesser(search->exit, exit);
        }
    }
}

// Adds the pair that blocks a candidate, and queues the candidate again where its curve leaves that
// pair's boundary. The candidate is dropped if its curve ends first.
static AB_NOINLINE void advance_past_blocker(push_out_search *search, push_candidate next,
                                             ab_piece_pair *pair) {
    add_blocking_pair(search, pair);
    blocker_exit_search exits = {.from = &next, .rounding = search->rounding, .exit = INFINITY};
    ab_convex b = piece_pair_b(pair);
    ab_visit_boundary_curves(&pair->a, &b, find_exit_through_curve, &exits);
    double sign = next.goal > next.at ? 1 : -1;
    double slack = search->rounding / curve_speed(&next.curve);
    if (next.at != next.goal && exits.exit <= sign * next.goal + slack) {
        next.at = sign * lesser(exits.exit, sign * next.goal);
        enqueue_candidate(search, next);
    }
}

// Handles a candidate that no pair blocks but that cannot be settled. Its push lies where two
// boundaries run along each other, so the shape is on an internal edge. The candidate advances by a
// distance that doubles each time, and the pair across the edge is found by testing a push just
// outside the curve.
static AB_NOINLINE void advance_along_internal_edge(push_out_search *search, push_candidate next) {
    double sign = next.goal > next.at ? 1 : -1;
    next.seam_advance = greater(2 * next.seam_advance, SEAM_STEP_IN_ROUNDINGS * search->rounding /
                                                           curve_speed(&next.curve));
    if (!(next.seam_advance < fabs(next.goal - next.at))) {
        return;
    }
    next.at += sign * next.seam_advance;
    abut_vec probe =
        vec_along(curve_point(&next.curve, next.at), curve_normal(&next.curve, next.at),
                  SEAM_PROBE_IN_ROUNDINGS * search->rounding);
    push_blocker_search across;
    if (!find_blocker(search, probe, 0, &across)) {
        enqueue_candidate(search, next);
    } else if (next.curve.radius == 0 && across.pair.a.radius + across.pair.b.radius == 0) {
        next.seam_advance = 0;
        advance_past_blocker(search, next, &across.pair);
    } else {
        // Curved boundaries separate tangentially, so there is no crossing to advance to.
        add_blocking_pair(search, &across.pair);
        enqueue_candidate(search, next);
    }
}

static bool is_push_allowed(const push_out_search *search, abut_vec push, ab_curve_progress *walk) {
    return !search->allows || search->allows(search->a, search->b, push, walk);
}

// The contact for a push after which piece `piece_a` touches `b`. Each contact point is halfway
// between a's surface before the push and after it.
static AB_NOINLINE abut_contact contact_after_push(const ab_posed *whole, uint32_t piece_a,
                                                   const ab_convex *b, uint32_t part_b,
                                                   abut_vec push) {
    ab_convex a = ab_shape_piece(whole->shape, &whole->pose, piece_a);
    a.at = vec_add(whole->pose.at, push);
    ab_signed_distance measured;
    ab_measure_signed_distance(&a, b, &measured);
    push = vec_add(push, vec(0, 0)); // Turns -0 into +0.
    abut_contact contact = {.hit = true,
                            .point_count = measured.flat ? 2 : 1,
                            .normal = is_standstill(push) ? measured.normal : vec_unit(push),
                            .depth = vec_length(push),
                            .push = push,
                            .part_a = shape_piece_part(whole->shape, piece_a),
                            .part_b = part_b};
    for (int i = 0; i < contact.point_count; i++) {
        abut_vec surface = vec_along(measured.on_a[i], measured.normal, -a.radius);
        contact.points[i] = vec_add(whole->pose.at, vec_along(surface, push, 0.5));
    }
    return contact;
}

// The best push found that frees the shape.
typedef struct free_push {
    double distance_squared; // Infinite until a push is found.
    abut_vec push;
    uint32_t pair;
} free_push;

// Settling doubles its nudges, and a narrow wedge magnifies them, so the `settled` push may be much
// farther from the wedge's `tip` than it needs to be. Returns the first free push on the line from
// `tip` to `settled`, tried at short intervals.
static abut_vec first_free_push_in_wedge(const push_out_search *search, abut_vec tip,
                                         abut_vec settled) {
    abut_vec path = vec_sub(settled, tip);
    double least_advance = search->rounding / 4 / vec_length(path), fraction = least_advance;
    while (fraction < 1) {
        abut_vec push = vec_along(tip, path, fraction);
        ab_posed there = posed_at(search->a, vec_add(search->a->pose.at, push));
        abut_verdict verdict = ab_solids_overlap(&there, search->b);
        if (verdict.status == ABUT_OK && !verdict.hit) {
            return push;
        }
        fraction += greater(least_advance, fraction / WEDGE_TRIES_PER_LENGTH);
    }
    return settled;
}

// Far from the origin, doubles are so widely spaced that the first position that fits in a narrow
// wedge can be many rounding errors from its tip. Records that position in `*best`. The search goes
// on, because a nearer candidate may still be free.
static AB_NOINLINE void try_push_in_wedge(const push_out_search *search, abut_vec tip,
                                          uint32_t pair, free_push *best) {
    abut_vec push = tip;
    if (!ab_settle_push(search->a, search->b, WEDGE_IN_ROUNDINGS * search->rounding, &push)) {
        return;
    }
    push = first_free_push_in_wedge(search, tip, push);
    if (vec_dot(push, push) < best->distance_squared && is_push_allowed(search, push, NULL)) {
        *best = (free_push){vec_dot(push, push), push, pair};
    }
}

static AB_NOINLINE void add_deepest_pair(push_out_search *search, ab_source *source) {
    push_blocker_search first;
    if (find_blocker(search, vec(0, 0), -INFINITY, &first)) {
        *source = first.pair.source_b;
        add_blocking_pair(search, &first.pair);
    }
}

// If a pair blocks the candidate's push, advances the candidate past that pair and returns true.
static AB_NOINLINE bool advance_if_blocked(push_out_search *search, const push_candidate *next,
                                           abut_vec push) {
    push_blocker_search best;
    if (!find_blocker(search, push, search->rounding, &best)) {
        return false;
    }
    advance_past_blocker(search, *next, &best.pair);
    return true;
}

static AB_NOINLINE abut_contact contact_of_free_push(const push_out_search *search,
                                                     const free_push *found, ab_source *source) {
    const ab_stored_pair *pair = stored_pair_at(search->pairs, found->pair);
    ab_convex b = stored_pair_b(search->pairs, pair);
    *source = pair->source_b;
    return contact_after_push(search->a, pair->piece_a, &b, source->part, found->push);
}

static abut_contact search_candidates(push_out_search *search, ab_source *source) {
    free_push found = {.distance_squared = INFINITY};
    while (search->status == ABUT_OK && search->candidates.count > 0 &&
           !is_push_over_budget(search)) {
        push_candidate next = dequeue_candidate(search);
        search->reached = sqrt(next.distance_squared);
        if (next.distance_squared >= found.distance_squared || is_push_over_budget(search)) {
            break;
        }
        abut_vec push = curve_point(&next.curve, next.at);
        double size = greater(shape_size(search->a->shape), search->reached);
        double leeway = AB_SETTLE_FRACTION * size + 4 * search->rounding;
        uint64_t work_before = search->work;
        if (advance_if_blocked(search, &next, push)) {
            continue;
        }
        if (is_push_over_budget(search)) {
            break;
        }
        // No pair blocks this push, but rounding may still leave the shape slightly inside a solid.
        if (ab_settle_push(search->a, search->b, leeway, &push)) {
            ab_curve_progress walk = {&next.curve, next.at, next.goal};
            if (is_push_allowed(search, push, &walk)) {
                found = (free_push){next.distance_squared, push, next.pair};
                break;
            }
            if (walk.at != next.at) {
                next.at = walk.at;
                enqueue_candidate(search, next);
            }
        } else {
            search->work += SEARCHES_TO_SETTLE * (search->work - work_before);
            if (leeway < WEDGE_IN_ROUNDINGS * search->rounding) {
                try_push_in_wedge(search, push, next.pair, &found);
            }
            advance_along_internal_edge(search, next);
        }
    }
    if (search->status != ABUT_OK) {
        return (abut_contact){.status = search->status};
    }
    if (found.distance_squared == INFINITY) {
        return (abut_contact){.hit = true, .buried = true};
    }
    return contact_of_free_push(search, &found, source);
}

// Returns `b` as a posed shape if a deep push out of it may be sampled, and otherwise null.
static const ab_posed *sampled_partner(const ab_posed *a, const ab_solids *b, double max_depth) {
    return max_depth == INFINITY ? large_concave_partner(a, b) : NULL;
}

// If `is_thorough`, the search may take more work, and running out of work is a failure.
static abut_contact search_for_push(const ab_posed *a, const ab_solids *b, double max_depth,
                                    ab_push_filter allows, ab_piece_pairs *pairs, ab_source *source,
                                    bool is_thorough) {
    abut_verdict verdict = ab_solids_overlap(a, b);
    if (!verdict.hit) {
        return (abut_contact){.status = verdict.status};
    }
    const ab_posed *partner = allows ? NULL : sampled_partner(a, b, max_depth);
    queued_candidate buffer[STACK_PUSH_CANDIDATES];
    push_out_search search;
    search.a = a;
    search.b = b;
    search.max_depth = max_depth;
    search.allows = allows;
    search.rounding = posed_rounding(a, 0);
    search.status = ABUT_OK;
    search.work = 0;
    search.most_work = is_thorough ? MOST_FREE_PLACE_WORK : MOST_PUSH_WORK;
    search.shallow =
        partner ? ab_find_shallow_limit(a, partner) : (ab_shallow_limit){INFINITY, MOST_PUSH_WORK};
    search.reached = 0;
    search.candidates = AB_ARRAY_IN(buffer);
    search.pairs = pairs;
    ab_piece_pairs_begin(pairs, b->allocator ? b->allocator : a->solids.allocator);
    add_deepest_pair(&search, source);
    abut_contact contact = search_candidates(&search, source);
    ab_array_free(pairs->allocator, &search.candidates, sizeof *buffer);
    ab_piece_pairs_end(pairs);
    if (is_thorough && contact.buried && is_push_over_budget(&search)) {
        contact.status = ABUT_OVER_LIMIT;
    }
    return contact;
}

abut_contact ab_solids_push_out_if(const ab_posed *a, const ab_solids *b, double max_depth,
                                   ab_push_filter allows, ab_piece_pairs *pairs,
                                   ab_source *source) {
    return search_for_push(a, b, max_depth, allows, pairs, source, false);
}

abut_contact ab_solids_nearest_free(const ab_posed *a, const ab_solids *b, double range) {
    ab_piece_pairs pairs;
    ab_source source;
    return search_for_push(a, b, range, NULL, &pairs, &source, true);
}

// Not inlined, so that the large `pairs` is off the stack again before any sampling starts.
static AB_NOINLINE abut_contact find_shortest_push(const ab_posed *a, const ab_solids *b,
                                                   double max_depth, ab_source *source) {
    ab_piece_pairs pairs;
    return ab_solids_push_out_if(a, b, max_depth, NULL, &pairs, source);
}

static AB_NOINLINE abut_contact sampled_push_contact(const ab_posed *a, const ab_posed *b,
                                                     ab_source *source) {
    ab_deep_push deep = ab_find_deep_push(a, b);
    if (deep.status != ABUT_OK || deep.buried) {
        return (abut_contact){.status = deep.status, .hit = deep.buried, .buried = deep.buried};
    }
    ab_solid touched;
    set_solid_to_piece(&touched, b, deep.piece_b);
    *source = touched.source;
    return contact_after_push(a, deep.piece_a, &touched.convex, source->part, deep.push);
}

abut_contact ab_solids_push_out(const ab_posed *a, const ab_solids *b, double max_depth,
                                ab_source *source) {
    abut_contact contact = find_shortest_push(a, b, max_depth, source);
    const ab_posed *partner = contact.buried ? sampled_partner(a, b, max_depth) : NULL;
    return partner ? sampled_push_contact(a, partner, source) : contact;
}
