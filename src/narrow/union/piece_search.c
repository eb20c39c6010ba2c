// Finds a shape's pieces by a depth-first search of its tree (shape/piece_tree.h). To find pairs,
// searches the solids near each piece of the query shape in turn.
#include "narrow/union/piece_search.h"

#include "narrow/union/piece_cull.h"
#include "narrow/union/piece_tree_pairs.h"
#include "shape/piece_tree.h"

// A search of one shape's tree. `box` and `delta` are the search region in the shape's local space.
typedef struct piece_tree_search {
    const ab_posed *posed;
    const ab_reach *reach;
    abut_bounds box;
    abut_vec delta;
    ab_solid_visitor visit;
    void *context;
} piece_tree_search;

static bool visit_piece_as_solid(const ab_posed *posed, uint32_t index, ab_solid_visitor visit,
                                 void *context) {
    ab_solid solid;
    set_solid_to_piece(&solid, posed, index);
    return visit(context, &solid);
}

// Orders nodes so that the most promising is searched first. For a sweep, the rank is the position
// of the node's centre along the sweep. Otherwise it is the squared distance to the node.
static double piece_node_rank(const piece_tree_search *search, abut_bounds node) {
    if (!vec_is_zero(search->delta)) {
        return vec_dot(bounds_center(node), search->delta);
    }
    abut_bounds boundary = boundary_bounds(search->box, node, vec(0, 0));
    abut_vec apart = vec(greater(greater(boundary.min.x, -boundary.max.x), 0),
                         greater(greater(boundary.min.y, -boundary.max.y), 0));
    return vec_dot(apart, apart);
}

static bool is_node_in_reach(const piece_tree_search *search, abut_bounds node) {
    if (vec_is_zero(search->delta)) {
        return piece_node_rank(search, node) <= search->reach->margin * search->reach->margin;
    }
    return sweep_entry_time(search->box, search->delta, search->reach, node) < INFINITY;
}

static bool is_piece_out_of_reach(const piece_tree_search *search, const ab_shape_data *data,
                                  uint32_t index) {
    abut_vec corners[4];
    set_box_corners(corners, search->box);
    return piece_edge_separates(data, index, corners, 4,
                                vec_scale(search->delta, search->reach->limit),
                                search->reach->margin);
}

// A visitor may shrink the reach, so the nearer child is searched first. If `overlap_only` is set,
// the region has no sweep and no margin to shrink, and a plain test of bounds is enough. Callers
// pass a constant, so that the compiler makes a copy of the loop for each case.
AB_INLINE bool search_piece_tree(const piece_tree_search *search, bool overlap_only) {
    const ab_shape_data *data = search->posed->shape->shared.data;
    ab_piece_node waiting[32]; // Each depth of the tree leaves at most one node waiting.
    waiting[0] = piece_tree_root(data);
    for (size_t count = 1; count > 0;) {
        ab_piece_node at = waiting[--count];
        bool in_reach = overlap_only || is_node_in_reach(search, data->tree[at.node]);
        while (in_reach && at.count > 1) {
            ab_piece_node children[] = {piece_tree_left(at), piece_tree_right(at)};
            abut_bounds left = data->tree[children[0].node], right = data->tree[children[1].node];
            bool left_in_reach =
                overlap_only ? bounds_meet(search->box, left) : is_node_in_reach(search, left);
            bool right_in_reach =
                overlap_only ? bounds_meet(search->box, right) : is_node_in_reach(search, right);
            bool right_first =
                !left_in_reach || (!overlap_only && right_in_reach &&
                                   piece_node_rank(search, right) < piece_node_rank(search, left));
            waiting[count] = right_first ? children[0] : children[1];
            count += left_in_reach && right_in_reach;
            at = right_first ? children[1] : children[0];
            in_reach = left_in_reach || right_in_reach;
        }
        if (in_reach && !is_piece_out_of_reach(search, data, data->leaves[at.first]) &&
            !visit_piece_as_solid(search->posed, data->leaves[at.first], search->visit,
                                  search->context)) {
            return false;
        }
    }
    return true;
}

bool ab_search_posed(const ab_solids *solids, const ab_region *region, ab_solid_visitor visit,
                     void *context) {
    const ab_posed *posed = (const ab_posed *)solids;
    if (!region_meets(region, solids->bounds)) {
        return true;
    }
    if (shape_is_convex(posed->shape)) {
        return visit_piece_as_solid(posed, 0, visit, context);
    }
    piece_tree_search search = {.posed = posed,
                                .reach = region->reach,
                                .box = bounds_moved(region->bounds, vec_neg(posed->pose.at)),
                                .delta = region->reach->delta,
                                .visit = visit,
                                .context = context};
    if (!pose_is_translation(&posed->pose)) {
        ab_basis basis = basis_of(&posed->pose), to_local = basis_inverse(&basis);
        search.box = basis_bounds(&to_local, search.box);
        search.delta = basis_apply(&to_local, search.delta);
        search.box = bounds_grown(search.box, AB_TURN_SLACK * shape_size(posed->shape));
    }
    search.box = bounds_padded(search.box);
    bool overlap_only = vec_is_zero(search.delta) && search.reach->margin == 0;
    return overlap_only ? search_piece_tree(&search, true) : search_piece_tree(&search, false);
}

ab_posed ab_pose_shape(const abut_shape *shape, const abut_pose *pose) {
    ab_posed posed;
    set_posed(&posed, shape, pose);
    return posed;
}

AB_INLINE void set_search_region(ab_region *region, duo min, duo max, double magnitude,
                                 const ab_reach *reach) {
    magnitude += duo_x(duo_largest(duo_abs(duo_load(&reach->delta))));
    set_padded_bounds(&region->bounds, min, max, rounding_error(0, magnitude));
    region->reach = reach;
}

bool ab_search_near(const ab_convex *convex, const ab_solids *solids, const ab_reach *reach,
                    ab_solid_visitor visit, void *context) {
    duo at = duo_load(&convex->at), radius = duo_all(convex->radius);
    ab_region region;
    set_search_region(&region, duo_add(duo_sub(duo_load(&convex->core.min), radius), at),
                      duo_add(duo_add(duo_load(&convex->core.max), radius), at),
                      duo_x(duo_largest(duo_abs(at))), reach);
    return solids->search(solids, &region, visit, context);
}

typedef struct piece_solid_search {
    const ab_solids *others;
    const ab_reach *reach;
    ab_pair_visitor visit;
    void *context;
    const ab_solid *own;
} piece_solid_search;

static bool visit_piece_and_solid(void *context, const ab_solid *other) {
    const piece_solid_search *search = context;
    return search->visit(search->context, search->own, other);
}

static bool search_near_own_piece(void *context, const ab_solid *own) {
    piece_solid_search *search = context;
    search->own = own;
    return ab_search_near(&own->convex, search->others, search->reach, visit_piece_and_solid,
                          search);
}

bool ab_search_pairs(const ab_posed *a, const ab_solids *b, const ab_reach *reach,
                     ab_pair_visitor visit, void *context) {
    piece_solid_search search = {.others = b, .reach = reach, .visit = visit, .context = context};
    if (shape_is_convex(a->shape)) {
        ab_solid own;
        set_to_convex_shape(&own.convex, a->shape, &a->pose);
        own.source = (ab_source){.piece = 0};
        own.open_count = 0;
        return search_near_own_piece(&search, &own);
    }
    const ab_posed *partner = large_concave_partner(a, b);
    if (partner) {
        return ab_search_piece_tree_pairs(a, partner, reach, visit, context);
    }
    // Visits only the pieces of `a` that can come near b's bounds. Seen from `a`, those bounds are
    // swept in the opposite direction.
    ab_reach backwards = {vec_neg(reach->delta), reach->limit, reach->margin};
    abut_bounds around = bounds_grown(bounds_swept(a->solids.bounds, reach->delta), reach->margin);
    abut_bounds common = bounds_common(b->bounds, around);
    ab_region region;
    set_search_region(&region, duo_from(common.min), duo_from(common.max), 0,
                      vec_is_zero(reach->delta) ? reach : &backwards);
    if (!bounds_meet(b->bounds, around)) {
        return true;
    }
    return ab_search_posed(&a->solids, &region, search_near_own_piece, &search);
}
