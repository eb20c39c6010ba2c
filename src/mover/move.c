// The calls that move shapes and bodies, one at a time and in batches.
#include "mover/journey.h"

#include "base/bits.h"
#include "base/strided.h"
#include "mover/shortcut.h"

static abut_move_result failed(abut_status status, abut_vec at) {
    return (abut_move_result){.status = status, .position = at};
}

static abut_status check_shape_move(const abut_move_desc *desc, ab_rules *rules,
                                    const abut_shape *shape, const abut_pose *pose,
                                    abut_vec delta) {
    abut_status status = ab_read_rules(desc, rules);
    status = status != ABUT_OK ? status : ab_check_mover(rules, shape, pose);
    return status != ABUT_OK ? status : blame(rules, check_vec(delta), "delta");
}

// Where a batch's next hits go.
typedef struct hit_room {
    abut_move_hit *hits;
    size_t capacity;
} hit_room;

static hit_room room_in(const abut_move_desc *desc) {
    return (hit_room){desc->hits,
                      desc->hit_capacity < UINT32_MAX ? desc->hit_capacity : UINT32_MAX};
}

static void use_room(hit_room *room, const abut_move_result *result) {
    if (room->hits) {
        room->hits += result->hit_count;
        room->capacity -= result->hit_count;
    }
}

static void make_move(ab_mover *mover, abut_vec delta, hit_room *room, abut_move_result *result) {
    ab_make_move(mover, delta, room->hits, room->capacity, result);
    use_room(room, result);
}

static bool take_shortcut(const ab_errand *errand, abut_vec delta, hit_room *room,
                          abut_move_result *result) {
    bool done = ab_take_shortcut(errand, delta, room->hits, room->capacity, result);
    if (done) {
        use_room(room, result);
    }
    return done;
}

static AB_NOINLINE void move_in_full(const ab_errand *errand, abut_vec delta, hit_room *room,
                                     abut_move_result *result) {
    ab_ledger ledger;
    ledger_begin(&ledger);
    ab_mover mover;
    ab_mover_begin(&mover, errand->rules, errand->world, errand->map, errand->shape, errand->pose);
    mover.ledger = errand->world ? &ledger : NULL;
    make_move(&mover, delta, room, result);
}

AB_INLINE void move_shape(const ab_errand *errand, abut_vec delta, hit_room *room,
                          abut_move_result *result) {
    if (!take_shortcut(errand, delta, room, result)) {
        move_in_full(errand, delta, room, result);
    }
}

abut_move_result abut_map_move(const abut_map *map, const abut_shape *shape, abut_pose pose,
                               abut_vec delta, const abut_move_desc *desc) {
    ab_rules rules;
    abut_status status = check_shape_move(desc, &rules, shape, &pose, delta);
    status = status != ABUT_OK || map ? status : blame(&rules, ABUT_BAD_ARGUMENT, "map");
    if (status != ABUT_OK) {
        return failed(status, pose.at);
    }
    abut_move_result result;
    hit_room room = room_in(rules.desc);
    move_shape(&(ab_errand){&rules, NULL, map, shape, &pose, AB_NO_SLOT, 0}, delta, &room, &result);
    return result;
}

abut_move_result abut_move(const abut_world *world, const abut_shape *shape, abut_pose pose,
                           abut_vec delta, const abut_move_desc *desc) {
    ab_rules rules;
    abut_status status = check_shape_move(desc, &rules, shape, &pose, delta);
    if (status != ABUT_OK || !world) {
        return failed(status != ABUT_OK ? status : blame(&rules, ABUT_BAD_ARGUMENT, "world"),
                      pose.at);
    }
    abut_move_result result;
    hit_room room = room_in(rules.desc);
    move_shape(&(ab_errand){&rules, world, world->map, shape, &pose, AB_NO_SLOT, 0}, delta, &room,
               &result);
    return result;
}

static void move_in_world(abut_world *world, const ab_rules *rules, uint32_t slot, abut_vec delta,
                          hit_room *room, abut_move_result *result) {
    ab_ledger ledger;
    ledger_begin(&ledger);
    ledger_enter(&ledger, world, slot)->busy = true;
    ab_hitbox trunk = hitbox_in_body(&world->bodies, slot, ab_trunk_of(world, slot));
    ab_errand errand = {
        rules, world,       world->map, shape_of(world, &trunk), &world->bodies.poses[slot],
        slot,  trunk.ignore};
    if (!take_shortcut(&errand, delta, room, result)) {
        ab_mover mover;
        ab_mover_begin_body(&mover, rules, world, slot, &ledger);
        make_move(&mover, delta, room, result);
    }
    ledger.entries[0].at = result->position;
    if (result->status == ABUT_OK && !ledger_is_in_range(&ledger)) {
        *result = failed(blame(rules, ABUT_OUT_OF_RANGE, "delta"), world->bodies.poses[slot].at);
    }
    if (result->status == ABUT_OK && !rules->desc->dry_run) {
        ledger_commit(&ledger, world);
    }
}

abut_move_result abut_move_body(abut_world *world, abut_body body, abut_vec delta,
                                const abut_move_desc *desc) {
    ab_rules rules;
    abut_status status = ab_read_rules(desc, &rules);
    status = status != ABUT_OK ? status : ab_check_moving_body(&rules, world, body);
    status = status != ABUT_OK ? status : blame(&rules, check_vec(delta), "delta");
    if (status != ABUT_OK) {
        bool exists = world && body_exists(&world->bodies, body);
        return failed(status, exists ? world->bodies.poses[body_slot(body)].at : vec(0, 0));
    }
    abut_move_result result;
    hit_room room = room_in(rules.desc);
    move_in_world(world, &rules, body_slot(body), delta, &room, &result);
    return result;
}

abut_status abut_move_bodies(abut_world *world, const abut_body *bodies, const abut_vec *deltas,
                             size_t stride, size_t count, abut_move_result *results,
                             const abut_move_desc *desc) {
    ab_rules rules;
    stride = stride ? stride : sizeof *deltas;
    abut_status status = ab_read_rules(desc, &rules);
    status = status != ABUT_OK
                 ? status
                 : ab_check_vectors("deltas", deltas, stride, count, rules.desc->error);
    if (status == ABUT_OK && (!world || (count > 0 && !bodies))) {
        return blame(&rules, ABUT_BAD_ARGUMENT, world ? "bodies" : "world");
    }
    for (size_t i = 0; i < count && status == ABUT_OK; i++) {
        status = ab_check_moving_body(&rules, world, bodies[i]);
        status = status == ABUT_OK ? status : ab_blame_item(rules.desc->error, status, "bodies", i);
    }
    if (status != ABUT_OK) {
        return status;
    }
    hit_room room = room_in(rules.desc);
    for (size_t i = 0; i < count; i++) {
        abut_move_result spare, *result = results ? &results[i] : &spare;
        move_in_world(world, &rules, body_slot(bodies[i]), vec_at(deltas, i * stride), &room,
                      result);
        status = first_failure(status, result->status);
    }
    return status;
}

// A batch whose results nobody reads, so that only where each body ends is worked out. All are
// first moved as if in the open, and then those that are near a solid are done again.
static abut_status move_positions(const ab_rules *rules, const abut_map *map,
                                  const abut_shape *shape, abut_vec *positions,
                                  const abut_vec *deltas, size_t stride, size_t count) {
    abut_status status = ABUT_OK;
    abut_pose pose = {0};
    const ab_errand errand = {rules, NULL, map, shape, &pose, AB_NO_SLOT, 0};
    const ab_box box = box_under(rules, shape, 0);
    const abut_bounds bounds = shape_loose_bounds(shape, &pose);
    bool slides = is_plain_box(shape, &pose) && rules_suit_box(rules) && box.reaction != AB_BOUNCE;
    ab_paths paths;
    for (size_t first = 0; first < count; first += paths.count) {
        paths.count = count - first < AB_MOST_PATHS ? count - first : AB_MOST_PATHS;
        char *ends = (char *)positions + first * stride;
        for (size_t i = 0, size = paths.count; i < size; i++) {
            paths.from[i] = vec_at(positions, (first + i) * stride);
            paths.deltas[i] = vec_at(deltas, (first + i) * stride);
            abut_vec to = moved_freely(paths.from[i], paths.deltas[i]);
            memcpy(ends + i * stride, &to, sizeof to);
        }
        ab_survey_paths(map, bounds, &paths);
        uint64_t left = slides ? ab_slide_boxes(&box, &paths, ends, stride) : paths.near;
        for (; left; left &= left - 1) {
            size_t i = (size_t)lowest_bit_64(left);
            abut_move_result result;
            pose.at = paths.from[i];
            move_shape(&errand, paths.deltas[i], &(hit_room){0}, &result);
            status = first_failure(status, result.status);
            memcpy(ends + i * stride, &result.position, sizeof result.position);
        }
    }
    return status;
}

abut_status abut_map_move_batch(const abut_map *map, const abut_shape *shape, abut_vec *positions,
                                const abut_vec *deltas, size_t stride, size_t count,
                                abut_move_result *results, const abut_move_desc *desc) {
    ab_rules rules;
    abut_pose pose = {0};
    stride = stride ? stride : sizeof *deltas;
    abut_status status = check_shape_move(desc, &rules, shape, &pose, vec(0, 0));
    status = status != ABUT_OK || map ? status : blame(&rules, ABUT_BAD_ARGUMENT, "map");
    status = status != ABUT_OK
                 ? status
                 : ab_check_vectors("positions", positions, stride, count, rules.desc->error);
    status = status != ABUT_OK
                 ? status
                 : ab_check_vectors("deltas", deltas, stride, count, rules.desc->error);
    if (status != ABUT_OK) {
        return status;
    }
    if (!results && !rules.desc->hits && !rules.desc->dry_run && rules_suit_the_open(&rules)) {
        return move_positions(&rules, map, shape, positions, deltas, stride, count);
    }
    const ab_errand errand = {&rules, NULL, map, shape, &pose, AB_NO_SLOT, 0};
    hit_room room = room_in(rules.desc);
    for (size_t i = 0; i < count; i++) {
        abut_move_result spare, *result = results ? &results[i] : &spare;
        pose.at = vec_at(positions, i * stride);
        move_shape(&errand, vec_at(deltas, i * stride), &room, result);
        status = first_failure(status, result->status);
        if (!rules.desc->dry_run) {
            memcpy((char *)positions + i * stride, &result->position, sizeof *positions);
        }
    }
    return status;
}
