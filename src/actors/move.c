// The calls that move shapes and bodies, one at a time and in batches.
#include "motion/move.h"

#include "actors/hit_list.h"
#include "actors/platforms/find_riders.h"
#include "actors/push_bodies.h"
#include "actors/stack_on_walker.h"
#include "base/bits.h"
#include "base/strided.h"
#include "motion/surfaces.h"

// One call. It moves one actor after another.
typedef struct call {
    ab_actor actor;
    ab_move move;
    ab_hit_list list;
    ab_surfaces surfaces;
    abut_surface named[AB_SURFACE_KINDS];
    abut_vec start;
    size_t hits_used; // By the moves before this one.
    ab_stage stage;
} call;

static abut_response respond(void *owner, const ab_source *source) {
    const call *self = owner;
    const abut_move_desc *desc = self->stage.settings.desc;
    uint32_t category = ab_query_name(&self->actor.query, source).category;
    if (category & desc->push) {
        return is_movable(self->stage.world, source) ? ABUT_PUSH : ABUT_SLIDE;
    }
    if (category & (desc->stop | desc->bounce)) {
        return category & desc->stop ? ABUT_STOP : ABUT_BOUNCE;
    }
    return category & desc->slide ? ABUT_SLIDE : desc->response;
}

static bool push(void *owner, const ab_touch *touch, abut_vec at, abut_vec rest) {
    call *self = owner;
    self->actor.at = at;
    return ab_push_ahead(&self->actor, touch, rest,
                         (ab_push_scope){self->stage.settings.desc->push, .riders = true});
}

static void pass(void *owner, abut_vec at, double time) {
    ab_hit_list_to(&((call *)owner)->list, at, time);
}

static void hit(void *owner, const ab_touch *touch, abut_response response) {
    ab_hit_list_add(&((call *)owner)->list, touch, response);
}

AB_INLINE abut_status begin_call(call *self, const abut_world *world, const abut_move_desc *desc) {
    static const ab_move_hooks hooks = {respond, push, pass, hit};
    self->move.scene = &self->actor.scene;
    self->move.hooks = &hooks;
    self->move.owner = self;
    self->hits_used = 0;
    return stage_begin(&self->stage, world, desc);
}

// Moves the actor that has been begun. It is the call's body number `index`.
AB_INLINE void make_move(call *self, duo from, duo delta, size_t index) {
    const abut_move_desc *desc = self->stage.settings.desc;
    ab_move *move = &self->move;
    duo_store(&move->at, from);
    duo_store(&self->start, from);
    move->listing = desc->hits;
    move->was_on_ground =
        desc->was_on_ground && (!desc->flags || (desc->flags[index] & ABUT_ON_GROUND));
    if (AB_RARELY(move->listing)) {
        size_t room = desc->hit_capacity - self->hits_used;
        self->list = (ab_hit_list){&self->actor, desc->hits + self->hits_used,
                                   room < UINT32_MAX ? room : UINT32_MAX, .at = move->at};
    }
    ab_make_move(move, delta);
}

AB_INLINE abut_vec without_fall(const ab_settings *settings, abut_vec move) {
    return vec_dot(move, settings->up) < 0 ? upright(settings, vec_dot(move, settings->side), 0)
                                           : move;
}

// Names the surfaces, and takes what the ground holds up out of the move.
static void name_surfaces(call *self) {
    ab_move *move = &self->move;
    for (uint32_t left = self->surfaces.found; left; left &= left - 1) {
        int kind = lowest_bit(left);
        const ab_surface *surface = &self->surfaces.of[kind];
        self->named[kind].normal = surface->normal;
        name_source(&self->actor.query, &surface->source, &self->named[kind].found);
    }
    if ((self->surfaces.found & ABUT_ON_GROUND) &&
        slides_on(response_to(move, &self->surfaces.of[AB_GROUND].source))) {
        move->deflected = without_fall(&self->stage.settings, move->deflected);
        move->remainder = without_fall(&self->stage.settings, move->remainder);
    }
}

// Settles whether the move has failed, and if asked, what it ends in touch with.
AB_INLINE abut_status end_move(call *self, duo delta, size_t index, bool has_result,
                               bool needs_ground) {
    const ab_settings *settings = &self->stage.settings;
    ab_move *move = &self->move;
    self->surfaces.found = 0;
    if (AB_RARELY(move->status != ABUT_OK)) {
        *move =
            (ab_move){move->scene, move->hooks, self, .at = self->start, .status = move->status};
    } else if ((has_result || needs_ground || settings->desc->flags) && !move->stuck &&
               !move->in_the_open) {
        ab_find_surfaces(move->scene, move->at, duo_vec(delta), &self->surfaces);
        if (has_result) {
            name_surfaces(self);
        }
    }
    self->hits_used += move->listing ? self->list.count : 0;
    if (settings->desc->flags && move->status == ABUT_OK) {
        uint32_t flags = self->surfaces.found |
                         (uint32_t)(move->at_ledge * ABUT_AT_LEDGE | move->stuck * ABUT_STUCK |
                                    move->cut_short * ABUT_CUT_SHORT);
        settings->desc->flags[index] = (uint8_t)flags;
    }
    return blame(settings, move->status, "move");
}

static AB_NOINLINE abut_move_result failed(abut_status status, abut_vec at) {
    return (abut_move_result){.status = status, .position = at};
}

AB_INLINE const abut_surface *surface_of(const call *self, int kind) {
    static const abut_surface none = {.normal = {0, 0}};
    const abut_surface *const choices[] = {&none, &self->named[kind]};
    return choices[self->surfaces.found >> kind & 1];
}

// Every field is given, so that each is stored once, straight into the caller's result. Compilers
// clear or copy a whole struct of this size with a slow string instruction.
static abut_move_result result_of(const call *self) {
    const ab_move *move = &self->move;
    uint32_t found = self->surfaces.found;
    return (abut_move_result){.status = move->status,
                              .stuck = move->stuck,
                              .cut_short = move->cut_short,
                              .on_ground = found & ABUT_ON_GROUND,
                              .on_ceiling = found & ABUT_ON_CEILING,
                              .on_wall = found & ABUT_ON_WALL,
                              .on_left_wall = found & ABUT_ON_LEFT_WALL,
                              .on_right_wall = found & ABUT_ON_RIGHT_WALL,
                              .at_ledge = move->at_ledge,
                              .hit_count = move->listing ? self->list.count : 0,
                              .hits_dropped = move->listing ? self->list.dropped : move->hit_count,
                              .position = move->at,
                              .deflected = move->deflected,
                              .remainder = move->remainder,
                              .ground = *surface_of(self, AB_GROUND),
                              .ceiling = *surface_of(self, AB_CEILING),
                              .wall = *surface_of(self, AB_WALL),
                              .left_wall = *surface_of(self, AB_LEFT_WALL),
                              .right_wall = *surface_of(self, AB_RIGHT_WALL),
                              .reserved = {0, 0, 0, 0}};
}

// Moves a shape. `pending` takes what it pushes, and is null if there is no world.
AB_INLINE void move_shape(call *self, const abut_shape *shape, const abut_pose *pose, duo delta,
                          ab_pending *pending) {
    ab_actor_begin(&self->actor, &self->stage, shape, pose);
    self->actor.pending = pending;
    make_move(self, duo_load(&self->actor.at), delta, 0);
    self->move.status = first_failure(self->move.status, pending ? pending->status : ABUT_OK);
    end_move(self, delta, 0, true, false);
}

AB_INLINE abut_status check_shape_move(const call *self, const abut_shape *shape,
                                       const abut_pose *pose, abut_vec delta) {
    duo far = duo_add(duo_abs(duo_load(&pose->at)), duo_abs(duo_of(delta.x, delta.y)));
    if (shape && shape->form != FORM_NONE && shape_has_area(shape) &&
        duo_at_most(far, duo_all(AB_MAX_COORDINATE)) == DUO_BOTH &&
        duo_at_most(duo_abs(duo_load(&pose->turn)), duo_all(0)) == DUO_BOTH) {
        return ABUT_OK;
    }
    abut_status status = ab_check_mover(&self->stage.settings, shape, pose);
    return status != ABUT_OK ? status : blame(&self->stage.settings, check_vec(delta), "delta");
}

AB_INLINE abut_status begin_in_map(call *self, const abut_map *map, const abut_shape *shape,
                                   const abut_pose *pose, abut_vec delta,
                                   const abut_move_desc *desc) {
    abut_status status = begin_call(self, NULL, desc);
    self->stage.map = map;
    status = status != ABUT_OK ? status : check_shape_move(self, shape, pose, delta);
    return status != ABUT_OK || map ? status
                                    : blame(&self->stage.settings, ABUT_BAD_ARGUMENT, "map");
}

abut_move_result abut_map_move(const abut_map *map, const abut_shape *shape, abut_pose pose,
                               abut_vec delta, const abut_move_desc *desc) {
    call self;
    abut_status status = begin_in_map(&self, map, shape, &pose, delta, desc);
    if (status != ABUT_OK) {
        return failed(status, pose.at);
    }
    move_shape(&self, shape, &pose, duo_from(delta), NULL);
    return result_of(&self);
}

abut_move_result abut_move(const abut_world *world, const abut_shape *shape, abut_pose pose,
                           abut_vec delta, const abut_move_desc *desc) {
    call self;
    abut_status status = begin_call(&self, world, desc);
    status = status != ABUT_OK ? status : check_shape_move(&self, shape, &pose, delta);
    if (status != ABUT_OK || !world) {
        return failed(status != ABUT_OK ? status
                                        : blame(&self.stage.settings, ABUT_BAD_ARGUMENT, "world"),
                      pose.at);
    }
    ab_pending pending;
    pending_begin(&pending);
    move_shape(&self, shape, &pose, duo_from(delta), &pending);
    return result_of(&self);
}

AB_INLINE void begin_body_move(call *self, uint32_t slot, ab_pending *pending) {
    pending_begin_with(pending, self->stage.world, slot);
    ab_actor_begin_body(&self->actor, &self->stage, slot, NULL);
    self->actor.pending = pending;
}

static AB_NOINLINE void move_under_load(call *self, duo delta, size_t index, uint32_t overhead) {
    ab_actor *actor = &self->actor;
    ab_pending *pending = actor->pending;
    self->stage.shows_mover = true;
    for (bool riders_only = false, done = false; !done; riders_only = true) {
        begin_body_move(self, actor->slot, pending);
        ab_lift_load(actor, duo_vec(delta), overhead, riders_only);
        make_move(self, duo_load(&actor->at), delta, index);
        pending->entries->at = self->move.at;
        done = ab_set_load_down(actor);
    }
    self->stage.shows_mover = false;
}

// Few walkers have a load, so one looks for it only when something has got in its way.
static AB_NOINLINE void walk_again_if_loaded(call *self, duo delta, size_t index) {
    ab_actor *actor = &self->actor;
    uint32_t overhead = ab_body_overhead(actor, self->move.at);
    if (overhead != AB_NO_SLOT) {
        move_under_load(self, delta, index, overhead);
    }
}

// A body that was pushed may have left its carrier. One that rode has not.
AB_INLINE void commit(const call *self, ab_pending *pending, abut_world *world) {
    uint32_t carrier = self->surfaces.found & ABUT_ON_GROUND
                           ? carrier_named(&self->surfaces.of[AB_GROUND].source)
                           : CARRIER_NONE;
    carrier = self->stage.settings.has_up && !self->move.stuck ? carrier : CARRIER_UNKNOWN;
    if (AB_RARELY(self->actor.scene.soft_depth > 0) && is_pinched(&self->actor)) {
        carrier = CARRIER_PINCHED;
    }
    move_body(world, self->actor.slot, self->move.at);
    set_carrier(&world->bodies, self->actor.slot, carrier);
    FOR_EACH_OTHER(entry, pending) {
        move_body(world, entry->slot, entry->at);
        if (entry->rides) {
            set_carrier(&world->bodies, entry->slot, entry->carrier);
        }
    }
}

AB_INLINE abut_status move_in_world(call *self, abut_world *world, uint32_t slot, duo delta,
                                    size_t index, bool has_result) {
    const abut_move_desc *desc = self->stage.settings.desc;
    const ab_move *move = &self->move;
    ab_pending pending;
    self->stage.has_the_world = !desc->dry_run && !desc->accept;
    self->stage.mover = slot;
    begin_body_move(self, slot, &pending);
    if (AB_RARELY(desc->carry_riders && !desc->skip_bodies)) {
        move_under_load(self, delta, index, AB_NO_SLOT);
    } else {
        make_move(self, duo_load(&self->actor.at), delta, index);
        if (AB_RARELY(move->met_wall && !self->actor.options.skip_bodies)) {
            walk_again_if_loaded(self, delta, index);
        }
    }
    pending.entries[0].at = move->at;
    bool in_range = pending_is_in_range(&pending);
    self->move.status =
        in_range ? first_failure(self->move.status, pending.status) : ABUT_OUT_OF_RANGE;
    abut_status status = end_move(self, delta, index, has_result, self->stage.settings.has_up);
    if (status == ABUT_OK && !desc->dry_run) {
        commit(self, &pending, world);
    }
    self->actor.pending = NULL;
    return in_range ? status : blame(&self->stage.settings, status, "delta");
}

abut_move_result abut_move_body(abut_world *world, abut_body body, abut_vec delta,
                                const abut_move_desc *desc) {
    call self;
    abut_status status = begin_call(&self, world, desc);
    status = status != ABUT_OK ? status : check_moving_body(&self.stage, body);
    status = status != ABUT_OK ? status : blame(&self.stage.settings, check_vec(delta), "delta");
    if (status != ABUT_OK) {
        bool exists = world && body_exists(&world->bodies, body);
        return failed(status, exists ? world->bodies.poses[body_slot(body)].at : vec(0, 0));
    }
    move_in_world(&self, world, body_slot(body), duo_from(delta), 0, true);
    return result_of(&self);
}

abut_status abut_move_bodies(abut_world *world, const abut_body *bodies, const abut_vec *deltas,
                             size_t stride, size_t count, abut_move_result *results,
                             const abut_move_desc *desc) {
    call self;
    stride = stride ? stride : sizeof *deltas;
    abut_status status = begin_call(&self, world, desc);
    abut_error *error = self.stage.settings.desc->error;
    status = status != ABUT_OK ? status : ab_check_vectors("deltas", deltas, stride, count, error);
    if (status == ABUT_OK && (!world || (count > 0 && !bodies))) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, world ? "bodies" : "world");
    }
    for (size_t i = 0; i < count && status == ABUT_OK; i++) {
        status = check_moving_body(&self.stage, bodies[i]);
        status = status == ABUT_OK ? status : ab_blame_item(error, status, "bodies", i);
    }
    if (status != ABUT_OK) {
        return status;
    }
    for (size_t i = 0; i < count; i++) {
        status =
            first_failure(status, move_in_world(&self, world, body_slot(bodies[i]),
                                                duo_from(vec_at(deltas, i * stride)), i, results));
        if (results) {
            results[i] = result_of(&self);
        }
    }
    return status;
}

// The arrays of abut_map_move_batch().
typedef struct batch {
    abut_vec *positions;
    const abut_vec *deltas;
    size_t stride;
    abut_move_result *results;
} batch;

AB_INLINE abut_status move_in_batch(call *self, const batch *all, size_t index) {
    duo from = duo_at(all->positions, index * all->stride);
    duo delta = duo_at(all->deltas, index * all->stride);
    scene_restart(&self->actor.scene, duo_x(duo_largest(duo_abs(from))));
    make_move(self, from, delta, index);
    abut_status status = end_move(self, delta, index, all->results, false);
    if (all->results) {
        all->results[index] = result_of(self);
    }
    if (!self->stage.settings.desc->dry_run) {
        duo_put(all->positions, index * all->stride, duo_load(&self->move.at));
    }
    return status;
}

// Makes those of `count` moves that have nothing near them. Returns a bit for each of the others.
static uint64_t move_in_the_open(const call *self, const batch *all, size_t first, size_t count) {
    const abut_move_desc *desc = self->stage.settings.desc;
    uint64_t each = UINT64_MAX >> (AB_CULLED_AT_ONCE - count);
    if (all->results || desc->dry_run || !is_plain_in_the_open(desc, desc->was_on_ground)) {
        return each;
    }
    size_t stride = all->stride;
    abut_vec *positions = (void *)((char *)all->positions + first * stride);
    const abut_vec *deltas = (const void *)((const char *)all->deltas + first * stride);
    uint64_t near = ab_scene_cull(&self->actor.scene, positions, deltas, stride, count);
    for (uint64_t open = each & ~near; open; open &= open - 1) {
        size_t offset = (size_t)lowest_bit_64(open) * stride;
        duo_put(positions, offset, duo_add(duo_at(positions, offset), duo_at(deltas, offset)));
    }
    if (desc->flags) {
        memset(desc->flags + first, 0, count);
    }
    return near;
}

abut_status abut_map_move_batch(const abut_map *map, const abut_shape *shape, abut_vec *positions,
                                const abut_vec *deltas, size_t stride, size_t count,
                                abut_move_result *results, const abut_move_desc *desc) {
    call self;
    abut_pose pose = {0};
    stride = stride ? stride : sizeof *deltas;
    abut_status status = begin_in_map(&self, map, shape, &pose, vec(0, 0), desc);
    desc = self.stage.settings.desc;
    status = status != ABUT_OK
                 ? status
                 : ab_check_vectors("positions", positions, stride, count, desc->error);
    status =
        status != ABUT_OK ? status : ab_check_vectors("deltas", deltas, stride, count, desc->error);
    if (status != ABUT_OK) {
        return status;
    }
    ab_actor_begin(&self.actor, &self.stage, shape, &pose);
    batch all = {positions, deltas, stride, results};
    for (size_t first = 0; first < count; first += AB_CULLED_AT_ONCE) {
        size_t some = count - first < AB_CULLED_AT_ONCE ? count - first : AB_CULLED_AT_ONCE;
        for (uint64_t left = move_in_the_open(&self, &all, first, some); left; left &= left - 1) {
            status = first_failure(status,
                                   move_in_batch(&self, &all, first + (size_t)lowest_bit_64(left)));
        }
    }
    return status;
}
