// Descends the indexes of two shapes together. A node's bounds turn with its shape, so two nodes
// are oriented boxes, and a separating-axis test on their four axes rules out all of their pairs.
#include "narrow/union/piece_tree_pairs.h"

#include "narrow/union/piece_cull.h"
#include "shape/piece_tree.h"

// Each level of either index leaves at most one pair of nodes waiting.
enum { MOST_WAITING = 48, AXES = 4 };

typedef struct node_pair {
    ab_index_node a, b;
    double rank; // When a sweep brings them together, or else how far apart they are at least.
} node_pair;

// One shape as the other sees it, in that other's own frame.
typedef struct view {
    const ab_shape_data *data;
    ab_frame frame;
    abut_vec at, delta;
} view;

typedef struct pair_search {
    view a, b;
    const ab_reach *reach;
    double slack; // Against rounding.
    bool sweeps;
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

// The most that the boxes are apart along any axis. Below zero if they overlap.
AB_INLINE double widest_gap(const shadows *cast) {
    double gap = -INFINITY;
    for (int i = 0; i < AXES; i++) {
        gap = greater(gap, fabs(cast->between[i]) - cast->width[i]);
    }
    return gap;
}

// Boxes that face each other corner to corner are farther apart than their axes show. This is their
// gap along the line from b to the corner of a that faces it.
static double corner_gap(const ab_frame *frame, abut_vec between, abut_vec half_a,
                         abut_vec half_b) {
    abut_vec line = between;
    for (int round = 0; round < 2; round++) {
        abut_vec facing = vec(vec_dot(line, frame->x) > 0 ? -half_a.x : half_a.x,
                              vec_dot(line, frame->y) > 0 ? -half_a.y : half_a.y);
        abut_vec corner = vec_add(between, frame_apply(frame, facing));
        line = vec_sub(corner, vec(clamp(corner.x, -half_b.x, half_b.x),
                                   clamp(corner.y, -half_b.y, half_b.y)));
    }
    if (vec_largest(line) < AB_TINY_COORDINATE) {
        return -INFINITY;
    }
    abut_vec line_in_a = vec(vec_dot(line, frame->x), vec_dot(line, frame->y));
    return (vec_dot(line, between) - half_shadow(half_a, line_in_a) - half_shadow(half_b, line)) /
           vec_length(line);
}

// A turn that is a little off unit length stretches distances too.
static double margin_of(const pair_search *search) {
    return search->reach->margin * (1 + 4 * AB_TURN_SLACK) + search->slack;
}

static double time_of_meeting(const pair_search *search, const shadows *cast) {
    const double pace[AXES] = {search->a.delta.x, search->a.delta.y,
                               vec_dot(search->a.delta, search->a.frame.x),
                               vec_dot(search->a.delta, search->a.frame.y)};
    double first = 0, last = search->reach->limit, margin = margin_of(search);
    for (int i = 0; i < AXES; i++) {
        double width = cast->width[i] + margin;
        clip_times(-width - cast->between[i], width - cast->between[i], pace[i], &first, &last);
    }
    return first <= last ? first : INFINITY;
}

AB_INLINE double rank_of(const pair_search *search, uint32_t node_a, uint32_t node_b) {
    const ab_frame *frame = &search->a.frame;
    abut_bounds a = search->a.data->tree[node_a], b = search->b.data->tree[node_b];
    abut_vec half_a = half_sides(a), half_b = half_sides(b);
    abut_vec between =
        vec_add(vec_sub(frame_apply(frame, bounds_center(a)), bounds_center(b)), search->a.at);
    shadows cast = {{between.x, between.y, vec_dot(between, frame->x), vec_dot(between, frame->y)},
                    {half_b.x + half_shadow(half_a, vec(frame->x.x, frame->y.x)),
                     half_b.y + half_shadow(half_a, vec(frame->x.y, frame->y.y)),
                     half_a.x + half_shadow(half_b, frame->x),
                     half_a.y + half_shadow(half_b, frame->y)}};
    if (search->sweeps) {
        return time_of_meeting(search, &cast);
    }
    double gap = widest_gap(&cast);
    return gap > 0 && search->reach->margin > 0
               ? greater(gap, corner_gap(frame, between, half_a, half_b))
               : gap;
}

AB_INLINE bool is_in_reach(const pair_search *search, double rank) {
    return rank <= (search->sweeps ? search->reach->limit : margin_of(search));
}

// Whether a node is one slanted piece, and an edge of it has the other shape's node out of reach.
static bool edge_parts(const pair_search *search, const view *own, ab_index_node leaf,
                       const view *other, ab_index_node node) {
    uint32_t index = own->data->leaves[leaf.first];
    if (own->data->pieces[index].box) {
        return false;
    }
    abut_vec points[ABUT_INLINE_VERTICES];
    const abut_vec *unturned = points;
    uint32_t count = 4;
    double margin = margin_of(search);
    const ab_piece *piece = &other->data->pieces[other->data->leaves[node.first]];
    if (node.count == 1 && piece->count <= ABUT_INLINE_VERTICES) {
        unturned = other->data->vertices + piece->first;
        count = piece->count;
        margin += piece->radius;
    } else {
        set_corners(points, other->data->tree[node.node]);
    }
    for (uint32_t i = 0; i < count; i++) {
        points[i] = vec_add(frame_apply(&other->frame, unturned[i]), other->at);
    }
    return is_behind_an_edge(own->data, index, points, count,
                             vec_scale(other->delta, search->reach->limit), margin);
}

AB_INLINE bool may_meet(const pair_search *search, const node_pair *pair) {
    return is_in_reach(search, pair->rank) &&
           !(pair->a.count == 1 && edge_parts(search, &search->a, pair->a, &search->b, pair->b)) &&
           !(pair->b.count == 1 && edge_parts(search, &search->b, pair->b, &search->a, pair->a));
}

static double girth(abut_bounds box) { return (box.max.x - box.min.x) + (box.max.y - box.min.y); }

// Splits the larger node. `pair` becomes the more promising half, and the other is returned.
AB_INLINE node_pair split(const pair_search *search, node_pair *pair) {
    node_pair left = *pair, right = *pair;
    if (pair->b.count == 1 ||
        (pair->a.count > 1 &&
         girth(search->a.data->tree[pair->a.node]) > girth(search->b.data->tree[pair->b.node]))) {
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

static view view_of(const ab_posed *seen, abut_vec delta, const ab_posed *viewer) {
    ab_frame own = frame_of(&seen->pose), other = frame_of(&viewer->pose);
    ab_frame back = frame_undoing(&other);
    return (view){.data = seen->shape->shared.data,
                  .frame = {frame_apply(&back, own.x), frame_apply(&back, own.y)},
                  .at = frame_apply(&back, vec_sub(seen->pose.at, viewer->pose.at)),
                  .delta = frame_apply(&back, delta)};
}

static pair_search begin_search(const ab_posed *a, const ab_posed *b, const ab_reach *reach) {
    pair_search search = {.a = view_of(a, reach->delta, b),
                          .b = view_of(b, vec_neg(reach->delta), a),
                          .reach = reach,
                          .sweeps = !vec_is_zero(reach->delta)};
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
    waiting[0] =
        (node_pair){index_root(search.a.data), index_root(search.b.data), rank_of(&search, 0, 0)};
    for (size_t count = 1; count > 0;) {
        node_pair pair = waiting[--count];
        bool near = may_meet(&search, &pair);
        while (near && (pair.a.count > 1 || pair.b.count > 1)) {
            waiting[count] = split(&search, &pair);
            count += is_in_reach(&search, waiting[count].rank);
            near = may_meet(&search, &pair);
        }
        if (near) {
            ab_solid piece_a, piece_b;
            set_solid_to_piece(&piece_a, a, search.a.data->leaves[pair.a.first]);
            set_solid_to_piece(&piece_b, b, search.b.data->leaves[pair.b.first]);
            if (!visit(context, &piece_a, &piece_b)) {
                return false;
            }
        }
    }
    return true;
}
