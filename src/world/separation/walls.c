// Moving a body among the world's walls, which are the map and the static bodies.
//
// A body with one solid hitbox, which has area, uses the collide-and-slide of motion/. Any other
// body has a simpler loop, which sweeps each hitbox in turn and stops at the earliest hit.
#include "world/separation/walls.h"

#include "motion/depenetrate.h"
#include "motion/move.h"
#include "narrow/union/distance.h"
#include "narrow/union/overlap.h"
#include "narrow/union/sweep.h"
#include "world/query/world_solids.h"

// A body with several solid hitboxes slides along at most this many walls: enough for a corner.
enum { MOST_MULTI_HITBOX_SLIDES = 3 };

// Which walls count: all of them, only the static body in `slot`, or all but that body.
typedef struct wall_choice {
    enum { ALL_WALLS, ONLY_ONE_WALL, ALL_BUT_ONE_WALL } kind;
    uint32_t slot;
} wall_choice;

// One solid hitbox, with the motion scene of the walls that stop it.
typedef struct wall_mover {
    wall_choice walls; // Must be set before begin_wall_mover().
    const abut_world *world;
    const ab_hitbox *hitbox;
    ab_scene scene;
    ab_scene_cache cache;
} wall_mover;

typedef struct static_wall_search {
    const wall_mover *self;
    const ab_region *region;
    ab_solid_visitor visit;
    void *context;
} static_wall_search;

static bool visit_static_wall(void *context, uint32_t slot) {
    const static_wall_search *search = context;
    const abut_world *world = search->self->world;
    wall_choice walls = search->self->walls;
    if (walls.kind == (slot == walls.slot ? ALL_BUT_ONE_WALL : ONLY_ONE_WALL)) {
        return true;
    }
    uint32_t index = 0;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(&world->bodies, slot); hitbox;
         hitbox = next_hitbox(&world->bodies, hitbox), index++) {
        if (!hitbox->sensor && hitboxes_meet(search->self->hitbox, hitbox) &&
            !ab_search_hitbox(world, slot, hitbox, index, &world->bodies.poses[slot],
                              search->region, search->visit, search->context)) {
            return false;
        }
    }
    return true;
}

static bool search_static_walls(const void *owner, const ab_region *region, ab_solid_visitor visit,
                                void *context) {
    const wall_mover *self = owner;
    return ab_statics_search(&self->world->statics, region, visit_static_wall,
                             &(static_wall_search){self, region, visit, context});
}

AB_INLINE void begin_wall_mover_with(wall_mover *self, const abut_world *world,
                                     const ab_hitbox *hitbox, const abut_shape *shape,
                                     const abut_pose *pose) {
    static const ab_scene_hooks with_statics = {.search_bodies = search_static_walls},
                                map_alone = {0};
    self->world = world;
    self->hitbox = hitbox;
    self->scene.settings = &ab_default_settings;
    self->scene.map = self->walls.kind == ONLY_ONE_WALL ? NULL : world->map;
    self->scene.ignore = hitbox->ignore;
    self->scene.hooks = any_body_has(&world->bodies, TRAIT_STATIC) ? &with_statics : &map_alone;
    self->scene.owner = self;
    self->scene.allocator = &world->allocator;
    self->scene.cache = &self->cache;
    scene_begin(&self->scene, shape, pose, pose->at);
}

AB_INLINE void begin_wall_mover(wall_mover *self, const abut_world *world, const ab_hitbox *hitbox,
                                const abut_pose *pose) {
    begin_wall_mover_with(self, world, hitbox, shape_of(world, hitbox), pose);
}

static bool is_in_a_wall(const wall_mover *self, abut_vec at) {
    ab_posed body = scene_posed(&self->scene, at);
    ab_scene_solids walls = ab_solids_of_scene(&self->scene);
    return ab_solids_overlap(&body, &walls.solids).hit;
}

static const ab_hitbox *first_solid_hitbox_from(const ab_bodies *bodies, const ab_hitbox *hitbox) {
    while (hitbox && !is_solid_hitbox(hitbox)) {
        hitbox = next_hitbox(bodies, hitbox);
    }
    return hitbox;
}

static const ab_hitbox *next_solid_hitbox(const ab_bodies *bodies, const ab_hitbox *hitbox) {
    return first_solid_hitbox_from(bodies, next_hitbox(bodies, hitbox));
}

// Whether any solid hitbox, from `first` on, is in a wall at `to` but is not in one at `pose`.
static bool enters_a_wall(wall_mover *self, const ab_hitbox *first, abut_pose pose, abut_vec to) {
    for (const ab_hitbox *hitbox = first; hitbox;
         hitbox = next_solid_hitbox(&self->world->bodies, hitbox)) {
        begin_wall_mover(self, self->world, hitbox, &pose);
        if (is_in_a_wall(self, to) && !is_in_a_wall(self, pose.at)) {
            return true;
        }
    }
    return false;
}

typedef struct wall_stop {
    double t; // The fraction of the move that was made, or infinity if nothing was hit.
    abut_vec at, normal;
} wall_stop;

// Sweeps one hitbox to its first wall. A point or a segment could pass through a wall that it
// touched, so it stops half the contact tolerance short. If the rounding of a long move leaves it
// touching even so, it goes only half as far.
static wall_stop sweep_hitbox_to_wall(wall_mover *self, abut_vec at, abut_vec delta) {
    if (shape_has_area(self->scene.shape)) {
        ab_sweep_hit hit = advance_body(&self->scene, &at, delta);
        return hit.contact ? (wall_stop){hit.t, at, hit.contact->normal}
                           : (wall_stop){.t = INFINITY};
    }
    ab_posed body = scene_posed(&self->scene, at);
    ab_scene_solids walls = ab_solids_of_scene(&self->scene);
    ab_solids_hit sweep_hit = ab_solids_sweep(&body, delta, &walls.solids);
    if (!sweep_hit.hit) {
        return (wall_stop){.t = INFINITY};
    }
    abut_vec normal = sweep_hit.impact.normal, met = vec_along(at, delta, sweep_hit.impact.t);
    double gap = contact_tolerance_at(self->scene.size, vec_largest(met)) / 2;
    double t = greater(sweep_hit.impact.t - gap / greater(-vec_dot(delta, normal), DBL_MIN), 0);
    ab_posed there = scene_posed(&self->scene, vec_along(at, delta, t));
    t = ab_solids_distance(&there, &walls.solids, gap).distance > 0 ? t : t / 2;
    return (wall_stop){t, vec_along(at, delta, t), normal};
}

// The earliest stop of any solid hitbox along `delta`. A hitbox that is already in a wall is
// skipped.
static wall_stop sweep_hitboxes_to_wall(wall_mover *self, const ab_hitbox *first, abut_pose pose,
                                        abut_vec delta) {
    wall_stop soonest = {.t = 1, .at = vec_add(pose.at, delta)};
    for (const ab_hitbox *hitbox = first; hitbox;
         hitbox = next_solid_hitbox(&self->world->bodies, hitbox)) {
        begin_wall_mover(self, self->world, hitbox, &pose);
        wall_stop next =
            is_in_a_wall(self, pose.at) ? soonest : sweep_hitbox_to_wall(self, pose.at, delta);
        soonest = next.t < soonest.t ? next : soonest;
    }
    return soonest;
}

// The move that frees the first hitbox that is in a wall, or zero if none is.
static abut_vec first_hitbox_push_out(wall_mover *self, const ab_hitbox *first, abut_pose pose) {
    abut_vec freed = pose.at;
    for (const ab_hitbox *hitbox = first; hitbox && vec_equal(freed, pose.at);
         hitbox = next_solid_hitbox(&self->world->bodies, hitbox)) {
        begin_wall_mover(self, self->world, hitbox, &pose);
        ab_push_out(&self->scene, &freed);
    }
    return vec_sub(freed, pose.at);
}

static abut_vec slide_hitboxes_together(wall_mover *self, const ab_hitbox *first, abut_pose pose,
                                        abut_vec delta) {
    abut_vec out = first_hitbox_push_out(self, first, pose);
    delta = vec_is_zero(out) ? delta : out;
    for (int i = 0; i < MOST_MULTI_HITBOX_SLIDES && !is_standstill(delta); i++) {
        wall_stop next = sweep_hitboxes_to_wall(self, first, pose, delta);
        if (enters_a_wall(self, first, pose, next.at)) {
            break;
        }
        pose.at = next.at;
        delta = along_surface(vec_scale(delta, 1 - next.t), next.normal);
    }
    return pose.at;
}

static abut_vec slide_on_chosen_walls(const abut_world *world, wall_choice walls, uint32_t slot,
                                      abut_vec from, abut_vec delta) {
    const ab_bodies *bodies = &world->bodies;
    const ab_hitbox *first = first_solid_hitbox_from(bodies, FIRST_HITBOX(bodies, slot));
    if (!first || !world_has_walls(world)) {
        return vec_add(from, delta);
    }
    abut_pose pose = bodies->poses[slot];
    pose.at = from;
    wall_mover self;
    self.walls = walls;
    begin_wall_mover(&self, world, first, &pose);
    return next_solid_hitbox(bodies, first) || !shape_has_area(self.scene.shape)
               ? slide_hitboxes_together(&self, first, pose, delta)
               : ab_slide(&self.scene, from, delta);
}

abut_vec ab_slide_on_walls(const abut_world *world, uint32_t slot, abut_vec from, abut_vec delta) {
    return slide_on_chosen_walls(world, (wall_choice){ALL_WALLS, 0}, slot, from, delta);
}

// Seen from the wall, the body moves by `-delta`. The part of that move which the wall blocks is
// the push.
abut_vec ab_push_by_wall(const abut_world *world, uint32_t slot, uint32_t wall, abut_vec delta) {
    abut_vec at = world->bodies.poses[slot].at, back = vec_neg(delta);
    abut_vec push =
        vec_sub(slide_on_chosen_walls(world, (wall_choice){ONLY_ONE_WALL, wall}, slot, at, back),
                vec_add(at, back));
    return vec_is_zero(push) ? at
                             : slide_on_chosen_walls(world, (wall_choice){ALL_BUT_ONE_WALL, wall},
                                                     slot, at, push);
}

bool ab_find_body_free_region(const abut_world *world, uint32_t slot, abut_vec at, double reach,
                              ab_free_region *region) {
    const ab_bodies *bodies = &world->bodies;
    abut_pose pose = bodies->poses[slot];
    pose.at = at;
    free_region_begin(region, reach);
    for (const ab_hitbox *hitbox = first_solid_hitbox_from(bodies, FIRST_HITBOX(bodies, slot));
         hitbox; hitbox = next_solid_hitbox(bodies, hitbox)) {
        wall_mover self;
        self.walls = (wall_choice){ALL_WALLS, 0};
        begin_wall_mover(&self, world, hitbox, &pose);
        if (!ab_add_to_free_region(region, &self.scene, at, reach)) {
            return false;
        }
        // A point or a segment could slip along an internal edge that it touches. A negative reach
        // says that none of its moves is known to be free.
        region->reach = shape_has_area(self.scene.shape) ? region->reach : -1;
    }
    return true;
}

static bool stop_at_first_static(void *context, uint32_t slot) {
    (void)context;
    (void)slot;
    return false;
}

static uint64_t boxes_near_tiles(const abut_world *world, const abut_bounds *boxes, size_t count) {
    static const ab_hitbox point = {.category = 1};
    // ab_scene_cull() takes moves, so each box is given as a point that moves along its diagonal.
    abut_vec diagonals[AB_CULLED_AT_ONCE][2];
    for (size_t i = 0; i < count; i++) {
        diagonals[i][0] = boxes[i].min;
        diagonals[i][1] = vec_sub(boxes[i].max, boxes[i].min);
    }
    wall_mover self;
    self.walls = (wall_choice){ALL_WALLS, 0};
    begin_wall_mover_with(&self, world, &point, &ab_point_shape, &(abut_pose){0});
    return ab_scene_cull(&self.scene, &diagonals[0][0], &diagonals[0][1], sizeof *diagonals, count);
}

uint64_t ab_near_walls(const abut_world *world, const abut_bounds *boxes, size_t count) {
    static const ab_reach no_sweep = {.limit = 0};
    const ab_static_index *statics = &world->statics;
    uint64_t near = world->map ? boxes_near_tiles(world, boxes, count) : 0;
    for (size_t i = 0; statics->slots.count > 0 && i < count; i++) {
        if (bounds_meet(boxes[i], statics->all) && !(near >> i & 1) &&
            !ab_statics_search(statics, &(ab_region){boxes[i], &no_sweep}, stop_at_first_static,
                               NULL)) {
            near |= (uint64_t)1 << i;
        }
    }
    return near;
}
