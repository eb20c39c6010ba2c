// Finding the pieces of a shape that are near something, and the pairs of pieces that may meet.
#include "narrow/union/piece_cull.h"
#include "narrow/union/piece_tree_pairs.h"
#include "shape/piece_tree.h"

// A search of a shape's index, in the shape's own frame.
typedef struct index_search {
    const ab_posed *posed;
    const ab_reach *reach;
    abut_bounds box;
    abut_vec delta;
    ab_solid_visitor visit;
    void *context;
} index_search;

static bool visit_piece(const ab_posed *posed, uint32_t index, ab_solid_visitor visit,
                        void *context) {
    ab_solid solid;
    set_solid_to_piece(&solid, posed, index);
    return visit(context, &solid);
}

// Ranks a node by when the sweep meets it, or else by how near it is.
static double remoteness(const index_search *search, abut_bounds node) {
    if (!vec_is_zero(search->delta)) {
        return vec_dot(bounds_center(node), search->delta);
    }
    abut_bounds rim = rim_bounds(search->box, node, vec(0, 0));
    abut_vec apart =
        vec(greater(greater(rim.min.x, -rim.max.x), 0), greater(greater(rim.min.y, -rim.max.y), 0));
    return vec_dot(apart, apart);
}

static bool within_reach(const index_search *search, abut_bounds node) {
    if (vec_is_zero(search->delta)) {
        return remoteness(search, node) <= search->reach->margin * search->reach->margin;
    }
    return sweep_meets(search->box, search->delta, search->reach, node) < INFINITY;
}

static bool is_out_of_reach(const index_search *search, const ab_shape_data *data, uint32_t index) {
    abut_vec corners[4];
    set_corners(corners, search->box);
    return is_behind_an_edge(data, index, corners, 4,
                             vec_scale(search->delta, search->reach->limit), search->reach->margin);
}

// A search that can shrink takes the nearer child first. `fixed` is a constant for one that cannot.
AB_INLINE bool search_index(const index_search *search, bool fixed) {
    const ab_shape_data *data = search->posed->shape->shared.data;
    ab_index_node waiting[32];
    waiting[0] = index_root(data);
    for (size_t count = 1; count > 0;) {
        ab_index_node at = waiting[--count];
        bool near = fixed || within_reach(search, data->tree[at.node]);
        while (near && at.count > 1) {
            ab_index_node children[] = {index_left(at), index_right(at)};
            abut_bounds left = data->tree[children[0].node], right = data->tree[children[1].node];
            bool near_left = fixed ? bounds_meet(search->box, left) : within_reach(search, left);
            bool near_right = fixed ? bounds_meet(search->box, right) : within_reach(search, right);
            bool right_first = !near_left || (!fixed && near_right &&
                                              remoteness(search, right) < remoteness(search, left));
            waiting[count] = right_first ? children[0] : children[1];
            count += near_left && near_right;
            at = right_first ? children[1] : children[0];
            near = near_left || near_right;
        }
        if (near && !is_out_of_reach(search, data, data->leaves[at.first]) &&
            !visit_piece(search->posed, data->leaves[at.first], search->visit, search->context)) {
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
        return visit_piece(posed, 0, visit, context);
    }
    index_search search = {.posed = posed,
                           .reach = region->reach,
                           .box = bounds_moved(region->bounds, vec_neg(posed->pose.at)),
                           .delta = region->reach->delta,
                           .visit = visit,
                           .context = context};
    if (!pose_is_plain(&posed->pose)) {
        ab_frame frame = frame_of(&posed->pose), back = frame_undoing(&frame);
        search.box = frame_bounds(&back, search.box);
        search.delta = frame_apply(&back, search.delta);
        search.box = bounds_grown(search.box, AB_TURN_SLACK * shape_size(posed->shape));
    }
    search.box = bounds_padded(search.box);
    bool fixed = vec_is_zero(search.delta) && search.reach->margin == 0;
    return fixed ? search_index(&search, true) : search_index(&search, false);
}

ab_posed ab_pose_shape(const abut_shape *shape, const abut_pose *pose) {
    ab_posed posed;
    set_posed(&posed, shape, pose);
    return posed;
}

AB_INLINE void set_region(ab_region *region, duo min, duo max, double magnitude,
                          const ab_reach *reach) {
    magnitude += duo_x(duo_largest(duo_abs(duo_load(&reach->delta))));
    set_padded(&region->bounds, min, max, rounding_error(0, magnitude));
    region->reach = reach;
}

bool ab_search_near(const ab_convex *convex, const ab_solids *solids, const ab_reach *reach,
                    ab_solid_visitor visit, void *context) {
    duo at = duo_load(&convex->at), radius = duo_all(convex->radius);
    ab_region region;
    set_region(&region, duo_add(duo_sub(duo_load(&convex->core.min), radius), at),
               duo_add(duo_add(duo_load(&convex->core.max), radius), at),
               duo_x(duo_largest(duo_abs(at))), reach);
    return solids->search(solids, &region, visit, context);
}

typedef struct piece_search {
    const ab_solids *others;
    const ab_reach *reach;
    ab_pair_visitor visit;
    void *context;
    const ab_solid *own;
} piece_search;

static bool visit_other(void *context, const ab_solid *other) {
    const piece_search *search = context;
    return search->visit(search->context, search->own, other);
}

static bool visit_own(void *context, const ab_solid *own) {
    piece_search *search = context;
    search->own = own;
    return ab_search_near(&own->convex, search->others, search->reach, visit_other, search);
}

bool ab_search_pairs(const ab_posed *a, const ab_solids *b, const ab_reach *reach,
                     ab_pair_visitor visit, void *context) {
    piece_search search = {.others = b, .reach = reach, .visit = visit, .context = context};
    if (shape_is_convex(a->shape)) {
        ab_solid own;
        set_to_convex_shape(&own.convex, a->shape, &a->pose);
        own.source = (ab_source){.piece = 0};
        own.open_count = 0;
        return visit_own(&search, &own);
    }
    const ab_posed *partner = large_partner(a, b);
    if (partner) {
        return ab_search_index_pairs(a, partner, reach, visit, context);
    }
    // Only the pieces that can come near b at all: to them, b's bounds move the other way.
    ab_reach backwards = {vec_neg(reach->delta), reach->limit, reach->margin};
    abut_bounds around = bounds_grown(bounds_swept(a->solids.bounds, reach->delta), reach->margin);
    abut_bounds common = bounds_common(b->bounds, around);
    ab_region region;
    set_region(&region, duo_from(common.min), duo_from(common.max), 0,
               vec_is_zero(reach->delta) ? reach : &backwards);
    if (!bounds_meet(b->bounds, around)) {
        return true;
    }
    return ab_search_posed(&a->solids, &region, visit_own, &search);
}
