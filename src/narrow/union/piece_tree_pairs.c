// Descends the piece trees of both shapes together (a dual-tree traversal). A node's bounds rotate
// with its shape, so two nodes are oriented boxes. A separating axis test on the four axes of the
// two boxes rules out all the pairs of pieces under them.
#include "narrow/union/piece_tree_pairs.h"

#include "narrow/union/piece_cull.h"
#include "shape/piece_tree.h"

// Each split leaves at most one pair of nodes waiting, and neither tree is more than 24 deep.
enum { MOST_WAITING_NODE_PAIRS = 48, NODE_PAIR_AXES = 4 };

typedef struct piece_node_pair {
    ab_piece_node a, b;
    double rank; // For a sweep, when the two boxes meet. Otherwise a lower bound on their distance.
} piece_node_pair;

// The pose and the displacement of one shape, in the local space of the other shape.
typedef struct relative_shape {
    const ab_shape_data *data;
    ab_basis basis;
    abut_vec at, delta;
} relative_shape;

typedef struct dual_tree_search {
    relative_shape a, b;
    const ab_reach *reach;
    double slack; // Added to the margin, to cover rounding.
    bool sweeps;
} dual_tree_search;

// Two oriented boxes, projected onto b's two axes and then a's two.
typedef struct box_projections {
    double between[NODE_PAIR_AXES]; // From b's centre to a's centre.
    // The sum of the half widths. The projections overlap if |between| is less.
    double width[NODE_PAIR_AXES];
} box_projections;

static abut_vec node_half_sides(abut_bounds box) {
    return vec_scale(vec_sub(box.max, box.min), 0.5);
}

// How far a box with the half sides `half` extends from its centre along `axis`.
static double projected_half_width(abut_vec half, abut_vec axis) {
    return half.x * fabs(axis.x) + half.y * fabs(axis.y);
}

// The largest distance between the boxes along any of the four axes. Negative if they overlap.
AB_INLINE double largest_separation(const box_projections *projected) {
    double separation = -INFINITY;
    for (int i = 0; i < NODE_PAIR_AXES; i++) {
        separation = greater(separation, fabs(projected->between[i]) - projected->width[i]);
    }
    return separation;
}

// Boxes that face each other corner to corner are farther apart than their own axes show. This
// function gives their separation along a better axis: the line from box b to the corner of box a
// that faces it. Two rounds refine the choice of that corner.
static double corner_separation(const ab_basis *basis, abut_vec between, abut_vec half_a,
                                abut_vec half_b) {
    abut_vec line = between;
    for (int round = 0; round < 2; round++) {
        abut_vec facing = vec(vec_dot(line, basis->x) > 0 ? -half_a.x : half_a.x,
                              vec_dot(line, basis->y) > 0 ? -half_a.y : half_a.y);
        abut_vec corner = vec_add(between, basis_apply(basis, facing));
        line = vec_sub(corner, vec(clamp(corner.x, -half_b.x, half_b.x),
                                   clamp(corner.y, -half_b.y, half_b.y)));
    }
    if (vec_largest(line) < AB_TINY_COORDINATE) {
        return -INFINITY;
    }
    abut_vec line_in_a = vec(vec_dot(line, basis->x), vec_dot(line, basis->y));
    return (vec_dot(line, between) - projected_half_width(half_a, line_in_a) -
            projected_half_width(half_b, line)) /
           vec_length(line);
}

// The search's margin, enlarged because a pose's `turn` may be a little off unit length and so
// stretch distances.
static double dual_tree_margin(const dual_tree_search *search) {
    return search->reach->margin * (1 + 4 * AB_TURN_SLACK) + search->slack;
}

// The first time in the sweep at which the projections overlap on all four axes, or infinity.
static double node_pair_entry_time(const dual_tree_search *search,
                                   const box_projections *projected) {
    const double speed[NODE_PAIR_AXES] = {search->a.delta.x, search->a.delta.y,
                                          vec_dot(search->a.delta, search->a.basis.x),
                                          vec_dot(search->a.delta, search->a.basis.y)};
    double first = 0, last = search->reach->limit, margin = dual_tree_margin(search);
    for (int i = 0; i < NODE_PAIR_AXES; i++) {
        double width = projected->width[i] + margin;
        clip_times(-width - projected->between[i], width - projected->between[i], speed[i], &first,
                   &last);
    }
    return first <= last ? first : INFINITY;
}

AB_INLINE double rank_node_pair(const dual_tree_search *search, uint32_t node_a, uint32_t node_b) {
    const ab_basis *basis = &search->a.basis;
    abut_bounds a = search->a.data->tree[node_a], b = search->b.data->tree[node_b];
    abut_vec half_a = node_half_sides(a), half_b = node_half_sides(b);
    abut_vec between =
        vec_add(vec_sub(basis_apply(basis, bounds_center(a)), bounds_center(b)), search->a.at);
    box_projections projected = {
        {between.x, between.y, vec_dot(between, basis->x), vec_dot(between, basis->y)},
        {half_b.x + projected_half_width(half_a, vec(basis->x.x, basis->y.x)),
         half_b.y + projected_half_width(half_a, vec(basis->x.y, basis->y.y)),
         half_a.x + projected_half_width(half_b, basis->x),
         half_a.y + projected_half_width(half_b, basis->y)}};
    if (search->sweeps) {
        return node_pair_entry_time(search, &projected);
    }
    double separation = largest_separation(&projected);
    return separation > 0 && search->reach->margin > 0
               ? greater(separation, corner_separation(basis, between, half_a, half_b))
               : separation;
}

AB_INLINE bool is_rank_in_reach(const dual_tree_search *search, double rank) {
    return rank <= (search->sweeps ? search->reach->limit : dual_tree_margin(search));
}

// Whether an edge of the piece at `leaf` has all of the other shape's `node` out of reach. A piece
// that is an axis-aligned box is skipped, because the test of its bounds has already tried its
// edges.
static bool leaf_edge_separates(const dual_tree_search *search, const relative_shape *own,
                                ab_piece_node leaf, const relative_shape *other,
                                ab_piece_node node) {
    uint32_t index = own->data->leaves[leaf.first];
    if (own->data->pieces[index].box) {
        return false;
    }
    abut_vec points[ABUT_INLINE_VERTICES];
    const abut_vec *unturned = points;
    uint32_t count = 4;
    double margin = dual_tree_margin(search);
    const ab_piece *piece = &other->data->pieces[other->data->leaves[node.first]];
    if (node.count == 1 && piece->count <= ABUT_INLINE_VERTICES) {
        unturned = other->data->vertices + piece->first;
        count = piece->count;
        margin += piece->radius;
    } else {
        set_box_corners(points, other->data->tree[node.node]);
    }
    for (uint32_t i = 0; i < count; i++) {
        points[i] = vec_add(basis_apply(&other->basis, unturned[i]), other->at);
    }
    return piece_edge_separates(own->data, index, points, count,
                                vec_scale(other->delta, search->reach->limit), margin);
}

AB_INLINE bool nodes_may_meet(const dual_tree_search *search, const piece_node_pair *pair) {
    return is_rank_in_reach(search, pair->rank) &&
           !(pair->a.count == 1 &&
             leaf_edge_separates(search, &search->a, pair->a, &search->b, pair->b)) &&
           !(pair->b.count == 1 &&
             leaf_edge_separates(search, &search->b, pair->b, &search->a, pair->a));
}

static double node_half_perimeter(abut_bounds box) {
    return (box.max.x - box.min.x) + (box.max.y - box.min.y);
}

// Splits the larger of the two nodes, which gives two pairs. The pair with the lower rank replaces
// `*pair`, and the other is returned.
AB_INLINE piece_node_pair split_node_pair(const dual_tree_search *search, piece_node_pair *pair) {
    piece_node_pair left = *pair, right = *pair;
    if (pair->b.count == 1 ||
        (pair->a.count > 1 && node_half_perimeter(search->a.data->tree[pair->a.node]) >
                                  node_half_perimeter(search->b.data->tree[pair->b.node]))) {
        left.a = piece_tree_left(pair->a);
        right.a = piece_tree_right(pair->a);
    } else {
        left.b = piece_tree_left(pair->b);
        right.b = piece_tree_right(pair->b);
    }
    left.rank = rank_node_pair(search, left.a.node, left.b.node);
    right.rank = rank_node_pair(search, right.a.node, right.b.node);
    *pair = right.rank < left.rank ? right : left;
    return right.rank < left.rank ? left : right;
}

static relative_shape shape_relative_to(const ab_posed *seen, abut_vec delta,
                                        const ab_posed *viewer) {
    ab_basis own = basis_of(&seen->pose), other = basis_of(&viewer->pose);
    ab_basis to_local = basis_inverse(&other);
    return (relative_shape){.data = seen->shape->shared.data,
                            .basis = {basis_apply(&to_local, own.x), basis_apply(&to_local, own.y)},
                            .at = basis_apply(&to_local, vec_sub(seen->pose.at, viewer->pose.at)),
                            .delta = basis_apply(&to_local, delta)};
}

static dual_tree_search begin_dual_tree_search(const ab_posed *a, const ab_posed *b,
                                               const ab_reach *reach) {
    dual_tree_search search = {.a = shape_relative_to(a, reach->delta, b),
                               .b = shape_relative_to(b, vec_neg(reach->delta), a),
                               .reach = reach,
                               .sweeps = !vec_is_zero(reach->delta)};
    double magnitude = bounds_magnitude(a->shape->core) + bounds_magnitude(b->shape->core) +
                       vec_largest(a->pose.at) + vec_largest(b->pose.at) +
                       vec_largest(reach->delta);
    search.slack = 2 * rounding_error(0, magnitude);
    if (!pose_is_translation(&a->pose) || !pose_is_translation(&b->pose)) {
        // A `turn` that is a little off unit length stretches the nodes' boxes. It does not stretch
        // the pieces' radii, so the boxes may fall slightly short of the pieces.
        search.slack += 4 * AB_TURN_SLACK * (shape_size(a->shape) + shape_size(b->shape));
    }
    return search;
}

bool ab_search_piece_tree_pairs(const ab_posed *a, const ab_posed *b, const ab_reach *reach,
                                ab_pair_visitor visit, void *context) {
    dual_tree_search search = begin_dual_tree_search(a, b, reach);
    piece_node_pair waiting[MOST_WAITING_NODE_PAIRS];
    waiting[0] = (piece_node_pair){piece_tree_root(search.a.data), piece_tree_root(search.b.data),
                                   rank_node_pair(&search, 0, 0)};
    for (size_t count = 1; count > 0;) {
        piece_node_pair pair = waiting[--count];
        bool in_reach = nodes_may_meet(&search, &pair);
        while (in_reach && (pair.a.count > 1 || pair.b.count > 1)) {
            waiting[count] = split_node_pair(&search, &pair);
            count += is_rank_in_reach(&search, waiting[count].rank);
            in_reach = nodes_may_meet(&search, &pair);
        }
        if (in_reach) {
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
