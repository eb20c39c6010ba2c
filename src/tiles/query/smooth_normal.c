// Averages the normals of a map's surface within a circle. Each face adds its normal times the
// integral of the weight along it, which has a closed form.
//
// Where two solids lie flush, their faces add opposite amounts. So among full cells of one layer,
// which cannot overlap, every face is added, with no search for the exposed ones. Otherwise the
// faces come from the map's outline.
#include "tiles/query/map_solids.h"
#include "tiles/storage/near_layers.h"

#include <abut/terrain.h>

// The faces have cancelled if their sum is below this. One face through the centre adds 4/3.
#define LEAST_NORMAL_SUM 1e-6

typedef struct normal_sum {
    abut_vec centre;
    double radius;
    abut_vec sum; // With lengths measured in radii.
} normal_sum;

static void add_weighted_face(void *context, const abut_face *face) {
    normal_sum *normals = context;
    abut_vec from = vec_sub(face->from, normals->centre), to = vec_sub(face->to, normals->centre);
    abut_vec along = vec_tangent(face->normal);
    double off = vec_dot(from, face->normal) / normals->radius, peak = 1 - off * off;
    if (peak > 0) {
        double half = sqrt(peak);
        double a = clamp(vec_dot(from, along) / normals->radius, -half, half);
        double b = clamp(vec_dot(to, along) / normals->radius, -half, half);
        normals->sum =
            vec_along(normals->sum, face->normal, peak * (b - a) - (b * b * b - a * a * a) / 3);
    }
}

static bool add_every_face(void *context, const ab_solid *solid) {
    const ab_convex *box = &solid->convex;
    for (uint32_t i = 0; i < box->count; i++) {
        abut_face face = {.from = box->vertices[i], .to = box->vertices[convex_next(box, i)]};
        face.normal = vec_unit(vec_outward(vec_sub(face.to, face.from)));
        add_weighted_face(context, &face);
    }
    return true;
}

static bool end_at_first_solid(void *context, const ab_solid *solid) {
    (void)context, (void)solid;
    return false;
}

// Whether all that the view can see in a region are the full cells of one orthogonal layer.
static bool sees_only_full_cells(const ab_map_solids *view, const ab_region *region) {
    ab_near_layers nearby;
    layers_in_region(&nearby, view->map, region);
    size_t count = 0;
    for (const ab_layer *layer; (layer = next_layer_in_region(&nearby, region));) {
        if (layer >= view->first && layer < view->end && holds_solids(layer) &&
            (view->first + 1 == view->end ||
             !ab_search_joined_layer(layer, view->filter, INFINITY, region, end_at_first_solid,
                                     NULL))) {
            count += layer->grid.orthogonal && solids_are_full(layer) ? 1 : 2;
        }
    }
    return count <= 1 && !view->filter.sense;
}

abut_smooth_normal abut_map_smooth_normal(const abut_map *map, abut_vec point, double radius,
                                          const abut_map_query *query) {
    normal_sum normals = {.centre = point, .radius = radius};
    ab_map_solids view;
    abut_status status = first_failure(check_vec(point), check_size(radius));
    status = first_failure(status, radius == 0 ? ABUT_NO_AREA : ABUT_OK);
    status = first_failure(status, ab_map_solids_begin(&view, map, query));
    if (status != ABUT_OK) {
        return (abut_smooth_normal){.status = status};
    }
    ab_region region = {bounds_padded(bounds_grown(bounds_at(point), radius)),
                        &(ab_reach){.limit = 0}};
    if (sees_only_full_cells(&view, &region)) {
        view.joins_for = INFINITY;
        view.solids.search(&view.solids, &region, add_every_face, &normals);
    } else {
        status = abut_map_outline(map, &region.bounds, query, add_weighted_face, &normals);
    }
    bool found = status == ABUT_OK && vec_length(normals.sum) > LEAST_NORMAL_SUM;
    return (abut_smooth_normal){.status = status,
                                .found = found,
                                .normal =
                                    found ? vec_add(vec_unit(normals.sum), vec(0, 0)) : vec(0, 0)};
}
