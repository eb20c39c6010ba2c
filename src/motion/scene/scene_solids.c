// A scene's solids as they are, not grown, for the narrow phase's queries.
#include "motion/scene/scene.h"

#include "narrow/convex/signed_distance.h"
#include "tiles/query/map_solids.h"
#include "tiles/storage/near_layers.h"

typedef struct relay {
    const ab_scene_solids *view;
    ab_solid_visitor visit;
    void *context;
} relay;

// Whether a walker is under a one-way solid: a flat one above its ground, or any that it is in.
static bool walks_under(const ab_scene *scene, abut_vec at, const ab_solid *solid) {
    if (!solid_is_one_way(solid) ||
        convex_farthest(&solid->convex, scene->settings->up) <= scene->support + scene->band) {
        return false;
    }
    if (solid->convex.box || !shape_is_convex(scene->shape)) {
        return true;
    }
    abut_pose pose = scene->pose;
    pose.at = at;
    ab_convex body = ab_shape_piece(scene->shape, &pose, 0);
    return depth_in(&body, &solid->convex) > 2 * scene->band;
}

static bool relay_solid(void *context, const ab_solid *solid) {
    const relay *to = context;
    const ab_scene *scene = to->view->scene;
    return scene_leaves_out(scene, solid) ||
           (to->view->walker && walks_under(scene, *to->view->walker, solid)) ||
           (to->view->fixed_only && scene->hooks->is_movable(scene->owner, &solid->source)) ||
           to->visit(to->context, solid);
}

static bool search_scene(const ab_solids *solids, const ab_region *region, ab_solid_visitor visit,
                         void *context) {
    relay to = {(const ab_scene_solids *)solids, visit, context};
    const ab_scene *scene = to.view->scene;
    ab_near_layers near;
    layers_in_region(&near, scene->map, region);
    for (const ab_layer *layer; (layer = next_layer_in_region(&near, region));) {
        if (!ab_search_layer(layer, (abut_filter){.ignore = scene->ignore}, region, relay_solid,
                             &to)) {
            return false;
        }
    }
    return !scene->hooks->search_bodies ||
           scene->hooks->search_bodies(scene->owner, region, relay_solid, &to);
}

ab_scene_solids ab_solids_of_scene(const ab_scene *scene) {
    return (ab_scene_solids){.solids = {.search = search_scene,
                                        .bounds = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}},
                                        .allocator = scene->allocator},
                             .scene = scene};
}
