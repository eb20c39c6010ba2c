#include "world/separation/walls.h"

#include "motion/depenetrate.h"
#include "motion/move.h"
#include "world/query/world_solids.h"

// A body of several solid hitboxes slides along this many walls, which is enough for a corner.
enum { SLIDES_TOGETHER = 3 };

// Which walls count: all, or only one static body, or all but that one.
typedef struct wall_choice {
    enum { ALL_WALLS, ONLY_SLOT, ALL_BUT_SLOT } kind;
    uint32_t slot;
} wall_choice;

// One solid hitbox, and what is a wall to it.
typedef struct pusher {
    wall_choice walls; // Set before begin().
    const abut_world *world;
    const ab_hitbox *hitbox;
    ab_scene scene;
    ab_scene_cache cache;
} pusher;

typedef struct wall_search {
    const pusher *self;
    const ab_region *region;
    ab_solid_visitor visit;
    void *context;
} wall_search;

static bool visit_static(void *context, uint32_t slot) {
    const wall_search *search = context;
    const abut_world *world = search->self->world;
    wall_choice walls = search->self->walls;
    if (walls.kind == (slot == walls.slot ? ALL_BUT_SLOT : ONLY_SLOT)) {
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

static bool search_walls(const void *owner, const ab_region *region, ab_solid_visitor visit,
                         void *context) {
    const pusher *self = owner;
    return ab_statics_search(&self->world->statics, region, visit_static,
                             &(wall_search){self, region, visit, context});
}

AB_INLINE void begin_with(pusher *self, const abut_world *world, const ab_hitbox *hitbox,
                          const abut_shape *shape, const abut_pose *pose) {
    static const ab_scene_hooks with_statics = {.search_bodies = search_walls}, map_alone = {0};
    self->world = world;
    self->hitbox = hitbox;
    self->scene.settings = &ab_default_settings;
    self->scene.map = self->walls.kind == ONLY_SLOT ? NULL : world->map;
    self->scene.ignore = hitbox->ignore;
    self->scene.hooks = any_with(&world->bodies, TRAIT_STATIC) ? &with_statics : &map_alone;
    self->scene.owner = self;
    self->scene.allocator = &world->allocator;
    self->scene.cache = &self->cache;
    scene_begin(&self->scene, shape, pose, pose->at);
}

AB_INLINE void begin(pusher *self, const abut_world *world, const ab_hitbox *hitbox,
                     const abut_pose *pose) {
    begin_with(self, world, hitbox, shape_of(world, hitbox), pose);
}

static bool is_in_a_wall(const pusher *self, abut_vec at) {
    ab_posed body = scene_posed(&self->scene, at);
    ab_scene_solids walls = ab_solids_of_scene(&self->scene);
    return ab_solids_overlap(&body, &walls.solids).hit;
}

static const ab_hitbox *solid_from(const ab_bodies *bodies, const ab_hitbox *hitbox) {
    while (hitbox && !is_solid_hitbox(hitbox)) {
        hitbox = next_hitbox(bodies, hitbox);
    }
    return hitbox;
}

static const ab_hitbox *next_solid(const ab_bodies *bodies, const ab_hitbox *hitbox) {
    return solid_from(bodies, next_hitbox(bodies, hitbox));
}

static bool enters_a_wall(pusher *self, const ab_hitbox *first, abut_pose pose, abut_vec to) {
    for (const ab_hitbox *hitbox = first; hitbox;
         hitbox = next_solid(&self->world->bodies, hitbox)) {
        begin(self, self->world, hitbox, &pose);
        if (is_in_a_wall(self, to) && !is_in_a_wall(self, pose.at)) {
            return true;
        }
    }
    return false;
}

typedef struct stop {
    double t; // Infinite if nothing stops it.
    abut_vec at, normal;
} stop;

// A hitbox without area stops just short, since it could pass what it touched. It then rests on the
// wall, unless the rounding of a long move takes it only half-way there.
static stop advance_one(pusher *self, abut_vec at, abut_vec delta) {
    if (shape_has_area(self->scene.shape)) {
        ab_sweep_hit hit = advance(&self->scene, &at, delta);
        return hit.touch ? (stop){hit.t, at, hit.touch->normal} : (stop){.t = INFINITY};
    }
    ab_posed body = scene_posed(&self->scene, at);
    ab_scene_solids walls = ab_solids_of_scene(&self->scene);
    ab_strike strike = ab_solids_sweep(&body, delta, &walls.solids);
    if (!strike.hit) {
        return (stop){.t = INFINITY};
    }
    abut_vec normal = strike.impact.normal, met = vec_along(at, delta, strike.impact.t);
    double gap = resting_band_at(self->scene.size, vec_largest(met)) / 2;
    double t = greater(strike.impact.t - gap / greater(-vec_dot(delta, normal), DBL_MIN), 0);
    ab_posed there = scene_posed(&self->scene, vec_along(at, delta, t));
    t = ab_solids_distance(&there, &walls.solids, gap).distance > 0 ? t : t / 2;
    return (stop){t, vec_along(at, delta, t), normal};
}

// How far along `delta` all of the hitboxes can go. One that is in a wall already holds nothing up.
static stop advance_together(pusher *self, const ab_hitbox *first, abut_pose pose, abut_vec delta) {
    stop soonest = {.t = 1, .at = vec_add(pose.at, delta)};
    for (const ab_hitbox *hitbox = first; hitbox;
         hitbox = next_solid(&self->world->bodies, hitbox)) {
        begin(self, self->world, hitbox, &pose);
        stop next = is_in_a_wall(self, pose.at) ? soonest : advance_one(self, pose.at, delta);
        soonest = next.t < soonest.t ? next : soonest;
    }
    return soonest;
}

// The move that frees the first hitbox that is in a wall, or none.
static abut_vec way_out(pusher *self, const ab_hitbox *first, abut_pose pose) {
    abut_vec freed = pose.at;
    for (const ab_hitbox *hitbox = first; hitbox && vec_equal(freed, pose.at);
         hitbox = next_solid(&self->world->bodies, hitbox)) {
        begin(self, self->world, hitbox, &pose);
        ab_push_out(&self->scene, &freed);
    }
    return vec_sub(freed, pose.at);
}

static abut_vec slide_together(pusher *self, const ab_hitbox *first, abut_pose pose,
                               abut_vec delta) {
    abut_vec out = way_out(self, first, pose);
    delta = vec_is_zero(out) ? delta : out;
    for (int i = 0; i < SLIDES_TOGETHER && !is_standstill(delta); i++) {
        stop next = advance_together(self, first, pose, delta);
        if (enters_a_wall(self, first, pose, next.at)) {
            break;
        }
        pose.at = next.at;
        delta = along_surface(vec_scale(delta, 1 - next.t), next.normal);
    }
    return pose.at;
}

static abut_vec slide_on(const abut_world *world, wall_choice walls, uint32_t slot, abut_vec from,
                         abut_vec delta) {
    const ab_bodies *bodies = &world->bodies;
    const ab_hitbox *first = solid_from(bodies, FIRST_HITBOX(bodies, slot));
    if (!first || !has_walls(world)) {
        return vec_add(from, delta);
    }
    abut_pose pose = bodies->poses[slot];
    pose.at = from;
    pusher self;
    self.walls = walls;
    begin(&self, world, first, &pose);
    return next_solid(bodies, first) || !shape_has_area(self.scene.shape)
               ? slide_together(&self, first, pose, delta)
               : ab_slide(&self.scene, from, delta);
}

abut_vec ab_slide_on_walls(const abut_world *world, uint32_t slot, abut_vec from, abut_vec delta) {
    return slide_on(world, (wall_choice){ALL_WALLS, 0}, slot, from, delta);
}

// To the wall, the body comes the other way. What the wall refuses of that move is the shove.
abut_vec ab_shoved_by_wall(const abut_world *world, uint32_t slot, uint32_t wall, abut_vec delta) {
    abut_vec at = world->bodies.poses[slot].at, back = vec_neg(delta);
    abut_vec shove =
        vec_sub(slide_on(world, (wall_choice){ONLY_SLOT, wall}, slot, at, back), vec_add(at, back));
    return vec_is_zero(shove) ? at
                              : slide_on(world, (wall_choice){ALL_BUT_SLOT, wall}, slot, at, shove);
}

bool ab_fence_body(const abut_world *world, uint32_t slot, abut_vec at, double reach,
                   ab_fence *fence) {
    const ab_bodies *bodies = &world->bodies;
    abut_pose pose = bodies->poses[slot];
    pose.at = at;
    fence_begin(fence, reach);
    for (const ab_hitbox *hitbox = solid_from(bodies, FIRST_HITBOX(bodies, slot)); hitbox;
         hitbox = next_solid(bodies, hitbox)) {
        pusher self;
        self.walls = (wall_choice){ALL_WALLS, 0};
        begin(&self, world, hitbox, &pose);
        if (!ab_fence_in(fence, &self.scene, at, reach)) {
            return false;
        }
        // A hitbox without area could pass along a seam that it touches.
        fence->reach = shape_has_area(self.scene.shape) ? fence->reach : -1;
    }
    return true;
}

static bool stop_at_first(void *context, uint32_t slot) {
    (void)context;
    (void)slot;
    return false;
}

static uint64_t near_tiles(const abut_world *world, const abut_bounds *boxes, size_t count) {
    static const ab_hitbox point = {.category = 1};
    abut_vec ways[AB_CULLED_AT_ONCE][2]; // A point's way along a diagonal has the box's bounds.
    for (size_t i = 0; i < count; i++) {
        ways[i][0] = boxes[i].min;
        ways[i][1] = vec_sub(boxes[i].max, boxes[i].min);
    }
    pusher self;
    self.walls = (wall_choice){ALL_WALLS, 0};
    begin_with(&self, world, &point, &ab_origin, &(abut_pose){0});
    return ab_scene_cull(&self.scene, &ways[0][0], &ways[0][1], sizeof *ways, count);
}

uint64_t ab_near_walls(const abut_world *world, const abut_bounds *boxes, size_t count) {
    static const ab_reach still = {.limit = 0};
    const ab_statics *statics = &world->statics;
    uint64_t near = world->map ? near_tiles(world, boxes, count) : 0;
    for (size_t i = 0; statics->slots.count > 0 && i < count; i++) {
        if (bounds_meet(boxes[i], statics->all) && !(near >> i & 1) &&
            !ab_statics_search(statics, &(ab_region){boxes[i], &still}, stop_at_first, NULL)) {
            near |= (uint64_t)1 << i;
        }
    }
    return near;
}
