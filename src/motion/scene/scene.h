// A scene is one moving shape (the "body") and the solids that it moves among: a map's tiles, and
// any bodies of a world that the scene's owner supplies.
//
// The solids near a move are gathered once and grown into obstacles (obstacle.h), which go into a
// small cache. Each sweep or contact query is then a short loop over the cache. A query outside the
// cached window gathers again. A query with too many obstacles for the cache has them streamed to
// it one at a time, so nothing is allocated.
//
// A move has two tolerances. An obstacle's slack, a few roundings, is how deep the body may be in
// it. The scene's contact tolerance, which is far larger, is how near a surface must be to count as
// a contact.
#ifndef ABUT_MOTION_SCENE_SCENE_H
#define ABUT_MOTION_SCENE_SCENE_H

#include "base/hints.h"
#include "motion/scene/obstacle.h"
#include "motion/settings.h"
#include "narrow/union/piece_pair_set.h"
#include "narrow/union/piece_search.h"
#include "tiles/map.h"
#include "tiles/query/cell_boxes.h"

enum { AB_CACHED_OBSTACLES = 24, AB_CACHED_FACES = 64, AB_MOST_MOVE_CONTACTS = 12 };

// The body's contacts at one position, the nearest first.
typedef struct ab_move_contacts {
    abut_vec at;
    bool overlaps; // The body is in a solid by more than the slack.
    uint32_t count;
    // Two spare items hold the next obstacle's contacts until they are sorted into the list.
    ab_move_contact items[AB_MOST_MOVE_CONTACTS + 2];
} ab_move_contacts;

#define FOR_EACH_CONTACT(contact, contacts)                                                        \
    for (const ab_move_contact *(contact) = (contacts)->items;                                     \
         (contact) < (contacts)->items + (contacts)->count; (contact)++)

// The obstacles near a move. The cache takes most of a move's stack space, so scenes that are used
// in turn share one cache.
typedef struct ab_scene_cache {
    // The cache holds every obstacle that a position in this box can touch.
    abut_bounds window;
    uint32_t count, face_count;
    ab_move_contacts contacts; // The contacts at the last position that was asked about.
    union {
        struct {
            ab_obstacle obstacles[AB_CACHED_OBSTACLES];
            ab_obstacle_face faces[AB_CACHED_FACES];
        };
        ab_piece_pairs pairs; // Scratch space for a push-out, which reads no obstacles.
    };
} ab_scene_cache;

// Callbacks through which a scene's owner supplies bodies and filters, so that src/motion need not
// know about worlds.
typedef struct ab_scene_hooks {
    // Searches the solids of the other bodies, as ab_solids::search does. Null if there are none.
    bool (*search_bodies)(const void *owner, const ab_region *region, ab_solid_visitor visit,
                          void *context);
    // Whether a solid belongs to a body that is not static. Null if no solid does.
    bool (*is_movable)(const void *owner, const ab_source *source);
    // Whether the descriptor's `accept` lets a tile count. It is called only if there is an
    // `accept`.
    bool (*accepts)(const void *owner, const ab_source *source);
} ab_scene_hooks;

typedef struct ab_scene {
    // The caller of scene_begin() fills the fields from here to `cache`.
    const ab_settings *settings;
    const abut_map *map; // May be null.
    uint32_t ignore;     // The categories of tiles that are left out.
    const ab_scene_hooks *hooks;
    const void *owner;
    const abut_allocator *allocator;
    ab_scene_cache *cache;

    const abut_shape *shape;
    abut_pose pose;     // The shape's turn and mirror. `pose.at` is zero.
    abut_bounds bounds; // The shape's bounds under `pose`.
    bool is_box;        // The shape is an axis-aligned box with any radius, such as a circle.
    // The shape is concave and has met a point or a segment: see body_internal_edges.h.
    bool guards_body_seams;
    double size, extent; // The shape's longer side, and the largest coordinate of `bounds`.
    // The largest coordinate that the body has reached, which sets the size of rounding errors.
    double magnitude;
    double contact_tolerance; // A surface this near counts as a contact.

    // With `drops_all` the body falls through all one-way solids. With `drops_plank` it falls
    // through those whose top lies on the line dot(x, plank_normal) = plank_offset.
    bool drops_all, drops_plank;
    abut_vec plank_normal;
    double plank_offset;

    // During a ground move, the height along `up` of the point that the body stands on. Otherwise
    // it is infinite.
    double ground_height;
    // Movable bodies that reach above this height are left out. It is infinite, except while a
    // ground move looks for a ledge beyond a body that it will push.
    double skips_movable_above;

    // If the body at `soft_at` overlaps a movable body by up to `soft_depth`, that overlap is
    // allowed to stay, but not to deepen.
    double soft_depth;
    abut_vec soft_at;
} ab_scene;

// Empties the cache. Call this after a solid has moved, or another scene has used the cache.
AB_INLINE void scene_clear_cache(ab_scene *scene) {
    scene->cache->window.min.x = scene->cache->contacts.at.x = INFINITY;
    scene->cache->count = 0;
}

// Sets the tolerances for positions whose coordinates are up to `magnitude`.
AB_INLINE void scene_set_magnitude(ab_scene *scene, double magnitude) {
    scene->magnitude = magnitude + scene->extent;
    scene->contact_tolerance = contact_tolerance_at(scene->size, scene->magnitude);
}

// Resets the scene for another move of the same shape, from coordinates up to `magnitude`.
AB_INLINE void scene_restart(ab_scene *scene, double magnitude) {
    scene_set_magnitude(scene, magnitude);
    scene->drops_all = scene->drops_plank = false;
    scene->ground_height = scene->skips_movable_above = INFINITY;
    scene->soft_depth = 0;
    scene_clear_cache(scene);
}

// Sets the scene up for a move from `at`. The shape and the pose must be valid. Only the pose's
// turn and mirror are used.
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
    scene->guards_body_seams = false;
    if (AB_RARELY(!pose_is_translation(pose))) {
        abut_bounds turned = shape_loose_bounds(shape, &scene->pose);
        min = duo_load(&turned.min);
        max = duo_load(&turned.max);
        scene->is_box = false;
    }
    scene->bounds = (abut_bounds){duo_vec(min), duo_vec(max)};
    scene->extent = duo_x(duo_largest(duo_max(duo_neg(min), max)));
    scene_restart(scene, vec_largest(at));
}

// Whether the move ignores a solid: because the body drops through it, because it is a movable body
// above `skips_movable_above`, or because the descriptor's `accept` refuses the tile.
AB_INLINE bool scene_leaves_out(const ab_scene *scene, const ab_solid *solid) {
    if (solid_is_one_way(solid) &&
        (scene->drops_all ||
         (scene->drops_plank && fabs(convex_farthest(&solid->convex, scene->plank_normal) -
                                     scene->plank_offset) <= 2 * scene->contact_tolerance))) {
        return true;
    }
    if (source_is_body(&solid->source)) {
        return AB_RARELY(scene->skips_movable_above < INFINITY) &&
               convex_farthest(&solid->convex, scene->settings->up) > scene->skips_movable_above &&
               scene->hooks->is_movable(scene->owner, &solid->source);
    }
    return scene->settings->desc->accept && !scene->hooks->accepts(scene->owner, &solid->source);
}

// Whether a layer's full cells may be merged. They may if the move has no filter or response that
// could tell one cell from another.
AB_INLINE bool may_merge_cells(const ab_scene *scene, const ab_layer *layer) {
    const abut_move_desc *desc = scene->settings->desc;
    return !desc->accept && !(layer->categories & (scene->ignore | named_responses(desc)));
}

// Whether the body meets a layer's full cells as boxes (tiles/query/cell_boxes.h).
AB_INLINE bool scene_joins_cells(const ab_scene *scene, const ab_layer *layer) {
    return is_fine_grid(layer, scene->size) && may_merge_cells(scene, layer);
}

#define FOR_EACH_OBSTACLE(obstacle, cache)                                                         \
    for (const ab_obstacle *(obstacle) = (cache)->obstacles, *last_ = (obstacle) + (cache)->count; \
         (obstacle) < last_; (obstacle)++)

typedef void (*ab_obstacle_visitor)(void *context, const ab_obstacle *obstacle);

// The distance within which the body is in contact with an obstacle.
AB_INLINE double contact_reach(const ab_scene *scene, const ab_obstacle *obstacle) {
    return scene->contact_tolerance + AB_FIRM_SLACKS * obstacle->slack;
}

// The scene's shape at a position, in the form that the queries of narrow/union/solids.h take.
AB_INLINE ab_posed scene_posed(const ab_scene *scene, abut_vec at) {
    abut_pose pose = scene->pose;
    pose.at = at;
    return ab_pose_shape(scene->shape, &pose);
}

// The shape's projection onto a unit vector, measured from the shape's position.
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

// How far `point` is above the body's feet, which are its lowest point, when the body is at `at`.
AB_INLINE double height_above_feet(const ab_scene *scene, abut_vec at, abut_vec point) {
    abut_vec up = scene->settings->up;
    return vec_dot(vec_sub(point, at), up) - scene_span(scene, up).min;
}

#endif
