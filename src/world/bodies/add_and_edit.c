// Adding, reading, changing and removing a body and its hitboxes. Each call checks its arguments
// and allocates first, so a call that fails leaves the bodies as they were.
#include "world/world.h"

#include "base/error.h"
#include "world/bodies/categories.h"
#include "world/bodies/positions.h"
#include "world/bodies/riding_state.h"

static size_t desc_hitbox_count(const abut_body_desc *desc) {
    return desc->hitboxes ? desc->hitbox_count : 1;
}

static abut_hitbox desc_hitbox(const abut_body_desc *desc, size_t index) {
    return desc->hitboxes ? desc->hitboxes[index]
                          : (abut_hitbox){desc->shape, desc->category, desc->ignore,
                                          .sensor = desc->sensor, .faces_off = desc->faces_off};
}

static abut_status check_faces_off(uint32_t faces_off, abut_error *error) {
    return faces_off <= ABUT_ALL_SIDES
               ? ABUT_OK
               : ab_fail(error, ABUT_BAD_ARGUMENT, "faces_off: %u is not a set of abut_side bits",
                         faces_off);
}

static abut_status check_desc_hitboxes(const abut_body_desc *desc, abut_error *error) {
    if (check_faces_off(desc->faces_off, error) != ABUT_OK) {
        return ABUT_BAD_ARGUMENT;
    }
    if (!desc->hitboxes) {
        return desc->hitbox_count > 1 ? ab_fail(error, ABUT_BAD_ARGUMENT,
                                                "hitboxes: null, but hitbox_count is above 1")
                                      : ab_blame(error, check_shape(desc->shape), "shape");
    }
    if (desc->shape || desc->category || desc->ignore || desc->faces_off || desc->sensor) {
        return ab_fail(error, ABUT_BAD_ARGUMENT,
                       "hitboxes: with these, set shape, category, ignore, faces_off and sensor on "
                       "each of them and not on the body");
    }
    if (desc->hitbox_count == 0 || desc->hitbox_count > ABUT_MAX_HITBOXES) {
        return ab_fail(error, desc->hitbox_count ? ABUT_OVER_LIMIT : ABUT_BAD_ARGUMENT,
                       "hitbox_count: a body has from 1 to %d hitboxes", ABUT_MAX_HITBOXES);
    }
    for (uint32_t i = 0; i < desc->hitbox_count; i++) {
        abut_status status = check_shape(desc->hitboxes[i].shape);
        if (status != ABUT_OK) {
            return ab_fail(error, status, "hitboxes[%u].shape: %s", i, abut_status_text(status));
        }
        if (desc->hitboxes[i].faces_off > ABUT_ALL_SIDES) {
            return ab_fail(error, ABUT_BAD_ARGUMENT,
                           "hitboxes[%u].faces_off: not a set of abut_side bits", i);
        }
    }
    return ABUT_OK;
}

static abut_status check_body_desc(const abut_body_desc *desc, abut_error *error) {
    if (!desc) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "desc");
    }
    abut_status status = check_desc_hitboxes(desc, error);
    status = status != ABUT_OK ? status : ab_blame(error, check_pose(&desc->pose), "pose");
    double weight = desc->weight;
    if (status == ABUT_OK && weight != 0 &&
        !(weight >= 1 / AB_MAX_COORDINATE && weight <= AB_MAX_COORDINATE)) {
        return ab_fail(error, isfinite(weight) ? ABUT_OUT_OF_RANGE : ABUT_NOT_FINITE,
                       "weight: %g is not from 1e-15 to 1e15", weight);
    }
    return status;
}

static ab_hitbox stored_hitbox(abut_hitbox given, uint32_t shape, uint32_t next) {
    return (ab_hitbox){shape,
                       given.category ? given.category : 1,
                       given.ignore,
                       next,
                       given.sensor,
                       given.off,
                       (uint8_t)given.faces_off};
}

static bool reserve_extra_hitboxes(abut_world *world, size_t more) {
    ab_array *extra_hitboxes = &world->bodies.extra_hitboxes;
    return ab_array_reserve(&world->allocator, extra_hitboxes, extra_hitboxes->count + more,
                            sizeof(ab_hitbox));
}

// Stores a hitbox, after reserve_extra_hitboxes(), and returns the value for ab_hitbox::next that
// leads to it.
static uint32_t add_extra_hitbox(ab_bodies *bodies, ab_hitbox hitbox) {
    ab_hitbox *extra_hitboxes = bodies->extra_hitboxes.items;
    uint32_t link = bodies->first_free_extra;
    if (link) {
        bodies->first_free_extra = extra_hitboxes[link - 1].next;
    } else {
        link = (uint32_t)++bodies->extra_hitboxes.count;
    }
    extra_hitboxes[link - 1] = hitbox;
    return link;
}

static void release_hitboxes(abut_world *world, uint32_t slot) {
    ab_bodies *bodies = &world->bodies;
    ab_shapes_release(&world->shapes, bodies->shapes[slot]);
    for (uint32_t link = first_hitbox(bodies, slot).next, next = 0; link; link = next) {
        ab_hitbox *extra = (ab_hitbox *)bodies->extra_hitboxes.items + (link - 1);
        ab_shapes_release(&world->shapes, extra->shape);
        next = extra->next;
        extra->next = bodies->first_free_extra;
        bodies->first_free_extra = link;
    }
}

static ab_body_options desc_body_options(const abut_body_desc *desc, uint32_t shape,
                                         uint32_t next) {
    return (ab_body_options){stored_hitbox(desc_hitbox(desc, 0), shape, next),
                             desc->fast,
                             {desc->pose.at, desc->pose.turn},
                             desc->weight != 0 ? desc->weight : 1,
                             desc->watch};
}

// Does every allocation that a body with this descriptor needs. It acquires the shapes in the
// store, and writes their indices to `indices`. If memory runs out, it releases them and returns
// false.
static bool reserve_for_desc(abut_world *world, const abut_body_desc *desc, uint32_t *indices) {
    size_t count = desc_hitbox_count(desc), taken = 0;
    ab_body_options options = desc_body_options(desc, 0, count > 1);
    if (!ab_bodies_reserve_columns(&world->bodies, &world->allocator, &options) ||
        !reserve_extra_hitboxes(world, count - 1)) {
        return false;
    }
    while (taken < count && ab_reserve_body_category(world, desc_hitbox(desc, taken).category) &&
           ab_shapes_acquire(&world->shapes, &world->allocator, desc_hitbox(desc, taken).shape,
                             &indices[taken])) {
        taken++;
    }
    for (size_t i = 0; taken < count && i < taken; i++) {
        ab_shapes_release(&world->shapes, indices[i]);
    }
    return taken == count;
}

// Updates what is derived from a body's hitboxes: its traits, bounds and categories. The next step
// updates its filter group and its contacts.
static void refresh_after_hitbox_change(abut_world *world, uint32_t slot) {
    ab_bodies *bodies = &world->bodies;
    bool filtered = needs_filtering(FIRST_HITBOX(bodies, slot));
    ab_bodies_set_traits(bodies, slot,
                         (bodies->traits[slot] & ~(uint32_t)TRAIT_FILTERED) |
                             (filtered ? TRAIT_FILTERED : 0));
    ab_update_body_bounds(bodies, slot, &world->shapes);
    ab_update_body_categories(world, slot);
    mark_body_changed(world, slot);
    world->filters.changed = true;
}

static void fill_body(abut_world *world, uint32_t slot, const abut_body_desc *desc,
                      const uint32_t *shapes) {
    ab_bodies *bodies = &world->bodies;
    uint32_t next = 0;
    for (size_t i = desc_hitbox_count(desc) - 1; i > 0; i--) {
        next = add_extra_hitbox(bodies, stored_hitbox(desc_hitbox(desc, i), shapes[i], next));
    }
    ab_body_options options = desc_body_options(desc, shapes[0], next);
    ab_bodies_set_options(bodies, slot, &options);
    bodies->poses[slot] = desc->pose;
    bodies->users[slot] = desc->user;
    ab_bodies_set_traits(bodies, slot,
                         (desc->is_static ? TRAIT_STATIC : 0U) | (desc->fast ? TRAIT_FAST : 0U) |
                             (desc->touch ? TRAIT_TOUCH : 0U) | (desc->watch ? TRAIT_WATCH : 0U));
    bodies->flags[slot] &= (uint8_t) ~(desc->is_static ? BODY_CONSTRAINED : 0);
    mark_body_appeared(bodies, slot, &desc->pose);
    refresh_after_hitbox_change(world, slot);
}

abut_body abut_world_add(abut_world *world, const abut_body_desc *desc, abut_error *error) {
    if ((world ? check_body_desc(desc, error) : ab_blame(error, ABUT_BAD_ARGUMENT, "world")) !=
            ABUT_OK ||
        !world) {
        return 0;
    }
    ab_bodies *bodies = &world->bodies;
    if (bodies->first_free == 0 && bodies->slot_count == ABUT_MAX_BODIES) {
        ab_fail(error, ABUT_OVER_LIMIT, "a world holds at most %d bodies", ABUT_MAX_BODIES);
        return 0;
    }
    uint32_t shapes[ABUT_MAX_HITBOXES] = {0};
    if (!ab_bodies_reserve_slot(bodies, &world->allocator) ||
        !ab_broad_reserve(&world->broad, bodies->capacity) ||
        !reserve_for_desc(world, desc, shapes)) {
        ab_blame(error, ABUT_OUT_OF_MEMORY, "body");
        return 0;
    }
    uint32_t slot = ab_bodies_claim_slot(bodies);
    fill_body(world, slot, desc, shapes);
    return body_handle_in(bodies, slot);
}

abut_status abut_world_set(abut_world *world, abut_body body, const abut_body_desc *desc,
                           abut_error *error) {
    abut_status status = ab_check_body(world, body, error);
    status = status != ABUT_OK ? status : check_body_desc(desc, error);
    if (status != ABUT_OK) {
        return status;
    }
    uint32_t shapes[ABUT_MAX_HITBOXES] = {0};
    if (!reserve_for_desc(world, desc, shapes)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "body");
    }
    release_hitboxes(world, body_slot(body));
    fill_body(world, body_slot(body), desc, shapes);
    return ABUT_OK;
}

abut_status abut_world_remove(abut_world *world, abut_body body, abut_error *error) {
    abut_status status = ab_check_body(world, body, error);
    if (status == ABUT_OK) {
        release_hitboxes(world, body_slot(body));
        mark_body_changed(world, body_slot(body));
        ab_drop_ride_offsets(&world->bodies, body_slot(body));
        ab_bodies_release_slot(&world->bodies, body_slot(body));
    }
    return status;
}

abut_pose abut_world_pose(const abut_world *world, abut_body body) {
    return world && body_exists(&world->bodies, body) ? world->bodies.poses[body_slot(body)]
                                                      : abut_at(NAN, NAN);
}

uint64_t abut_world_user(const abut_world *world, abut_body body) {
    return world && body_exists(&world->bodies, body) ? world->bodies.users[body_slot(body)] : 0;
}

abut_status abut_world_get(const abut_world *world, abut_body body, abut_body_desc *desc,
                           abut_error *error) {
    abut_status status =
        desc ? ab_check_body(world, body, error) : ab_blame(error, ABUT_BAD_ARGUMENT, "desc");
    if (status != ABUT_OK || !desc) {
        return status;
    }
    const ab_bodies *bodies = &world->bodies;
    uint32_t slot = body_slot(body);
    const ab_hitbox *first = FIRST_HITBOX(bodies, slot);
    *desc = (abut_body_desc){.shape = shape_of(world, first),
                             .category = first->category,
                             .ignore = first->ignore,
                             .faces_off = first->faces_off,
                             .sensor = first->sensor,
                             .is_static = bodies->traits[slot] & TRAIT_STATIC,
                             .fast = bodies->traits[slot] & TRAIT_FAST,
                             .touch = bodies->traits[slot] & TRAIT_TOUCH,
                             .watch = watch_of(bodies, slot),
                             .pose = bodies->poses[slot],
                             .weight = weight_of(bodies, slot),
                             .user = bodies->users[slot],
                             .hitbox_count = hitbox_count(bodies, slot)};
    return ABUT_OK;
}

// Checks a body's handle and the index of a hitbox. With `or_new`, the index may be one past the
// body's last hitbox.
static abut_status check_hitbox_index(const abut_world *world, abut_body body, uint32_t index,
                                      bool or_new, abut_error *error) {
    abut_status status = ab_check_body(world, body, error);
    if (status != ABUT_OK) {
        return status;
    }
    uint32_t count = hitbox_count(&world->bodies, body_slot(body));
    if (index >= count + or_new) {
        return ab_fail(error, ABUT_BAD_INDEX, "hitbox %u: the body has %u", index, count);
    }
    if (index >= ABUT_MAX_HITBOXES) {
        return ab_fail(error, ABUT_OVER_LIMIT, "a body has at most %d hitboxes", ABUT_MAX_HITBOXES);
    }
    return ABUT_OK;
}

abut_status abut_world_get_hitbox(const abut_world *world, abut_body body, uint32_t index,
                                  abut_hitbox *hitbox, abut_error *error) {
    if (!hitbox) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "hitbox");
    }
    abut_status status = check_hitbox_index(world, body, index, false, error);
    if (status == ABUT_OK) {
        const ab_bodies *bodies = &world->bodies;
        const ab_hitbox *kept = hitbox_after(bodies, FIRST_HITBOX(bodies, body_slot(body)), index);
        *hitbox =
            (abut_hitbox){shape_of(world, kept),  kept->category,   kept->ignore,
                          .sensor = kept->sensor, .off = kept->off, .faces_off = kept->faces_off};
    }
    return status;
}

static bool reserve_hitbox_column(abut_world *world) {
    return ab_bodies_grow(&world->bodies, &world->allocator, 0, COLUMN_HITBOXES);
}

static void replace_hitbox(ab_bodies *bodies, uint32_t slot, uint32_t index, ab_hitbox hitbox) {
    if (index == 0) {
        set_first_hitbox(bodies, slot, hitbox);
    } else {
        *next_hitbox(bodies, hitbox_after(bodies, FIRST_HITBOX(bodies, slot), index - 1)) = hitbox;
    }
}

abut_status abut_world_set_hitbox(abut_world *world, abut_body body, uint32_t index,
                                  const abut_hitbox *hitbox, abut_error *error) {
    if (!hitbox) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "hitbox");
    }
    abut_status status = check_hitbox_index(world, body, index, true, error);
    status = status != ABUT_OK ? status : check_faces_off(hitbox->faces_off, error);
    if (status != ABUT_OK) {
        return status;
    }
    ab_bodies *bodies = &world->bodies;
    uint32_t slot = body_slot(body);
    ab_hitbox first = first_hitbox(bodies, slot);
    const ab_hitbox *old = hitbox_after(bodies, &first, index);
    const abut_shape *given = hitbox->shape || !old ? hitbox->shape : shape_of(world, old);
    if (check_shape(given) != ABUT_OK) {
        return ab_blame(error, check_shape(given), "shape");
    }
    ab_hitbox fresh = stored_hitbox(*hitbox, 0, old ? old->next : 0);
    if ((!old && !reserve_extra_hitboxes(world, 1)) ||
        ((index > 0 || !is_plain_hitbox(&fresh)) && !reserve_hitbox_column(world)) ||
        !ab_reserve_body_category(world, fresh.category) ||
        !ab_shapes_acquire(&world->shapes, &world->allocator, given, &fresh.shape)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "hitbox");
    }
    if (old) {
        ab_shapes_release(&world->shapes, old->shape);
        replace_hitbox(bodies, slot, index, fresh);
    } else {
        ab_hitbox last = *hitbox_after(bodies, &first, index - 1);
        last.next = add_extra_hitbox(bodies, fresh);
        replace_hitbox(bodies, slot, index - 1, last);
    }
    refresh_after_hitbox_change(world, slot);
    return ABUT_OK;
}

abut_status abut_world_switch_hitbox(abut_world *world, abut_body body, uint32_t index, bool on,
                                     abut_error *error) {
    abut_status status = check_hitbox_index(world, body, index, false, error);
    if (status != ABUT_OK) {
        return status;
    }
    ab_bodies *bodies = &world->bodies;
    uint32_t slot = body_slot(body);
    ab_hitbox hitbox = *hitbox_after(bodies, FIRST_HITBOX(bodies, slot), index);
    if (hitbox.off == on) {
        if (!reserve_hitbox_column(world)) {
            return ab_blame(error, ABUT_OUT_OF_MEMORY, "hitbox");
        }
        hitbox.off = !on;
        replace_hitbox(bodies, slot, index, hitbox);
        refresh_after_hitbox_change(world, slot);
    }
    return status;
}
