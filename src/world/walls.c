#include "world/walls.h"

#include "tiles/slide.h"
#include "world/world_solids.h"

// A body of several solid hitboxes slides along this many walls, which is enough for a corner.
enum { SLIDES_TOGETHER = 3 };

// One solid hitbox, and what is a wall to it.
typedef struct pusher {
    const abut_world *world;
    const ab_hitbox *hitbox;
    ab_posed posed;
    ab_world_solids walls;
} pusher;

static bool is_wall(void *context, uint32_t slot, const ab_hitbox *hitbox, uint32_t index) {
    (void)index;
    const pusher *self = context;
    return (self->world->bodies.traits[slot] & TRAIT_STATIC) && !hitbox->sensor &&
           hitboxes_meet(self->hitbox, hitbox);
}

static void begin(pusher *self, const abut_world *world, const ab_hitbox *hitbox, abut_pose pose) {
    self->world = world;
    self->hitbox = hitbox;
    self->posed = ab_pose_shape(shape_of(world, hitbox), &pose);
    ab_world_solids_begin(&self->walls, world, world->map, (abut_filter){.ignore = hitbox->ignore},
                          any_with(&world->bodies, TRAIT_STATIC) ? is_wall : NULL, self);
}

static const ab_hitbox *solid_from(const ab_bodies *bodies, const ab_hitbox *hitbox) {
    while (hitbox && (!makes_contacts(hitbox) || hitbox->sensor)) {
        hitbox = next_hitbox(bodies, hitbox);
    }
    return hitbox;
}

static const ab_hitbox *next_solid(const ab_bodies *bodies, const ab_hitbox *hitbox) {
    return solid_from(bodies, next_hitbox(bodies, hitbox));
}

static bool enters_a_wall(const abut_world *world, const ab_hitbox *first, abut_pose pose,
                          abut_vec to) {
    for (const ab_hitbox *hitbox = first; hitbox; hitbox = next_solid(&world->bodies, hitbox)) {
        pusher self;
        begin(&self, world, hitbox, pose);
        ab_posed there = posed_at(&self.posed, to);
        if (ab_solids_overlap(&there, &self.walls.solids).hit &&
            !ab_solids_overlap(&self.posed, &self.walls.solids).hit) {
            return true;
        }
    }
    return false;
}

// How far along `delta` all of the hitboxes can go. One that is in a wall already holds nothing
// up, and one without area stops short, since it could pass what it touched.
static ab_strike advance_together(const abut_world *world, const ab_hitbox *first, abut_pose pose,
                                  abut_vec delta, abut_vec *to) {
    ab_strike soonest = {.impact.t = 1};
    *to = vec_add(pose.at, delta);
    for (const ab_hitbox *hitbox = first; hitbox; hitbox = next_solid(&world->bodies, hitbox)) {
        pusher self;
        begin(&self, world, hitbox, pose);
        if (ab_solids_overlap(&self.posed, &self.walls.solids).hit) {
            continue;
        }
        bool has_area = shape_has_area(self.posed.shape);
        ab_strike strike = has_area
                               ? ab_advance(&self.posed, delta, &self.walls.solids)
                               : ab_solids_sweep(&self.posed, delta, &self.walls.solids, false);
        strike.impact.t /= has_area ? 1 : 2;
        if (strike.hit && (!soonest.hit || strike.impact.t < soonest.impact.t)) {
            soonest = strike;
            *to = has_area ? self.posed.pose.at : vec_along(pose.at, delta, strike.impact.t);
        }
    }
    return soonest;
}

// The move that frees the first hitbox that is in a wall, or none.
static abut_vec way_out(const abut_world *world, const ab_hitbox *first, abut_pose pose) {
    for (const ab_hitbox *hitbox = first; hitbox; hitbox = next_solid(&world->bodies, hitbox)) {
        pusher self;
        begin(&self, world, hitbox, pose);
        ab_free_body(&self.posed, &self.walls.solids);
        if (!vec_equal(self.posed.pose.at, pose.at)) {
            return vec_sub(self.posed.pose.at, pose.at);
        }
    }
    return vec(0, 0);
}

static abut_vec slide_together(const abut_world *world, const ab_hitbox *first, abut_pose pose,
                               abut_vec delta) {
    abut_vec out = way_out(world, first, pose);
    delta = vec_is_zero(out) ? delta : out;
    for (int i = 0; i < SLIDES_TOGETHER && !is_standstill(delta); i++) {
        abut_vec to;
        ab_strike strike = advance_together(world, first, pose, delta, &to);
        if (enters_a_wall(world, first, pose, to)) {
            break;
        }
        pose.at = to;
        delta = along_surface(vec_scale(delta, 1 - strike.impact.t), strike.impact.normal);
    }
    return pose.at;
}

abut_vec ab_slide_on_walls(const abut_world *world, uint32_t slot, abut_vec from, abut_vec delta) {
    const ab_bodies *bodies = &world->bodies;
    const ab_hitbox *first = solid_from(bodies, FIRST_HITBOX(bodies, slot));
    bool has_statics = any_with(bodies, TRAIT_STATIC);
    if (!first || (!world->map && !has_statics)) {
        return vec_add(from, delta);
    }
    abut_pose pose = bodies->poses[slot];
    pose.at = from;
    if (next_solid(bodies, first) || !shape_has_area(shape_of(world, first))) {
        return slide_together(world, first, pose, delta);
    }
    if (!has_statics) {
        return ab_slide_in_map(world->map, shape_of(world, first), &pose, delta, first->ignore);
    }
    pusher self;
    begin(&self, world, first, pose);
    return ab_free_and_slide(&self.posed, delta, &self.walls.solids);
}
