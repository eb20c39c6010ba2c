// The public calls that make an abut_sight and look with it. Each sector in the cone is filled from
// the layers first, because their walls then hide most bodies from the search.
#include "base/trig.h"
#include "narrow/union/overlap.h"
#include "sight/scan_grid.h"
#include "sight/solid_faces.h"
#include "sight/span_buffer.h"
#include "sight/trace_edges.h"

// The default and the limits of abut_viewer::arc_error.
#define USUAL_ARC_ERROR 1e-3
#define LEAST_ARC_ERROR 1e-6
#define MOST_ARC_ERROR 0.1

// What blocks sight: the layers from `first` to before `end`, and `bodies` unless that is null.
typedef struct sight_scene {
    ab_query query;
    const ab_layer *first, *end;
    const ab_solids *bodies;
    const ab_solids *all; // The layers and the bodies together.
} sight_scene;

abut_sight *abut_sight_create(const abut_sight_desc *desc, abut_error *error) {
    abut_allocator allocator = desc ? desc->allocator : (abut_allocator){0};
    if (ab_check_allocator(&allocator, error) != ABUT_OK) {
        return NULL;
    }
    abut_sight *sight = ab_allocate(&allocator, 1, sizeof *sight);
    if (!sight) {
        ab_blame(error, ABUT_OUT_OF_MEMORY, "sight");
        return NULL;
    }
    *sight = (abut_sight){.allocator = allocator};
    return sight;
}

void abut_sight_destroy(abut_sight *sight) {
    if (!sight) {
        return;
    }
    abut_allocator allocator = sight->allocator;
    ab_array_free(&allocator, &sight->edges, sizeof(abut_sight_edge));
    ab_array_free(&allocator, &sight->blockers, sizeof(ab_blocker));
    ab_array_free(&allocator, &sight->spans, sizeof(ab_sight_span));
    ab_array_free(&allocator, &sight->windows[0], sizeof(ab_slopes));
    ab_array_free(&allocator, &sight->windows[1], sizeof(ab_slopes));
    ab_array_free(&allocator, &sight->marks, sizeof(uint32_t));
    ab_release(&allocator, sight, 1, sizeof *sight);
}

static abut_status check_viewer(const abut_viewer *viewer) {
    if (!viewer) {
        return ABUT_BAD_ARGUMENT;
    }
    abut_status status = first_failure(check_vec(viewer->at), check_size(viewer->radius));
    status = first_failure(status, check_vec(viewer->facing));
    status = first_failure(status, check_size(viewer->spread));
    status = first_failure(status, check_size(viewer->arc_error));
    double error = viewer->arc_error;
    bool is_bad = (vec_is_zero(viewer->facing) && viewer->spread > 0) ||
                  (error != 0 && (error < LEAST_ARC_ERROR || error > MOST_ARC_ERROR));
    return first_failure(status, is_bad ? ABUT_BAD_ARGUMENT : ABUT_OK);
}

// The bounds of what may still be seen in the current sector.
static abut_bounds bounds_still_seen(const ab_look *look) {
    double depth = ab_deepest_seen(look, look->clip);
    abut_vec corners[] = {{0, 0},
                          out_of_sector(look->sector, vec(depth, depth * look->clip.low)),
                          out_of_sector(look->sector, vec(depth, depth * look->clip.high))};
    abut_bounds bounds = bounds_moved(bounds_of(corners, 3), look->sight->eye);
    return bounds_grown(bounds_padded(bounds), look->sight->rounding);
}

static bool block_with_accepted_tile(void *look, const ab_solid *solid) {
    return !look_accepts_tile(look, &solid->source) || ab_block_with_solid(look, solid);
}

static void block_with_layer(ab_look *look, const ab_layer *layer) {
    abut_filter filter = look->query->options->filter;
    bool is_scanned = ab_scan_grid_for_sight(look, layer);
    if (look->out_of_memory || (is_scanned && !layer->solid_beyond)) {
        return;
    }
    ab_region region = {bounds_still_seen(look), &(ab_reach){.limit = 0}};
    (is_scanned ? ab_search_beyond : ab_search_layer)(layer, filter, &region,
                                                      block_with_accepted_tile, look);
}

static void look_into_sector(ab_look *look, const sight_scene *scene, uint32_t sector,
                             ab_slopes slopes) {
    if (!(slopes.low < slopes.high) || look->out_of_memory) {
        return;
    }
    ab_begin_sector(look, sector, slopes);
    if (look->out_of_memory) {
        return;
    }
    abut_bounds in_range = bounds_still_seen(look);
    for (const ab_layer *layer = scene->first; layer != scene->end; layer++) {
        if (layer->solid_beyond || bounds_meet(layer->bounds, in_range) ||
            (look->query->options->filter.sense & layer->categories)) {
            block_with_layer(look, layer);
        }
    }
    if (scene->bodies && !look->out_of_memory) {
        ab_region region = {bounds_still_seen(look), &(ab_reach){.limit = 0}};
        scene->bodies->search(scene->bodies, &region, ab_block_with_solid, look);
    }
}

// The sector that holds a direction, and the direction's slope there.
static uint32_t sector_of_direction(abut_vec direction, double *slope) {
    uint32_t sector = fabs(direction.y) > fabs(direction.x);
    sector += into_sector(sector, direction).x < 0 ? 2 : 0;
    abut_vec local = into_sector(sector, direction);
    *slope = local.y / local.x;
    return sector;
}

static void look_into_cone(ab_look *look, const sight_scene *scene, const abut_viewer *viewer) {
    // Dividing first keeps a very short `facing` from underflow.
    double largest = vec_largest(viewer->facing), low = 0, high = 0;
    abut_vec facing = vec(viewer->facing.x / largest, viewer->facing.y / largest);
    abut_vec half = abut_turn(viewer->spread / 2);
    uint32_t first = sector_of_direction(vec_turned(facing, vec(half.x, -half.y)), &low);
    uint32_t last = sector_of_direction(vec_turned(facing, half), &high);
    uint32_t more = (last - first) % 4;
    more = more == 0 && viewer->spread > 2 * AB_QUARTER_TURN ? 4 : more;
    for (uint32_t i = 0; i <= more; i++) {
        look_into_sector(look, scene, (first + i) % 4,
                         (ab_slopes){i == 0 ? low : -1, i == more ? high : 1});
    }
}

// `status` is that of the caller's own checks. If it is a failure, `scene` is not read.
static abut_visible look_at_scene(const sight_scene *scene, const abut_viewer *viewer,
                                  abut_sight *sight, abut_status status) {
    if (!sight) {
        return (abut_visible){.status = ABUT_BAD_ARGUMENT};
    }
    sight->edges.count = sight->blockers.count = sight->spans.count = 0;
    status = first_failure(status, check_viewer(viewer));
    if (status != ABUT_OK) {
        return (abut_visible){.status = status};
    }
    ab_posed eye = ab_pose_shape(&ab_point_shape, &(abut_pose){.at = viewer->at});
    abut_verdict buried = ab_solids_overlap(&eye, scene->all);
    bool has_cone =
        !vec_is_zero(viewer->facing) && viewer->spread < 4 * AB_QUARTER_TURN - AB_ANGLE_NOISE;
    if (buried.status != ABUT_OK || buried.hit || viewer->radius < AB_TINY_COORDINATE ||
        (has_cone && viewer->spread < AB_ANGLE_NOISE)) {
        return (abut_visible){.status = buried.status, .inside = buried.hit};
    }
    double grain = scene->all->grain;
    sight->eye = viewer->at;
    sight->rounding = SIGHT_ROUNDINGS * rounding_error(vec_largest(viewer->at) + grain, grain);
    // A chord of the angle x is 1 - cos(x / 2) of the radius from its arc, which is below x^2 / 8.
    double error = viewer->arc_error > 0 ? viewer->arc_error : USUAL_ARC_ERROR;
    ab_look look = {sight, &scene->query, viewer->radius, sqrt(8 * error), .has_cone = has_cone};
    if (has_cone) {
        look_into_cone(&look, scene, viewer);
    }
    for (uint32_t sector = 0; !has_cone && sector < 4; sector++) {
        look_into_sector(&look, scene, sector, (ab_slopes){-1, 1});
    }
    if (!look.out_of_memory) {
        ab_trace_sight_edges(&look);
    }
    if (look.out_of_memory) {
        sight->edges.count = 0;
        return (abut_visible){.status = ABUT_OUT_OF_MEMORY};
    }
    return (abut_visible){.edges = sight->edges.items, .count = sight->edges.count};
}

abut_visible abut_map_visible(const abut_map *map, const abut_viewer *viewer, abut_sight *sight,
                              const abut_map_query *query) {
    ab_map_solids view;
    abut_status status = ab_map_solids_begin(&view, map, query);
    if (status != ABUT_OK) {
        return look_at_scene(NULL, viewer, sight, status);
    }
    abut_world_query options = {.filter = view.filter, .skip_bodies = true};
    sight_scene scene = {.query = {.options = &options, .map = map},
                         .first = view.first,
                         .end = view.end,
                         .all = &view.solids};
    return look_at_scene(&scene, viewer, sight, ABUT_OK);
}

abut_visible abut_world_visible(const abut_world *world, const abut_viewer *viewer,
                                abut_sight *sight, const abut_world_query *query) {
    sight_scene scene = {.first = NULL};
    abut_status status = query_begin_without_shape(&scene.query, world, query);
    if (status != ABUT_OK) {
        return look_at_scene(NULL, viewer, sight, status);
    }
    const abut_map *map = scene.query.map;
    if (map && map->layers.count > 0) {
        scene.first = map_layers(map);
        scene.end = scene.first + map->layers.count;
    }
    ab_query_union all, bodies;
    scene.all = ab_query_solids(&scene.query, SCOPE_ALL, &all);
    scene.bodies = ab_query_solids(&scene.query, SCOPE_BODIES, &bodies);
    return look_at_scene(&scene, viewer, sight, ABUT_OK);
}
