// Draws a world: its map, then its bodies' hitboxes, then the contacts of its last step.
#include "draw/canvas.h"

#include "base/memory.h"
#include "tiles/place_tile.h"

#include <string.h>

// A set of bodies, as a hash table with linear probing that is at most half full. An empty slot
// holds 0.
typedef struct drawn_body_set {
    abut_body *slots;
    size_t capacity;
} drawn_body_set;

// The slot that holds `body`, or the empty slot where `body` belongs.
static abut_body *find_drawn_body_slot(drawn_body_set set, abut_body body) {
    size_t slot = (size_t)(body * 0x9E3779B97F4A7C15U >> 32) % set.capacity;
    while (set.slots[slot] != 0 && set.slots[slot] != body) {
        slot = (slot + 1) % set.capacity;
    }
    return &set.slots[slot];
}

// The set of bodies that overlapped another in the last step. `slots` is null if memory ran out.
static drawn_body_set bodies_in_contact(const abut_world *world, const abut_allocator *allocator) {
    size_t count = 0;
    const abut_body_contact *contacts = abut_world_contacts(world, &count);
    drawn_body_set set = {.capacity = 4 * count + 1};
    set.slots = ab_allocate(allocator, set.capacity, sizeof *set.slots);
    if (set.slots) {
        memset(set.slots, 0, set.capacity * sizeof *set.slots);
        for (size_t i = 0; i < count; i++) {
            if (contacts[i].contact.hit) {
                *find_drawn_body_slot(set, contacts[i].a) = contacts[i].a;
                *find_drawn_body_slot(set, contacts[i].b) = contacts[i].b;
            }
        }
    }
    return set;
}

// To tell whether an edge is an internal edge between two pieces of a shape, a point is tested this
// fraction of the edge's length outside its middle. The edge is internal if the shape holds that
// point.
#define INTERNAL_EDGE_PROBE_FRACTION 0x1p-10

typedef struct one_way_face_filter {
    const abut_canvas *canvas;
    const abut_shape *shape;
    abut_pose pose;
    ab_solid faces;
} one_way_face_filter;

// A `line` callback for the outline of a one-way hitbox. It draws only the faces that block bodies,
// and leaves out internal edges.
static void draw_if_face_blocks(void *context, abut_vec from, abut_vec to, abut_ink ink) {
    const one_way_face_filter *filter = context;
    if (vec_equal(from, to)) {
        return;
    }
    abut_vec outward = vec_outward(vec_sub(to, from)), normal = vec_unit(outward);
    abut_pose beside = {.at =
                            vec_along(vec_middle(from, to), outward, INTERNAL_EDGE_PROBE_FRACTION)};
    bool is_internal = !shape_is_convex(filter->shape) &&
                       abut_overlap(&ab_point_shape, beside, filter->shape, filter->pose).hit;
    // A segment is drawn as one line for both of its faces, so either face may be the one that
    // blocks.
    if (!is_internal &&
        (solid_stops(&filter->faces, normal) ||
         (!shape_has_area(filter->shape) && solid_stops(&filter->faces, vec_neg(normal))))) {
        ab_draw_line(filter->canvas, from, to, ink);
    }
}

static abut_status draw_one_way_hitbox(const abut_canvas *canvas, const abut_hitbox *hitbox,
                                       abut_pose pose) {
    abut_status status = abut_draw_shape(canvas, hitbox->shape, pose, ABUT_INK_ONE_WAY);
    if (status != ABUT_OK || hitbox->faces_off == ABUT_ALL_SIDES) {
        return status;
    }
    one_way_face_filter filter = {canvas, hitbox->shape, .pose = pose};
    set_one_way_faces(&filter.faces, hitbox->faces_off, &pose);
    abut_canvas outline = {
        .line = draw_if_face_blocks, .context = &filter, .allocator = canvas->allocator};
    return abut_draw_shape(&outline, hitbox->shape, pose, ABUT_INK_ONE_WAY_FACE);
}

static abut_status draw_hitbox(const abut_canvas *canvas, const abut_map *map,
                               const abut_hitbox *hitbox, abut_pose pose, bool in_contact) {
    if (hitbox->off || !canvas_sees(canvas, abut_shape_bounds(hitbox->shape, pose))) {
        return ABUT_OK;
    }
    if (hitbox->faces_off) {
        return draw_one_way_hitbox(canvas, hitbox, pose);
    }
    abut_verdict overlap = {.hit = in_contact};
    if (!overlap.hit && map) {
        overlap = abut_map_overlap(map, hitbox->shape, pose,
                                   &(abut_map_query){.filter.ignore = hitbox->ignore});
    }
    if (overlap.status != ABUT_OK) {
        return overlap.status;
    }
    return abut_draw_shape(canvas, hitbox->shape, pose,
                           overlap.hit ? ABUT_INK_OVERLAP : ABUT_INK_SHAPE);
}

static abut_status draw_body(const abut_canvas *canvas, const abut_world *world, abut_body handle,
                             drawn_body_set in_contact) {
    abut_body_desc body;
    abut_status status = abut_world_get(world, handle, &body, NULL);
    for (uint32_t i = 0; status == ABUT_OK && i < body.hitbox_count; i++) {
        abut_hitbox hitbox;
        abut_world_get_hitbox(world, handle, i, &hitbox, NULL);
        status = draw_hitbox(canvas, abut_world_map(world), &hitbox, body.pose,
                             *find_drawn_body_slot(in_contact, handle) != 0);
    }
    return status;
}

static abut_status draw_bodies(const abut_canvas *canvas, const abut_world *world) {
    drawn_body_set in_contact = bodies_in_contact(world, &canvas->allocator);
    if (!in_contact.slots) {
        return ABUT_OUT_OF_MEMORY;
    }
    abut_status status = ABUT_OK;
    for (abut_body body = abut_world_next(world, 0); body && status == ABUT_OK;
         body = abut_world_next(world, body)) {
        status = draw_body(canvas, world, body, in_contact);
    }
    ab_release(&canvas->allocator, in_contact.slots, in_contact.capacity, sizeof(abut_body));
    return status;
}

abut_status abut_draw_world(const abut_canvas *canvas, const abut_world *world) {
    abut_status status = world ? ab_check_canvas(canvas) : ABUT_BAD_ARGUMENT;
    if (status != ABUT_OK) {
        return status;
    }
    if (abut_world_map(world)) {
        status = abut_draw_map(canvas, abut_world_map(world), NULL);
    }
    if (status == ABUT_OK && canvas_shows(canvas, ABUT_INK_SHAPE | ABUT_INK_OVERLAP |
                                                      ABUT_INK_ONE_WAY | ABUT_INK_ONE_WAY_FACE)) {
        status = draw_bodies(canvas, world);
    }
    size_t count = 0;
    const abut_body_contact *contacts = abut_world_contacts(world, &count);
    for (size_t i = 0; i < count && status == ABUT_OK; i++) {
        status = abut_draw_contact(canvas, &contacts[i].contact);
    }
    return status;
}
