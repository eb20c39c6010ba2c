// Searches the map's layers and then the other bodies, and passes on each solid that the scene does
// not filter out.
#include "motion/scene/scene_solids.h"

#include "narrow/convex/signed_distance.h"
#include "tiles/query/map_solids.h"
#include "tiles/storage/near_layers.h"

typedef struct scene_solid_filter {
    const ab_scene_solids *view;
    ab_solid_visitor visit;
    void *context;
} scene_solid_filter;

// Whether a body on ground at `at` passes through a one-way solid, and cannot stand on it. The
// solid must reach above the body's ground. A solid that is not a box, such as a ramp, may still
// lead up from that ground, so a convex body passes through it only if it overlaps it already.
static bool walks_through_one_way(const ab_scene *scene, abut_vec at, const ab_solid *solid) {
    if (!solid_is_one_way(solid) || convex_farthest(&solid->convex, scene->settings->up) <=
                                        scene->ground_height + scene->contact_tolerance) {
        return false;
    }
    if (solid->convex.box || !shape_is_convex(scene->shape)) {
        return true;
    }
    abut_pose pose = scene->pose;
    pose.at = at;
    ab_convex body = ab_shape_piece(scene->shape, &pose, 0);
    return measure_penetration_depth(&body, &solid->convex) > 2 * scene->contact_tolerance;
}

static bool visit_unless_filtered(void *context, const ab_solid *solid) {
    const scene_solid_filter *filter = context;
    const ab_scene *scene = filter->view->scene;
    return scene_leaves_out(scene, solid) ||
           (filter->view->walking_at &&
            walks_through_one_way(scene, *filter->view->walking_at, solid)) ||
           (filter->view->fixed_only && scene->hooks->is_movable(scene->owner, &solid->source)) ||
           filter->visit(filter->context, solid);
}

static bool search_scene_solids(const ab_solids *solids, const ab_region *region,
                                ab_solid_visitor visit, void *context) {
    scene_solid_filter filter = {(const ab_scene_solids *)solids, visit, context};
    const ab_scene *scene = filter.view->scene;
    ab_near_layers layers;
    layers_in_region(&layers, scene->map, region);
    for (const ab_layer *layer; (layer = next_layer_in_region(&layers, region));) {
        if (!ab_search_joined_layer(
                layer, (abut_filter){.ignore = scene->ignore},
                filter.view->joins_cells && scene_joins_cells(scene, layer) ? scene->size : 0,
                region, visit_unless_filtered, &filter)) {
            return false;
        }
    }
    return !scene->hooks->search_bodies ||
           scene->hooks->search_bodies(scene->owner, region, visit_unless_filtered, &filter);
}

ab_scene_solids ab_solids_of_scene(const ab_scene *scene) {
    return (ab_scene_solids){.solids = {.search = search_scene_solids,
                                        .bounds = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}},
                                        .allocator = scene->allocator},
                             .scene = scene};
}
