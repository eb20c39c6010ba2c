// Descends the indexes of two shapes together. A node's bounds turn with its shape, so two nodes
// are oriented boxes, and a separating-axis test on their four axes rules out all of their pairs.
#include "narrow/index_pairs.h"

#include "shape/index.h"

// Each level of either index leaves at most one pair of nodes waiting.
enum { MOST_WAITING = 48, AXES = 4 };

typedef struct node_pair {
    ab_index_node a, b;
    double rank; // When a sweep brings them together, or else how far apart they are at least.
} node_pair;

// Everything is in b's own frame.
typedef struct pair_search {
    const ab_shape_data *a, *b;
    const ab_reach *reach;
    ab_frame frame; // Of a.
    abut_vec at, delta;
    double slack;
    bool sweeps;
    double pace[AXES]; // Of the sweep, along each axis.
} pair_search;

// Two boxes as seen along b's axes, then a's.
typedef struct shadows {
    double between[AXES]; // From b's centre to a's.
    double width[AXES];   // They overlap where `between` is less than this either way.
} shadows;

static abut_vec half_sides(abut_bounds box) { return vec_scale(vec_sub(box.max, box.min), 0.5); }

// How far a box reaches from its centre along an axis.
static double half_shadow(abut_vec half, abut_vec axis) {
    return half.x * fabs(axis.x) + half.y * fabs(axis.y);
}

static double distance_of(const shadows *cast, int axis, double slack) {
    abut_vec apart = vec(fabs(cast->between[axis]) - cast->width[axis] - slack,
                         fabs(cast->between[axis + 1]) - cast->width[axis + 1] - slack);
    return apart.x > 0 && apart.y > 0 ? vec_length(apart) : greater(apart.x, apart.y);
}

static double time_of_meeting(const pair_search *search, const shadows *cast) {
    double first = 0, last = search->reach->limit;
    for (int i = 0; i < AXES; i++) {
        double width = cast->width[i] + search->slack + search->reach->margin * (1 + AB_TURN_SLACK);
        clip_times(-width - cast->between[i], width - cast->between[i], search->pace[i], &first,
                   &last);
    }
    return first <= last ? first : INFINITY;
}

AB_INLINE double rank_of(const pair_search *search, uint32_t node_a, uint32_t node_b) {
    const ab_frame *frame = &search->frame;
    abut_bounds a = search->a->tree[node_a], b = search->b->tree[node_b];
    abut_vec half_a = half_sides(a), half_b = half_sides(b);
    abut_vec between =
        vec_add(vec_sub(frame_apply(frame, bounds_center(a)), bounds_center(b)), search->at);
    shadows cast = {{between.x, between.y, vec_dot(between, frame->x), vec_dot(between, frame->y)},
                    {half_b.x + half_shadow(half_a, vec(frame->x.x, frame->y.x)),
                     half_b.y + half_shadow(half_a, vec(frame->x.y, frame->y.y)),
                     half_a.x + half_shadow(half_b, frame->x),
                     half_a.y + half_shadow(half_b, frame->y)}};
    if (search->sweeps) {
        return time_of_meeting(search, &cast);
    }
    return greater(distance_of(&cast, 0, search->slack), distance_of(&cast, 2, search->slack));
}

static bool is_in_reach(const pair_search *search, double rank) {
    const ab_reach *reach = search->reach;
    return rank <= (search->sweeps ? reach->limit : reach->margin * (1 + 4 * AB_TURN_SLACK));
}

static double girth(abut_bounds box) { return (box.max.x - box.min.x) + (box.max.y - box.min.y); }

// Splits the larger node. `pair` becomes the more promising half, and the other is returned.
AB_INLINE node_pair split(const pair_search *search, node_pair *pair) {
    node_pair left = *pair, right = *pair;
    if (pair->b.count == 1 || (pair->a.count > 1 && girth(search->a->tree[pair->a.node]) >
                                                        girth(search->b->tree[pair->b.node]))) {
        left.a = index_left(pair->a);
        right.a = index_right(pair->a);
    } else {
        left.b = index_left(pair->b);
        right.b = index_right(pair->b);
    }
    left.rank = rank_of(search, left.a.node, left.b.node);
    right.rank = rank_of(search, right.a.node, right.b.node);
    *pair = right.rank < left.rank ? right : left;
    return right.rank < left.rank ? left : right;
}

static pair_search begin_search(const ab_posed *a, const ab_posed *b, const ab_reach *reach) {
    ab_frame own = frame_of(&a->pose), back = frame_undoing(&b->pose);
    pair_search search = {.a = a->shape->shared.data,
                          .b = b->shape->shared.data,
                          .reach = reach,
                          .frame = {frame_apply(&back, own.x), frame_apply(&back, own.y)},
                          .at = frame_apply(&back, vec_sub(a->pose.at, b->pose.at)),
                          .delta = frame_apply(&back, reach->delta),
                          .sweeps = !vec_is_zero(reach->delta)};
    search.pace[0] = search.delta.x;
    search.pace[1] = search.delta.y;
    search.pace[2] = vec_dot(search.delta, search.frame.x);
    search.pace[3] = vec_dot(search.delta, search.frame.y);
    double magnitude = bounds_magnitude(a->shape->core) + bounds_magnitude(b->shape->core) +
                       vec_largest(a->pose.at) + vec_largest(b->pose.at) +
                       vec_largest(reach->delta);
    search.slack = 2 * rounding_error(0, magnitude);
    if (!pose_is_plain(&a->pose) || !pose_is_plain(&b->pose)) {
        // A turn that is a little off unit length stretches the axes, and not the radii.
        search.slack += 4 * AB_TURN_SLACK * (shape_size(a->shape) + shape_size(b->shape));
    }
    return search;
}

bool ab_search_index_pairs(const ab_posed *a, const ab_posed *b, const ab_reach *reach,
                           ab_pair_visitor visit, void *context) {
    pair_search search = begin_search(a, b, reach);
    node_pair waiting[MOST_WAITING];
    waiting[0] = (node_pair){index_root(search.a), index_root(search.b), rank_of(&search, 0, 0)};
    for (size_t count = 1; count > 0;) {
        node_pair pair = waiting[--count];
        while (is_in_reach(&search, pair.rank) && (pair.a.count > 1 || pair.b.count > 1)) {
            waiting[count] = split(&search, &pair);
            count += is_in_reach(&search, waiting[count].rank);
        }
        if (is_in_reach(&search, pair.rank)) {
            ab_solid piece_a, piece_b;
            set_solid_to_piece(&piece_a, a, search.a->leaves[pair.a.first]);
            set_solid_to_piece(&piece_b, b, search.b->leaves[pair.b.first]);
            if (!visit(context, &piece_a, &piece_b)) {
                return false;
            }
        }
    }
    return true;
}
