// The shortest move that frees a shape from a union of solids.
//
// Each pair of pieces rules out the moves inside its rim, so the answer lies on some rim and inside
// none. Walkers set out along each curve of a rim, from its point nearest the origin, and the
// nearest walker always goes next. If it stands inside another rim, that rim gets walkers of its
// own, and the walker skips to where it comes out. The first that stands free is the answer: every
// nearer point of a rim has been found covered. Solids that never cover a walker cost nothing.
//
// Two large concave shapes have too many rims for that. Once their push is known not to be shallow
// and has taken some work, deep_push.c finds a short one.
#include "base/heap.h"
#include "narrow/convex/rounded_boundary.h"
#include "narrow/convex/signed_distance.h"
#include "narrow/union/deep_push_out.h"
#include "narrow/union/piece_pair_set.h"
#include "narrow/union/piece_tree_pairs.h"

enum {
    STACK_WALKERS = 112,
    RECENT_PAIRS = 32,
    SEAM_PROBE_IN_ROUNDINGS = 8,
    SEAM_STEP_IN_ROUNDINGS = 64,
    WEDGE_IN_ROUNDINGS = 1024,
    WEDGE_STEPS_IN_A_LENGTH = 32
};

// Two shapes of n pieces can have n^2 rims, so the search gives up after some seconds of work. That
// is counted in vertices read. A walker counts for more, to bound the memory too, and a walker that
// cannot settle has gone over the pieces around it several more times.
enum { MOST_WORK = 1 << 28, PAIR_WORK = 8, WALKER_WORK = 128, SEARCHES_TO_SETTLE = 4 };

// Between two large shapes, thousands of pairs may cover a walker. It takes the deepest of the
// first few.
enum { COVERS_TO_COMPARE = 4 };

// A walker in the queue. Its curve and goal are worked out again for the few that get a turn.
typedef struct waiting_walker {
    double at;     // In the curve's measure.
    double square; // Of its distance from the origin.
    double step;   // The last that it took along a seam.
    uint32_t pair;
    uint32_t route; // Twice the index of the pair's curve, plus one if it goes to the curve's end.
} waiting_walker;

typedef struct walker {
    ab_curve curve;
    double at, goal, square, step;
    uint32_t pair, route;
} walker;

typedef struct push_search {
    const ab_posed *a;
    const ab_solids *b;
    double max_depth;
    ab_exit_test allows;
    double rounding; // Being less deep than this in a rim is being on it.
    abut_status status;
    uint32_t curves_begun; // Of the latest pair.
    uint64_t work;
    ab_shallow shallow; // Its depth is infinite, unless both shapes are large.
    double reached;     // No shorter push frees the shape.
    ab_array walkers;
    ab_piece_pairs *pairs;
} push_search;

// The heap puts the last on top, so the farther sorts first.
static bool goes_later(const void *left, const void *right) {
    const waiting_walker *a = left, *b = right;
    if (a->square != b->square) {
        return a->square > b->square;
    }
    return a->pair != b->pair ? a->pair > b->pair : a->route > b->route;
}

static ab_convex kept_pair_a(const push_search *search, const ab_kept_pair *pair) {
    return ab_shape_piece(search->a->shape, &search->a->pose, pair->piece_a);
}

static void enqueue(push_search *search, walker next) {
    abut_vec point = curve_point(&next.curve, next.at);
    next.square = vec_dot(point, point);
    if (next.square > search->max_depth * search->max_depth) {
        return;
    }
    waiting_walker *room = ab_array_push(search->pairs->allocator, &search->walkers, sizeof *room);
    if (!room) {
        search->status = ABUT_OUT_OF_MEMORY;
        return;
    }
    *room = (waiting_walker){next.at, next.square, next.step, next.pair, next.route};
    heap_rise(search->walkers.items, sizeof *room, search->walkers.count - 1, goes_later);
}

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

static AB_NOINLINE walker dequeue(push_search *search) {
    heap_pop(search->walkers.items, search->walkers.count, sizeof(waiting_walker), goes_later);
    const waiting_walker *first = (waiting_walker *)search->walkers.items + --search->walkers.count;
    walker next = {.at = first->at,
                   .square = first->square,
                   .step = first->step,
                   .pair = first->pair,
                   .route = first->route};
    const ab_kept_pair *pair = kept_pair_at(search->pairs, next.pair);
    ab_convex a = kept_pair_a(search, pair), b = kept_pair_b(search->pairs, pair);
    ab_each_curve(&a, &b, choose_curve, &(curve_choice){0, next.route / 2, &next.curve});
    next.goal = next.route % 2 ? next.curve.end : 0;
    return next;
}

static void start_walker(push_search *search, const ab_curve *curve, double at, bool to_end) {
    search->work += WALKER_WORK;
    enqueue(search, (walker){.curve = *curve,
                             .at = at,
                             .pair = (uint32_t)search->pairs->all.count - 1,
                             .route = 2 * search->curves_begun + to_end});
}

static void start_walkers(void *context, const ab_curve *curve) {
    push_search *search = context;
    double nearest = ab_curve_measure(curve, vec(0, 0));
    // The far side of a circle can be nearest at both of its ends.
    bool from_both = curve->radius > 0 && !isfinite(nearest);
    if (nearest > 0 || from_both) {
        start_walker(search, curve, from_both ? curve->end : lesser(nearest, curve->end), false);
    }
    if (nearest < curve->end || from_both) {
        start_walker(search, curve, from_both ? 0 : greater(nearest, 0), true);
    }
    search->curves_begun++;
}

static void take_in(push_search *search, ab_piece_pair *pair) {
    size_t known = search->pairs->all.count;
    pair->a.at = search->a->pose.at;
    if (!ab_piece_pairs_add(search->pairs, pair)) {
        search->status = ABUT_OUT_OF_MEMORY;
    } else if (search->pairs->all.count > known) {
        ab_convex b = piece_pair_b(pair);
        search->rounding = greater(search->rounding, pair_rounding(&pair->a, &b));
        search->curves_begun = 0;
        ab_each_curve(&pair->a, &b, start_walkers, search);
    }
}

static bool is_overworked(const push_search *search) {
    return search->work >=
           (search->reached > search->shallow.depth ? search->shallow.work : MOST_WORK);
}

typedef struct cover {
    bool found;
    double depth; // Only a deeper pair counts.
    ab_piece_pair pair;
    push_search *search;
    uint32_t visits_left; // Once one is found.
} cover;

// How deep a is in b, if that may be more than `least`.
static double depth_above(const ab_convex *a, const ab_convex *b, double least) {
    abut_vec apart = boxes_apart(rim_bounds(a->core, b->core, vec_sub(b->at, a->at)));
    if (a->radius + b->radius - greater(apart.x, apart.y) < least) {
        return -INFINITY;
    }
    ab_gap gap;
    ab_measure_gap(a, b, &gap);
    return gap_depth(&gap, a, b);
}

static bool keep_deeper(void *context, const ab_solid *a, const ab_solid *b) {
    cover *best = context;
    if (solid_is_one_way(b)) {
        return true;
    }
    best->search->work += PAIR_WORK + a->convex.count + b->convex.count;
    double depth = depth_above(&a->convex, &b->convex, best->depth);
    if (depth > best->depth ||
        (best->found && depth == best->depth && source_before(&b->source, &best->pair.source_b))) {
        best->found = true;
        best->depth = depth;
        ab_piece_pair_set(&best->pair, a, b);
    }
    best->visits_left -= best->found;
    return !is_overworked(best->search) && best->visits_left > 0;
}

// Finds a pair that a is more than `least` deep in after `push`. The latest pairs are
// tried before the solids, of which a large shape may be over thousands.
static bool find_cover(push_search *search, abut_vec push, double least, cover *best) {
    abut_vec at = vec_add(search->a->pose.at, push);
    size_t count = search->pairs->all.count;
    best->found = false;
    best->depth = least;
    best->search = search;
    best->visits_left = search->shallow.depth < INFINITY ? COVERS_TO_COMPARE : UINT32_MAX;
    for (size_t i = count > RECENT_PAIRS ? count - RECENT_PAIRS : 0; i < count; i++) {
        const ab_kept_pair *known = kept_pair_at(search->pairs, i);
        ab_convex a = kept_pair_a(search, known), b = kept_pair_b(search->pairs, known);
        a.at = at;
        search->work += a.count + b.count;
        double depth = depth_above(&a, &b, best->depth);
        if (depth > best->depth) {
            best->found = true;
            best->depth = depth;
            ab_piece_pair_set(&best->pair, &(ab_solid){.convex = a, .source.piece = known->piece_a},
                              &(ab_solid){.convex = b, .source = known->source_b});
        }
    }
    if (!best->found) {
        ab_posed there = posed_at(search->a, at);
        ab_search_pairs(&there, search->b, &(ab_reach){0}, keep_deeper, best);
    }
    return best->found;
}

typedef struct exit_search {
    const walker *from;
    double rounding;
    double exit; // In the measure of the walker's curve, times its direction.
} exit_search;

// A crossing that is not really the way out costs only one more step, so this errs towards more.
static void find_exit(void *context, const ab_curve *wall) {
    exit_search *search = context;
    const walker *from = search->from;
    double sign = from->goal > from->at ? 1 : -1;
    double slack = AB_SETTLE_SHARE * wall->end + 16 * search->rounding / curve_pace(wall);
    abut_vec points[2];
    for (int i = ab_curve_crossings(&from->curve, wall, points); i-- > 0;) {
        double on_wall = ab_curve_measure(wall, points[i]);
        double exit = sign * ab_curve_measure(&from->curve, points[i]);
        if (on_wall >= -slack && on_wall <= wall->end + slack && exit > sign * from->at) {
            search->exit = lesser(search->exit, exit);
        }
    }
}

static AB_NOINLINE void skip_cover(push_search *search, walker next, ab_piece_pair *pair) {
    take_in(search, pair);
    exit_search exits = {.from = &next, .rounding = search->rounding, .exit = INFINITY};
    ab_convex b = piece_pair_b(pair);
    ab_each_curve(&pair->a, &b, find_exit, &exits);
    double sign = next.goal > next.at ? 1 : -1;
    double slack = search->rounding / curve_pace(&next.curve);
    if (next.at != next.goal && exits.exit <= sign * next.goal + slack) {
        next.at = sign * lesser(exits.exit, sign * next.goal);
        enqueue(search, next);
    }
}

// The walker is inside no rim, yet not free: it is on a seam between two. The one across the seam
// is found by looking a little ahead and a little outwards.
static AB_NOINLINE void follow_seam(push_search *search, walker next) {
    double sign = next.goal > next.at ? 1 : -1;
    next.step =
        greater(2 * next.step, SEAM_STEP_IN_ROUNDINGS * search->rounding / curve_pace(&next.curve));
    if (!(next.step < fabs(next.goal - next.at))) {
        return;
    }
    next.at += sign * next.step;
    abut_vec probe =
        vec_along(curve_point(&next.curve, next.at), curve_normal(&next.curve, next.at),
                  SEAM_PROBE_IN_ROUNDINGS * search->rounding);
    cover across;
    if (!find_cover(search, probe, 0, &across)) {
        enqueue(search, next);
    } else if (next.curve.radius == 0 && across.pair.a.radius + across.pair.b.radius == 0) {
        next.step = 0;
        skip_cover(search, next, &across.pair);
    } else {
        // Round rims part at a cusp, where they have no crossing to skip to.
        take_in(search, &across.pair);
        enqueue(search, next);
    }
}

static bool is_allowed(const push_search *search, abut_vec push, ab_walk *walk) {
    return !search->allows || search->allows(search->a, search->b, push, walk);
}

static AB_NOINLINE abut_contact contact_at(const ab_posed *whole, uint32_t piece_a,
                                           const ab_convex *b, uint32_t part_b, abut_vec push) {
    ab_convex a = ab_shape_piece(whole->shape, &whole->pose, piece_a);
    a.at = vec_add(whole->pose.at, push);
    ab_gap gap;
    ab_measure_gap(&a, b, &gap);
    push = vec_add(push, vec(0, 0));
    abut_contact contact = {.hit = true,
                            .point_count = gap.flat ? 2 : 1,
                            .normal = is_standstill(push) ? gap.normal : vec_unit(push),
                            .depth = vec_length(push),
                            .push = push,
                            .part_a = shape_piece_part(whole->shape, piece_a),
                            .part_b = part_b};
    for (int i = 0; i < contact.point_count; i++) {
        abut_vec surface = vec_along(gap.on_a[i], gap.normal, -a.radius);
        contact.points[i] = vec_add(whole->pose.at, vec_along(surface, push, 0.5));
    }
    return contact;
}

typedef struct way_out {
    double square; // Infinite until there is one.
    abut_vec push;
    uint32_t pair;
} way_out;

// Settling takes ever longer steps, which a wedge magnifies. So this goes from the tip towards
// where it ended in short ones, and gives the first push that is free.
static abut_vec first_fit(const push_search *search, abut_vec tip, abut_vec settled) {
    abut_vec way = vec_sub(settled, tip);
    double least_step = search->rounding / 4 / vec_length(way), share = least_step;
    while (share < 1) {
        abut_vec push = vec_along(tip, way, share);
        ab_posed there = posed_at(search->a, vec_add(search->a->pose.at, push));
        abut_verdict verdict = ab_solids_overlap(&there, search->b);
        if (verdict.status == ABUT_OK && !verdict.hit) {
            return push;
        }
        share += greater(least_step, share / WEDGE_STEPS_IN_A_LENGTH);
    }
    return settled;
}

// Far from the origin, the first position that fits in a narrow wedge can be many roundings from
// its tip. It is the answer only if no nearer walker stands free.
static AB_NOINLINE void try_wedge(const push_search *search, abut_vec tip, uint32_t pair,
                                  way_out *best) {
    abut_vec push = tip;
    if (!ab_settle(search->a, search->b, WEDGE_IN_ROUNDINGS * search->rounding, &push)) {
        return;
    }
    push = first_fit(search, tip, push);
    if (vec_dot(push, push) < best->square && is_allowed(search, push, NULL)) {
        *best = (way_out){vec_dot(push, push), push, pair};
    }
}

static AB_NOINLINE void take_in_deepest(push_search *search, ab_source *source) {
    cover first;
    if (find_cover(search, vec(0, 0), -INFINITY, &first)) {
        *source = first.pair.source_b;
        take_in(search, &first.pair);
    }
}

// Takes a walker past the pair that covers it, if there is one.
static AB_NOINLINE bool skip_any_cover(push_search *search, const walker *next, abut_vec push) {
    cover best;
    if (!find_cover(search, push, search->rounding, &best)) {
        return false;
    }
    skip_cover(search, *next, &best.pair);
    return true;
}

static AB_NOINLINE abut_contact contact_of_way(const push_search *search, const way_out *way,
                                               ab_source *source) {
    const ab_kept_pair *pair = kept_pair_at(search->pairs, way->pair);
    ab_convex b = kept_pair_b(search->pairs, pair);
    *source = pair->source_b;
    return contact_at(search->a, pair->piece_a, &b, source->part, way->push);
}

static abut_contact walk_out(push_search *search, ab_source *source) {
    way_out way = {.square = INFINITY};
    while (search->status == ABUT_OK && search->walkers.count > 0 && !is_overworked(search)) {
        walker next = dequeue(search);
        search->reached = sqrt(next.square);
        if (next.square >= way.square || is_overworked(search)) {
            break;
        }
        abut_vec push = curve_point(&next.curve, next.at);
        double size = greater(shape_size(search->a->shape), search->reached);
        double leeway = AB_SETTLE_SHARE * size + 4 * search->rounding;
        uint64_t work_before = search->work;
        if (skip_any_cover(search, &next, push)) {
            continue;
        }
        if (is_overworked(search)) {
            break;
        }
        if (ab_settle(search->a, search->b, leeway, &push)) {
            ab_walk walk = {&next.curve, next.at, next.goal};
            if (is_allowed(search, push, &walk)) {
                way = (way_out){next.square, push, next.pair};
                break;
            }
            if (walk.at != next.at) {
                next.at = walk.at;
                enqueue(search, next);
            }
        } else {
            search->work += SEARCHES_TO_SETTLE * (search->work - work_before);
            if (leeway < WEDGE_IN_ROUNDINGS * search->rounding) {
                try_wedge(search, push, next.pair, &way);
            }
            follow_seam(search, next);
        }
    }
    if (search->status != ABUT_OK) {
        return (abut_contact){.status = search->status};
    }
    if (way.square == INFINITY) {
        return (abut_contact){.hit = true, .buried = true};
    }
    return contact_of_way(search, &way, source);
}

// `b` as a shape, if a deep push out of it may be sampled. Else null.
static const ab_posed *sampled_partner(const ab_posed *a, const ab_solids *b, double max_depth) {
    return max_depth == INFINITY ? large_partner(a, b) : NULL;
}

abut_contact ab_solids_push_out_if(const ab_posed *a, const ab_solids *b, double max_depth,
                                   ab_exit_test allows, ab_piece_pairs *pairs, ab_source *source) {
    abut_verdict verdict = ab_solids_overlap(a, b);
    if (!verdict.hit) {
        return (abut_contact){.status = verdict.status};
    }
    const ab_posed *partner = allows ? NULL : sampled_partner(a, b, max_depth);
    waiting_walker buffer[STACK_WALKERS];
    push_search search;
    search.a = a;
    search.b = b;
    search.max_depth = max_depth;
    search.allows = allows;
    search.rounding = posed_rounding(a, 0);
    search.status = ABUT_OK;
    search.work = 0;
    search.shallow = partner ? ab_shallow_limit(a, partner) : (ab_shallow){INFINITY, MOST_WORK};
    search.reached = 0;
    search.walkers = AB_ARRAY_IN(buffer);
    search.pairs = pairs;
    ab_piece_pairs_begin(pairs, b->allocator ? b->allocator : a->solids.allocator);
    take_in_deepest(&search, source);
    abut_contact contact = walk_out(&search, source);
    ab_array_free(pairs->allocator, &search.walkers, sizeof *buffer);
    ab_piece_pairs_end(pairs);
    return contact;
}

// Not inline, so that its room for pairs is off the stack again before any sampling.
static AB_NOINLINE abut_contact shortest_push(const ab_posed *a, const ab_solids *b,
                                              double max_depth, ab_source *source) {
    ab_piece_pairs pairs;
    return ab_solids_push_out_if(a, b, max_depth, NULL, &pairs, source);
}

static AB_NOINLINE abut_contact deep_contact(const ab_posed *a, const ab_posed *b,
                                             ab_source *source) {
    ab_deep_push deep = ab_find_deep_push(a, b);
    if (deep.status != ABUT_OK || deep.buried) {
        return (abut_contact){.status = deep.status, .hit = deep.buried, .buried = deep.buried};
    }
    ab_solid touched;
    set_solid_to_piece(&touched, b, deep.piece_b);
    *source = touched.source;
    return contact_at(a, deep.piece_a, &touched.convex, source->part, deep.push);
}

abut_contact ab_solids_push_out(const ab_posed *a, const ab_solids *b, double max_depth,
                                ab_source *source) {
    abut_contact contact = shortest_push(a, b, max_depth, source);
    const ab_posed *partner = contact.buried ? sampled_partner(a, b, max_depth) : NULL;
    return partner ? deep_contact(a, partner, source) : contact;
}
