// A shape, and the solids that it moves among.
//
// The obstacles near a move are gathered once, into a small cache, and every question is then a
// short loop over that. A question that reaches outside the cache's window gathers again. One that
// is too long or too crowded for the cache streams its obstacles through the same loop's body.
#ifndef ABUT_MOTION_SCENE_SCENE_H
#define ABUT_MOTION_SCENE_SCENE_H

#include "base/hints.h"
#include "motion/scene/obstacle.h"
#include "motion/settings.h"
#include "narrow/union/piece_pair_set.h"
#include "tiles/map.h"

enum { AB_CACHED_OBSTACLES = 24, AB_CACHED_FACES = 64, AB_MOST_TOUCHES = 12 };

// What a point touches, the nearest first.
typedef struct ab_touches {
    abut_vec at;
    bool overlaps; // It is in a solid, by more than the slack.
    uint32_t count;
    ab_touch items[AB_MOST_TOUCHES + 2]; // With room for those of one more obstacle.
} ab_touches;

// It is most of a move's stack, so scenes that take turns share one.
typedef struct ab_scene_cache {
    abut_bounds window; // Every obstacle that a position in here can touch is held.
    uint32_t count, face_count;
    ab_touches touches; // The last that were asked for.
    union {
        struct {
            ab_obstacle obstacles[AB_CACHED_OBSTACLES];
            ab_face faces[AB_CACHED_FACES];
        };
        ab_piece_pairs pairs; // A push-out reads no obstacles, so it borrows their room.
    };
} ab_scene_cache;

// What a scene's owner adds to the map. It knows about worlds, which this part does not.
typedef struct ab_scene_hooks {
    // Searches the bodies' solids, as ab_solids::search does. Null if there are none.
    bool (*search_bodies)(const void *owner, const ab_region *region, ab_solid_visitor visit,
                          void *context);
    // Whether a solid is a body's that can move. Null if none is.
    bool (*is_movable)(const void *owner, const ab_source *source);
    // Whether a tile counts. It is asked only if the descriptor has an `accept`.
    bool (*accepts)(const void *owner, const ab_source *source);
} ab_scene_hooks;

typedef struct ab_scene {
    // The caller of scene_begin() fills these.
    const ab_settings *settings;
    const abut_map *map; // May be null.
    uint32_t ignore;     // The categories of tiles that are left out.
    const ab_scene_hooks *hooks;
    const void *owner;
    const abut_allocator *allocator;
    ab_scene_cache *cache;

    const abut_shape *shape;
    abut_pose pose;      // Without a position.
    abut_bounds bounds;  // The shape's, likewise.
    bool is_box;         // The shape is one upright box, and perhaps a radius.
    bool has_open_seams; // It is concave, and has met a point or a segment: see seams.c.
    double size, extent; // As shape_size(), and the largest coordinate of `bounds`.
    double magnitude;    // The largest coordinate that the move has had, which sets its rounding.
    double band;         // A surface that is this near counts as touched.

    // It falls through all one-way solids, or those whose top lies on this line.
    bool drops_all, drops_plank;
    abut_vec plank_normal;
    double plank_level;

    // While it walks, the height along `up` of what it stands on. Otherwise infinite.
    double support;
    // Movable bodies that reach higher than this are left out. Mostly it is infinite.
    double passes_above;

    // A movable body that it is in at `soft_at`, up to this deep, only keeps it from going deeper.
    double soft_depth;
    abut_vec soft_at;
} ab_scene;

// Empties the cache, after a solid has moved or another scene has used it.
AB_INLINE void scene_forget(ab_scene *scene) {
    scene->cache->window.min.x = scene->cache->touches.at.x = INFINITY;
    scene->cache->count = 0;
}

// Takes the rounding of coordinates as large as this into account.
AB_INLINE void scene_set_magnitude(ab_scene *scene, double magnitude) {
    scene->magnitude = magnitude + scene->extent;
    scene->band = resting_band_at(scene->size, scene->magnitude);
}

// Starts afresh with the same shape, for a move from a position of this magnitude.
AB_INLINE void scene_restart(ab_scene *scene, double magnitude) {
    scene_set_magnitude(scene, magnitude);
    scene->drops_all = scene->drops_plank = false;
    scene->support = scene->passes_above = INFINITY;
    scene->soft_depth = 0;
    scene_forget(scene);
}

// For a good shape, turned as by a good pose, and a move from `at`.
AB_INLINE void scene_begin(ab_scene *scene, const abut_shape *shape, const abut_pose *pose,
                           abut_vec at) {
    duo radius = duo_all(shape->radius);
    duo min = duo_sub(duo_load(&shape->core.min), radius),
        max = duo_add(duo_load(&shape->core.max), radius);
    scene->shape = shape;
    scene->pose.at = vec(0, 0);
    scene->pose.turn = pose->turn;
    scene->pose.mirror = pose->mirror;
    scene->size = duo_x(duo_largest(duo_sub(max, min)));
    scene->is_box = shape->form == FORM_BOX;
    scene->has_open_seams = false;
    if (AB_RARELY(!pose_is_plain(pose))) {
        abut_bounds turned = shape_loose_bounds(shape, &scene->pose);
        min = duo_load(&turned.min);
        max = duo_load(&turned.max);
        scene->is_box = false;
    }
    scene->bounds = (abut_bounds){duo_vec(min), duo_vec(max)};
    scene->extent = duo_x(duo_largest(duo_max(duo_neg(min), max)));
    scene_restart(scene, vec_largest(at));
}

// Whether the scene leaves out a solid that its map or its owner has given it.
AB_INLINE bool scene_leaves_out(const ab_scene *scene, const ab_solid *solid) {
    if (solid_is_one_way(solid) &&
        (scene->drops_all ||
         (scene->drops_plank && fabs(convex_farthest(&solid->convex, scene->plank_normal) -
                                     scene->plank_level) <= 2 * scene->band))) {
        return true;
    }
    if (source_is_body(&solid->source)) {
        return AB_RARELY(scene->passes_above < INFINITY) &&
               convex_farthest(&solid->convex, scene->settings->up) > scene->passes_above &&
               scene->hooks->is_movable(scene->owner, &solid->source);
    }
    return scene->settings->desc->accept && !scene->hooks->accepts(scene->owner, &solid->source);
}

// Fills the cache for the positions in a box. False if it cannot hold that much.
bool ab_scene_gather(ab_scene *scene, duo min, duo max);

// Makes sure that the cache serves the positions in a box, if it can.
AB_INLINE bool scene_covers(ab_scene *scene, duo min, duo max) {
    const abut_bounds *window = &scene->cache->window;
    return (duo_at_most(duo_load(&window->min), min) & duo_at_most(max, duo_load(&window->max))) ==
               DUO_BOTH ||
           ab_scene_gather(scene, min, max);
}

enum { AB_CULLED_AT_ONCE = 64 };

// The broad phase of a batch. Gives a bit for each of 1 to AB_CULLED_AT_ONCE moves that may come
// near a tile of the scene's map. The others would gather nothing.
uint64_t ab_scene_cull(const ab_scene *scene, const abut_vec *positions, const abut_vec *deltas,
                       size_t stride, size_t count);

#define FOR_EACH_OBSTACLE(obstacle, cache)                                                         \
    for (const ab_obstacle *(obstacle) = (cache)->obstacles, *last_ = (obstacle) + (cache)->count; \
         (obstacle) < last_; (obstacle)++)

typedef void (*ab_obstacle_visitor)(void *context, const ab_obstacle *obstacle);

// For when the cache cannot serve a question. Visits, in any order, each obstacle that a point may
// touch on its way from `from`, or with no `reach`, there.
void ab_scene_stream(ab_scene *scene, abut_vec from, const ab_reach *reach,
                     ab_obstacle_visitor visit, void *context);

// How near an obstacle counts as touched.
AB_INLINE double touch_reach(const ab_scene *scene, const ab_obstacle *obstacle) {
    return scene->band + AB_FIRM_SLACKS * obstacle->slack;
}

// Whether a second surface meets the body at a touch's point, from the side of lower x.
bool ab_is_walled_on_left(const ab_scene *scene, const ab_touch *touch);

// Names what a touch is of. In a run of cells, that is the one that holds its point. On a seam it
// is the one before, unless a wall stands on that.
AB_INLINE ab_source source_of(const ab_scene *scene, const ab_touch *touch) {
    ab_source source = touch->source;
    if (touch->cell_count > 1) {
        const ab_layer *layer = layer_numbered(scene->map, (abut_layer)source.owner);
        const ab_lattice *grid = &layer->grid;
        double cells =
            (touch->point.x - touch->slack - grid->offset.x) * grid->inverse.x.x - source.x;
        int32_t cell = (int32_t)clamp(cells, 0, touch->cell_count - 1);
        source.x += cell;
        if (AB_RARELY(touch->length == 0 &&
                      cells + 2 * touch->slack * grid->inverse.x.x >= cell + 1) &&
            (uint32_t)cell + 1 < touch->cell_count) {
            source.x += ab_is_walled_on_left(scene, touch);
        }
    }
    return source;
}

// The scene's solids as they are, not grown, for the general queries of narrow/solids.h.
typedef struct ab_scene_solids {
    ab_solids solids;
    const ab_scene *scene;
    bool fixed_only; // Leaves out the bodies that can move.
    const abut_vec
        *walker; // If set, the one-way solids that the body walks under, there, are left out.
} ab_scene_solids;

ab_scene_solids ab_solids_of_scene(const ab_scene *scene);

// The scene's shape at a position, for those queries.
AB_INLINE ab_posed scene_posed(const ab_scene *scene, abut_vec at) {
    abut_pose pose = scene->pose;
    pose.at = at;
    return ab_pose_shape(scene->shape, &pose);
}

// How far the shape reaches along a unit vector, from its position.
AB_INLINE abut_interval scene_span(const ab_scene *scene, abut_vec axis) {
    if (!scene->is_box) {
        return abut_shape_project(scene->shape, scene->pose, axis);
    }
    const abut_shape *box = scene->shape;
    duo low = duo_mul(duo_load(&box->core.min), duo_from(axis)),
        high = duo_mul(duo_load(&box->core.max), duo_from(axis));
    return (abut_interval){duo_x(duo_sum(duo_min(low, high))) - box->radius,
                           duo_x(duo_sum(duo_max(low, high))) + box->radius};
}

// How far a point is above the lowest one of the body at `at`.
AB_INLINE double height_above_feet(const ab_scene *scene, abut_vec at, abut_vec point) {
    abut_vec up = scene->settings->up;
    return vec_dot(vec_sub(point, at), up) - scene_span(scene, up).min;
}

#endif
