// The level is halved recursively until each block holds few convex pieces. Each block's outline,
// with a margin round it, is searched alone: its faces are sorted by their left ends, and a sweep
// line finds the pairs that are close. Faults that blocks found in parts are merged. So time grows
// with what the map holds, and memory only with the number of faults.
#include "cli/check/outline_search.h"

#include "cli/check/slits_and_passages.h"
#include "cli/check/tiny_steps.h"

#include <stdlib.h>

enum {
    BLOCK_PIECES = 2048,
    // A block up to this many margins wide is not halved, as it would be mostly margin.
    BLOCK_MARGINS = 4
};

// The cosine of 40 degrees. Two gaps that touch are merged only if the angle between their normals
// is smaller.
static const double merge_cosine = 0.766;

typedef struct block {
    fault_search *search;
    double margin;
    outline_face *faces;
    size_t count, capacity;
} block;

// Counts pieces, and stops the visit once there are too many for one block.
static bool count_piece(void *count, const abut_map_piece *piece) {
    (void)piece;
    return ++*(size_t *)count <= BLOCK_PIECES;
}

// Adds a face of the outline to the block. One-way faces and faces of no length are skipped.
static void collect_face(void *context, const abut_face *face) {
    block *self = context;
    if (face->one_way || hypot(face->to.x - face->from.x, face->to.y - face->from.y) <= EPSILON) {
        return;
    }
    outline_face *room =
        grow_array(self->search, self->faces, self->count, &self->capacity, sizeof *room);
    if (room) {
        self->faces = room;
        room[self->count++] = (outline_face){face->from, face->to, face->normal,
                                             .bounds = bounds_spanning(face->from, face->to)};
    }
}

static int compare(double a, double b) { return (a > b) - (a < b); }

static int by_left_end(const void *left, const void *right) {
    const outline_face *a = left, *b = right;
    int order = compare(a->bounds.min.x, b->bounds.min.x);
    order = order ? order : compare(a->bounds.min.y, b->bounds.min.y);
    return order ? order : compare(a->normal.x + 3 * a->normal.y, b->normal.x + 3 * b->normal.y);
}

// Links two faces if `second` starts where `first` ends. The two sides of a solid with no thickness
// also meet end to start, but have opposite normals, and are not linked.
static void link_if_joined(outline_face *first, outline_face *second) {
    if (bounds_contain(grown(bounds_spanning(first->to, first->to), EPSILON), second->from) &&
        dot(first->normal, second->normal) > EPSILON - 1) {
        first->after = second;
        second->before = first;
    }
}

// Links the faces along the outline, and tests each pair of close faces for a slit or a narrow
// passage.
static void search_pairs(block *self) {
    const fault_limits *limits = &self->search->limits;
    abut_vec reach = {max_of(limits->body.x, limits->slit) + EPSILON,
                      max_of(limits->body.y, limits->slit) + EPSILON};
    qsort(self->faces, self->count, sizeof *self->faces, by_left_end);
    outline_face *end = self->faces + self->count;
    for (outline_face *a = self->faces; a < end; a++) {
        abut_bounds neighbourhood = {moved(a->bounds.min, reach, -1),
                                     moved(a->bounds.max, reach, 1)};
        for (outline_face *b = a + 1; b < end && b->bounds.min.x <= neighbourhood.max.x; b++) {
            if (bounds_meet(neighbourhood, b->bounds)) {
                link_if_joined(a, b);
                link_if_joined(b, a);
                find_slit(self->search, a, b);
                find_narrow_passage(self->search, a, b);
            }
        }
    }
}

static void search_block(block *self, abut_bounds area) {
    fault_search *search = self->search;
    abut_bounds around = grown(area, self->margin);
    self->count = 0;
    if (!record_status(search, abut_map_outline(search->map, &around, NULL, collect_face, self)) ||
        self->count == 0) {
        return;
    }
    size_t kept = search->count;
    search_pairs(self);
    for (size_t i = 0; i < self->count; i++) {
        find_step(search, self->faces, self->count, i);
    }
    // A fault that lies wholly in the margin was judged on faces that the margin may have cut
    // short. It is dropped, and the block that holds it finds it.
    for (size_t i = kept; i < search->count; i++) {
        if (bounds_meet(search->faults[i].bounds, area)) {
            search->faults[kept++] = search->faults[i];
        }
    }
    search->count = kept;
}

// If `whole` and `part` are stretches of one fault, merges `part` into `whole` and returns true.
// The merged fault has the size and the normal of the narrower stretch.
static bool merge_if_same_fault(fault *whole, const fault *part) {
    double alike = dot(whole->normal, part->normal);
    if (whole->kind != part->kind || fabs(alike) < merge_cosine ||
        !bounds_meet(grown(whole->bounds, EPSILON), part->bounds)) {
        return false;
    }
    fault both = part->size < whole->size - EPSILON ? *part : *whole;
    const fault *other = part->size < whole->size - EPSILON ? whole : part;
    both.bounds = bounds_union(whole->bounds, part->bounds);
    both.open[0] |= other->open[alike < 0];
    both.open[1] |= other->open[alike > 0];
    *whole = both;
    return true;
}

// Merges those faults, from index `first` on, whose bounds meet `seam`.
static void merge_faults(fault_search *search, size_t first, abut_bounds seam) {
    fault *faults = search->faults;
    size_t start = search->count;
    for (size_t i = start; i-- > first;) {
        if (bounds_meet(faults[i].bounds, seam)) {
            fault swapped = faults[--start];
            faults[start] = faults[i];
            faults[i] = swapped;
        }
    }
    for (size_t i = start; i < search->count; i++) {
        for (size_t j = i + 1; j < search->count; j++) {
            if (merge_if_same_fault(&faults[i], &faults[j])) {
                faults[j] = faults[--search->count];
                j = i; // Fault i has grown and may meet faults that it missed, so start again.
            }
        }
    }
}

static void search_area(block *self, abut_bounds area) {
    fault_search *search = self->search;
    size_t pieces = 0, first = search->count;
    if (!record_status(search, abut_map_pieces(search->map, grown(area, self->margin), NULL,
                                               count_piece, &pieces))) {
        return;
    }
    abut_vec size = size_of(area), middle = middle_of(area);
    if (pieces <= BLOCK_PIECES || max_of(size.x, size.y) <= BLOCK_MARGINS * self->margin) {
        search_block(self, area);
        merge_faults(search, first, area);
        return;
    }
    abut_bounds low = area, high = area;
    if (size.x > size.y) {
        low.max.x = high.min.x = middle.x;
    } else {
        low.max.y = high.min.y = middle.y;
    }
    search_area(self, low);
    search_area(self, high);
    merge_faults(search, first, grown((abut_bounds){high.min, low.max}, EPSILON));
}

// Finds the tile or object that a fault's face belongs to, by casting a tiny box into the face.
static void find_owner(fault_search *self, const abut_level_info *info, fault *found) {
    abut_shape spot = abut_box(4 * EPSILON, 4 * EPSILON);
    abut_pose before = {.at = moved(found->contact, found->normal, 4 * EPSILON)};
    abut_map_hit met = abut_map_cast(self->map, &spot, before, scaled(found->normal, -1), NULL);
    if (!record_status(self, met.status) || !met.hit) {
        return;
    }
    found->object = abut_level_object_met(self->level, met.tile);
    found->has_cell = !found->object;
    found->cell = met.tile.cell;
    for (size_t i = 0; i < info->layer_count && !found->layer; i++) {
        found->layer = info->layers[i].layer == met.tile.layer ? &info->layers[i] : NULL;
    }
}

void find_outline_faults(fault_search *self) {
    const fault_limits *limits = &self->limits;
    // Judging a fault takes the faces up to a stair's tread or a body's size away, so a block's
    // margin must be at least that wide.
    double reach = max_of(limits->tread, limits->body.x + limits->body.y);
    block part = {.search = self, .margin = reach + 4 * limits->step + limits->slit + 1};
    size_t kept = self->count;
    search_area(&part, self->extent);
    free(part.faces);
    abut_level_info info = abut_level_describe(self->level);
    for (size_t i = kept; i < self->count; i++) {
        fault found = self->faults[i];
        if (found.kind == FAULT_STEP || is_gap_a_fault(self, &found)) {
            find_owner(self, &info, &found);
            self->faults[kept++] = found;
        }
    }
    self->count = kept;
}
