// Tile sensors: the contacts between a body and the tiles whose categories are in its `watch`.
//
// Each hitbox is tested against the tiles near its path. For each category it keeps one tile: the
// one with the strongest kind of meeting, and among equals the first by layer, row and column.
#include "world/step/tile_sensors.h"

#include "narrow/convex/signed_distance.h"
#include "narrow/convex/turning_impact.h"
#include "narrow/resting.h"
#include "tiles/query/nearby_tiles.h"
#include "world/query/world_solids.h"

// How a hitbox meets a tile, from weakest to strongest. TILE_LEFT means that the hitbox was in the
// tile at the start of its sweep, and TILE_SWEPT that it hit the tile during the sweep.
typedef enum tile_meeting {
    TILE_NOT_MET,
    TILE_LEFT,
    TILE_SWEPT,
    TILE_TOUCHED,
    TILE_OVERLAPPED
} tile_meeting;

// The search for one hitbox's tile contacts.
typedef struct tile_sensor {
    const abut_map *map;
    uint32_t categories; // The body's `watch`.
    uint32_t met;        // The categories that have an entry in `best`.
    // The contact tolerance, or below zero if touching does not count.
    double tolerance;
    // A point or a segment touches a tile that is this near. A bullet that is moved to where a ray
    // hit a slope may stop a rounding error short of it.
    double skin;
    // The categories that the hitbox overlapped at the last step. Leaving a tile of one of these
    // makes no contact.
    uint32_t last_overlapped_bits;
    abut_vec start;
    ab_travel travel;
    bool moved;
    struct {
        tile_meeting how;
        ab_source source;
        abut_tile_ref tile;
    } best[32]; // For each category's bit.
} tile_sensor;

// For a point or a segment, touching a tile counts as being in it. A point on the internal edge
// between two cells of water overlaps neither cell, yet is in the water.
static bool counts_as_in_tile(const tile_sensor *search, const ab_signed_distance *distance,
                              const ab_convex *a, const ab_convex *b) {
    return distance->overlap ||
           (!convex_has_area(a) &&
            (distance->touch || -penetration_depth(distance, a, b) <= search->skin));
}

// Whether either end of a point or a segment touches `b` while moving by `delta`. A sweep along the
// internal edge between two tiles hits neither tile, but must still report them.
static bool end_path_touches(const ab_convex *thin, abut_vec delta, const ab_convex *b) {
    ab_signed_distance distance = {.touch = false};
    for (uint32_t i = 0; i < thin->count && !distance.touch; i++) {
        abut_vec end = convex_vertex(thin, i), ends[2] = {end, vec_add(end, delta)};
        ab_convex path = convex_in_place(ends, vec_equal(ends[0], ends[1]) ? 1 : 2, 0);
        path.at = thin->at;
        ab_measure_signed_distance(&path, b, &distance);
    }
    return distance.touch;
}

static tile_meeting classify_tile_meeting(const tile_sensor *search, const ab_convex *a,
                                          const ab_convex *b) {
    ab_signed_distance distance;
    ab_measure_signed_distance(a, b, &distance);
    if (counts_as_in_tile(search, &distance, a, b)) {
        return TILE_OVERLAPPED;
    }
    if (search->tolerance >= 0 && -penetration_depth(&distance, a, b) <= search->tolerance) {
        return TILE_TOUCHED;
    }
    if (!search->moved) {
        return TILE_NOT_MET;
    }
    ab_convex before =
        ab_moving_convex_at(&(ab_moving_convex){a, {.angle = search->travel.angle}}, -1);
    before.at = search->start;
    ab_measure_signed_distance(&before, b, &distance);
    if (counts_as_in_tile(search, &distance, &before, b)) {
        return TILE_LEFT;
    }
    ab_impact impact;
    ab_turning_impact swing;
    bool met =
        search->travel.angle != 0
            ? ab_find_turning_impact(&(ab_moving_convex){&before, search->travel},
                                     &(ab_moving_convex){.convex = b}, 0, &swing)
            : ab_find_impact(&before, search->travel.delta, b, &impact) ||
                  (!convex_has_area(a) && end_path_touches(&before, search->travel.delta, b));
    return met ? TILE_SWEPT : TILE_NOT_MET;
}

static bool record_tile_meeting(void *context, const ab_solid *own, const ab_solid *solid) {
    tile_sensor *search = context;
    abut_tile_ref tile = ab_tile_ref(search->map, &solid->source, own->convex.at, vec(0, 0));
    uint32_t bits = tile.category & search->categories;
    tile_meeting how =
        bits ? classify_tile_meeting(search, &own->convex, &solid->convex) : TILE_NOT_MET;
    if (how == TILE_LEFT) {
        how = TILE_SWEPT;
        bits &= ~search->last_overlapped_bits;
    }
    for (; how != TILE_NOT_MET && bits; bits &= bits - 1) {
        int bit = lowest_bit(bits);
        if (!(search->met >> bit & 1) || how > search->best[bit].how ||
            (how == search->best[bit].how &&
             source_before(&solid->source, &search->best[bit].source))) {
            search->met |= 1U << bit;
            search->best[bit].how = how;
            search->best[bit].source = solid->source;
            search->best[bit].tile = tile;
        }
    }
    return true;
}

// The categories of the tiles that a hitbox overlapped at the last step. Calls must come in order
// of slot and hitbox, because `cursor` only moves forward through that step's tile contacts.
static uint32_t last_overlapped_categories(const abut_world *world, uint32_t slot, uint8_t index,
                                           size_t *cursor) {
    const abut_tile_contact *last = world->contacts.tiles.items;
    uint32_t categories = 0;
    for (; *cursor < world->contacts.tiles.count; ++*cursor) {
        const abut_tile_contact *next = &last[*cursor];
        if (body_slot(next->body) == slot ? next->hitbox > index : body_slot(next->body) > slot) {
            break;
        }
        if (next->overlap && next->body == body_handle_in(&world->bodies, slot) &&
            next->hitbox == index) {
            categories |= next->category;
        }
    }
    return categories;
}

static AB_NOINLINE bool add_hitbox_tile_contacts(const abut_world *world, uint32_t slot,
                                                 const ab_hitbox *hitbox, uint8_t index,
                                                 size_t *cursor, ab_array *into) {
    const ab_bodies *bodies = &world->bodies;
    ab_posed posed;
    set_posed(&posed, shape_of(world, hitbox), &bodies->poses[slot]);
    tile_sensor search;
    search.map = world->map;
    search.categories = bodies->watches[slot];
    search.met = 0;
    search.tolerance = bodies->traits[slot] & TRAIT_TOUCH ? contact_tolerance_of(&posed) : -1;
    abut_pose start = sweep_start_pose(bodies, slot);
    search.start = start.at;
    double magnitude = greater(vec_largest(start.at), vec_largest(posed.pose.at)) +
                       bounds_magnitude(posed.shape->core);
    search.skin = touch_tolerance(magnitude, world->map->grain, 0);
    search.travel = travel_between(&start, &posed.pose);
    search.moved = !is_standstill(search.travel.delta) || turn_matters(posed.shape, &search.travel);
    search.last_overlapped_bits = !search.moved || (bodies->flags[slot] & BODY_APPEARED)
                                      ? 0
                                      : last_overlapped_categories(world, slot, index, cursor);
    ab_world_solids view;
    ab_world_solids_begin(&view, world, world->map,
                          (abut_filter){hitbox->ignore, search.categories}, NULL, NULL);
    double swing = search.travel.angle != 0 ? shape_swing(posed.shape, search.travel.angle) : 0;
    ab_search_pairs(&posed, &view.solids,
                    &(ab_reach){vec_neg(search.travel.delta), 1,
                                greater(search.tolerance, search.skin) + swing},
                    record_tile_meeting, &search);
    for (uint32_t bits = search.met; bits; bits &= bits - 1) {
        int bit = lowest_bit(bits);
        abut_tile_contact *contact = ab_array_push(&world->allocator, into, sizeof *contact);
        if (!contact) {
            return false;
        }
        *contact = (abut_tile_contact){.body = body_handle_in(bodies, slot),
                                       .category = 1U << bit,
                                       .hitbox = index,
                                       .overlap = search.best[bit].how == TILE_OVERLAPPED,
                                       .swept = search.best[bit].how == TILE_SWEPT,
                                       .tile = search.best[bit].tile};
    }
    return true;
}

// A quick test that rules out most bodies. A body's bounds cover its whole sweep.
AB_INLINE bool is_near_watched_tiles(const abut_world *world, uint32_t slot) {
    const ab_bodies *bodies = &world->bodies;
    if (!item_is_present(bodies->bounds, bodies->slot_count, slot)) {
        return false;
    }
    duo min = duo_load(&bodies->bounds[slot].min), max = duo_load(&bodies->bounds[slot].max);
    duo at = duo_largest(duo_abs(duo_load(&bodies->poses[slot].at)));
    // This tolerance is at least as wide as the contact tolerance of any of the body's hitboxes.
    duo tolerance =
        duo_all(4 * contact_tolerance_at(duo_x(duo_largest(duo_sub(max, min))),
                                         duo_x(magnitude_of(min, max)) + 2 * duo_x(at)));
    abut_bounds box;
    duo_store(&box.min, duo_sub(min, tolerance));
    duo_store(&box.max, duo_add(max, tolerance));
    return ab_tiles_are_near(world->map, (abut_filter){.sense = bodies->watches[slot]}, &box);
}

bool ab_find_tile_contacts(const abut_world *world, ab_array *into) {
    const ab_bodies *bodies = &world->bodies;
    size_t cursor = 0;
    into->count = 0;
    for (uint32_t slot = next_slot_with(bodies, 0, TRAIT_WATCH);
         world->map && slot < bodies->slot_count;
         slot = next_slot_with(bodies, slot + 1, TRAIT_WATCH)) {
        if (!is_near_watched_tiles(world, slot)) {
            continue;
        }
        uint8_t index = 0;
        for (const ab_hitbox *hitbox = FIRST_HITBOX(bodies, slot); hitbox;
             hitbox = next_hitbox(bodies, hitbox), index++) {
            if (makes_contacts(hitbox) &&
                !add_hitbox_tile_contacts(world, slot, hitbox, index, &cursor, into)) {
                return false;
            }
        }
    }
    return true;
}
