// The level is halved until each block holds few pieces, and each block's outline, with a margin,
// is searched alone. So time grows with what the map holds, and memory with the faults only.
#include "cli/check/survey.h"

#include <stdlib.h>

enum {
    BLOCK_PIECES = 2048,
    BLOCK_MARGINS = 4 // A block that is not wider than this many margins is mostly margin.
};

// The cosine of 40 degrees. Gaps that touch at a wider angle are different gaps.
static const double same_way = 0.766;

typedef struct block {
    survey *search;
    double margin;
    edge *edges;
    size_t count, capacity;
} block;

static bool count_piece(void *count, const abut_map_piece *piece) {
    (void)piece;
    return ++*(size_t *)count <= BLOCK_PIECES;
}

static void keep_face(void *context, const abut_face *face) {
    block *self = context;
    if (face->one_way || hypot(face->to.x - face->from.x, face->to.y - face->from.y) <= HAIR) {
        return;
    }
    edge *room = with_room(self->search, self->edges, self->count, &self->capacity, sizeof *room);
    if (room) {
        self->edges = room;
        room[self->count++] =
            (edge){face->from, face->to, face->normal, .bounds = spanning(face->from, face->to)};
    }
}

static int compare(double a, double b) { return (a > b) - (a < b); }

static int by_left_end(const void *left, const void *right) {
    const edge *a = left, *b = right;
    int order = compare(a->bounds.min.x, b->bounds.min.x);
    order = order ? order : compare(a->bounds.min.y, b->bounds.min.y);
    return order ? order : compare(a->normal.x + 3 * a->normal.y, b->normal.x + 3 * b->normal.y);
}

// A line has a face on each side, and neither follows the other.
static void link_if_joined(edge *first, edge *second) {
    if (holds(grown(spanning(first->to, first->to), HAIR), second->from) &&
        dot(first->normal, second->normal) > HAIR - 1) {
        first->after = second;
        second->before = first;
    }
}

static void search_pairs(block *self) {
    const thresholds *limits = &self->search->limits;
    abut_vec reach = {most(limits->body.x, limits->slit) + HAIR,
                      most(limits->body.y, limits->slit) + HAIR};
    qsort(self->edges, self->count, sizeof *self->edges, by_left_end);
    edge *end = self->edges + self->count;
    for (edge *a = self->edges; a < end; a++) {
        abut_bounds near = {moved(a->bounds.min, reach, -1), moved(a->bounds.max, reach, 1)};
        for (edge *b = a + 1; b < end && b->bounds.min.x <= near.max.x; b++) {
            if (meet(near, b->bounds)) {
                link_if_joined(a, b);
                link_if_joined(b, a);
                find_slit(self->search, a, b);
                find_narrow(self->search, a, b);
            }
        }
    }
}

static void search_block(block *self, abut_bounds area) {
    survey *search = self->search;
    abut_bounds around = grown(area, self->margin);
    self->count = 0;
    if (!note_status(search, abut_map_outline(search->map, &around, NULL, keep_face, self)) ||
        self->count == 0) {
        return;
    }
    size_t kept = search->count;
    search_pairs(self);
    for (size_t i = 0; i < self->count; i++) {
        find_step(search, self->edges, self->count, i);
    }
    // What lies wholly in the margin was judged on cut faces, and is another block's to find.
    for (size_t i = kept; i < search->count; i++) {
        if (meet(search->faults[i].bounds, area)) {
            search->faults[kept++] = search->faults[i];
        }
    }
    search->count = kept;
}

// Makes `whole` stand for both, if they are parts of one fault.
static bool absorb(fault *whole, const fault *part) {
    double alike = dot(whole->normal, part->normal);
    if (whole->kind != part->kind || fabs(alike) < same_way ||
        !meet(grown(whole->bounds, HAIR), part->bounds)) {
        return false;
    }
    fault both = part->size < whole->size - HAIR ? *part : *whole;
    const fault *other = part->size < whole->size - HAIR ? whole : part;
    both.bounds = joined(whole->bounds, part->bounds);
    both.open[0] |= other->open[alike < 0];
    both.open[1] |= other->open[alike > 0];
    *whole = both;
    return true;
}

// Merges the faults from `first` on that meet `seam`.
static void merge_faults(survey *search, size_t first, abut_bounds seam) {
    fault *faults = search->faults;
    size_t start = search->count;
    for (size_t i = start; i-- > first;) {
        if (meet(faults[i].bounds, seam)) {
            fault swapped = faults[--start];
            faults[start] = faults[i];
            faults[i] = swapped;
        }
    }
    for (size_t i = start; i < search->count; i++) {
        for (size_t j = i + 1; j < search->count; j++) {
            if (absorb(&faults[i], &faults[j])) {
                faults[j] = faults[--search->count];
                j = i; // It has grown, and may reach those that it did not.
            }
        }
    }
}

static void search_area(block *self, abut_bounds area) {
    survey *search = self->search;
    size_t pieces = 0, first = search->count;
    if (!note_status(search, abut_map_pieces(search->map, grown(area, self->margin), NULL,
                                             count_piece, &pieces))) {
        return;
    }
    abut_vec size = size_of(area), middle = middle_of(area);
    if (pieces <= BLOCK_PIECES || most(size.x, size.y) <= BLOCK_MARGINS * self->margin) {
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
    merge_faults(search, first, grown((abut_bounds){high.min, low.max}, HAIR));
}

// Names the tile or object behind a fault's face.
static void find_owner(survey *self, const abut_level_info *info, fault *found) {
    abut_shape spot = abut_box(4 * HAIR, 4 * HAIR);
    abut_pose before = {.at = moved(found->contact, found->normal, 4 * HAIR)};
    abut_map_hit met = abut_map_cast(self->map, &spot, before, times(found->normal, -1), NULL);
    if (!note_status(self, met.status) || !met.hit) {
        return;
    }
    found->object = abut_level_object_met(self->level, met.tile);
    found->has_cell = !found->object;
    found->cell = met.tile.cell;
    for (size_t i = 0; i < info->layer_count && !found->layer; i++) {
        found->layer = info->layers[i].layer == met.tile.layer ? &info->layers[i] : NULL;
    }
}

void find_outline_faults(survey *self) {
    const thresholds *limits = &self->limits;
    // A fault is judged by faces up to a stair's tread away, or a body's size.
    double reach = most(limits->tread, limits->body.x + limits->body.y);
    block part = {.search = self, .margin = reach + 4 * limits->step + limits->slit + 1};
    size_t kept = self->count;
    search_area(&part, self->extent);
    free(part.edges);
    abut_level_info info = abut_level_describe(self->level);
    for (size_t i = kept; i < self->count; i++) {
        fault found = self->faults[i];
        if (found.kind == FAULT_STEP || gap_matters(self, &found)) {
            find_owner(self, &info, &found);
            self->faults[kept++] = found;
        }
    }
    self->count = kept;
}
