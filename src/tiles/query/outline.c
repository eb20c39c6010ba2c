// A map's geometry, for drawing: its convex pieces, and its merged outline.
#include "base/heap.h"
#include "tiles/query/exposed_faces.h"

// Faces count as in line when their directions differ by no more than the first of these, and their
// lines lie no farther apart than the second, as a share of a cell. Rounding adds to both, but
// never so much that a real bend is lost.
#define SAME_DIRECTION 0x1p-24
#define SAME_PLACE 0x1p-20
#define LEAST_BEND 0x1p-10

static abut_status check_region(abut_bounds region) {
    abut_status status = first_failure(check_vec(region.min), check_vec(region.max));
    bool reversed = region.min.x > region.max.x || region.min.y > region.max.y;
    return first_failure(status, reversed ? ABUT_NEGATIVE_SIZE : ABUT_OK);
}

typedef struct piece_listing {
    const abut_map *map;
    abut_bounds region;
    bool (*visit)(void *context, const abut_map_piece *piece);
    void *context;
} piece_listing;

static bool list_piece(void *context, const ab_solid *solid) {
    const piece_listing *listing = context;
    if (!bounds_meet(convex_bounds(&solid->convex), listing->region)) {
        return true;
    }
    abut_tile_ref tile = ab_tile_ref(listing->map, &solid->source, vec(0, 0), vec(0, 0));
    const ab_layer *layer = ab_find_layer(listing->map, tile.layer);
    uint32_t value = layer_cell(layer, tile.cell);
    const ab_run *run = layer_run(layer, value);
    abut_map_piece piece = {.piece = {.vertices = solid->convex.vertices,
                                      .count = solid->convex.count,
                                      .radius = solid->convex.radius,
                                      .part = solid->source.part},
                            .tile = tile,
                            .faces_off =
                                ab_faces_off(&(ab_placed){layer, run->kind, tile.cell, value}),
                            .solid = is_solid(run, value)};
    return listing->visit(listing->context, &piece);
}

abut_status abut_map_pieces(const abut_map *map, abut_bounds region, const abut_map_query *query,
                            bool (*visit)(void *context, const abut_map_piece *piece),
                            void *context) {
    ab_map_solids view;
    abut_status status =
        first_failure(check_region(region), ab_map_solids_begin(&view, map, query));
    if (status != ABUT_OK || !visit) {
        return first_failure(status, ABUT_BAD_ARGUMENT);
    }
    view.tiles_only = true;
    piece_listing listing = {map, region, visit, context};
    view.solids.search(&view.solids, &(ab_region){bounds_padded(region), &(ab_reach){.limit = 0}},
                       list_piece, &listing);
    return ABUT_OK;
}

typedef struct ranked_face {
    double key;       // What the faces of its group were last sorted by.
    bool opens_group; // It is the first of the faces that are alike so far.
    abut_face face;
} ranked_face;

typedef struct outline {
    ab_map_solids view;
    abut_bounds region;
    double magnitude; // Of the largest coordinate of any face.
    ab_array faces;
} outline;

static bool keep_face(void *context, const abut_face *whole) {
    outline *found = context;
    abut_face face = *whole;
    abut_vec direction = vec_tangent(face.normal);
    double length = vec_length(vec_sub(face.to, face.from)), first = 0, last = length;
    abut_bounds region = bounds_moved(found->region, vec_neg(face.from));
    clip_times(region.min.x, region.max.x, direction.x, &first, &last);
    clip_times(region.min.y, region.max.y, direction.y, &first, &last);
    if (!(first < last)) {
        return true;
    }
    face.to = last < length ? vec_along(face.from, direction, last) : face.to;
    face.from = vec_along(face.from, direction, first);
    found->magnitude = greater(found->magnitude, vec_largest(face.from));
    ranked_face *room = ab_array_push(found->view.solids.allocator, &found->faces, sizeof *room);
    if (room) {
        *room = (ranked_face){.face = face};
    }
    return room != NULL;
}

static bool keep_faces(void *context, const ab_solid *solid) {
    outline *found = context;
    return ab_exposed_faces(&found->view, solid, keep_face, found);
}

typedef enum measure { BY_KIND, BY_DIRECTION_X, BY_DIRECTION_Y, BY_DISTANCE, BY_START } measure;

// Places are measured from one face of the group, since its members' own normals differ by
// rounding.
static double measure_face(const abut_face *face, const abut_face *base, measure by) {
    switch (by) {
    case BY_KIND:
        return face->one_way;
    case BY_DIRECTION_X:
        return vec_tangent(face->normal).x;
    case BY_DIRECTION_Y:
        return vec_tangent(face->normal).y;
    case BY_DISTANCE:
        return vec_dot(vec_sub(face->from, base->from), base->normal);
    default:
        return vec_dot(vec_sub(face->from, base->from), vec_tangent(base->normal));
    }
}

static bool key_before(const void *a, const void *b) {
    return ((const ranked_face *)a)->key < ((const ranked_face *)b)->key;
}

// Sorts each group by a measure, and splits it wherever that jumps by more than `gap`. Rounding the
// measure to steps would part two equal faces that fall on either side of one.
static void split_groups(ranked_face *faces, size_t count, measure by, double gap) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool sorted = true;
        do {
            faces[end].key = measure_face(&faces[end].face, &faces[first].face, by);
            sorted &= end == first || faces[end - 1].key <= faces[end].key;
        } while (++end < count && !faces[end].opens_group);
        if (!sorted) {
            heap_sort(faces + first, end - first, sizeof *faces, key_before);
        }
        for (size_t i = first; i < end; i++) {
            faces[i].opens_group = i == first || faces[i].key - faces[i - 1].key > gap;
        }
    }
}

// How far a point is past the end of a face, along it.
static double past_end(const abut_face *face, abut_vec point) {
    return vec_dot(vec_sub(point, face->to), vec_tangent(face->normal));
}

static void visit_merged(outline *found, void (*visit)(void *context, const abut_face *face),
                         void *context) {
    ranked_face *faces = found->faces.items;
    size_t count = found->faces.count;
    double grain = found->view.solids.grain, blur = 16 * rounding_error(found->magnitude, 0);
    double turn = lesser(SAME_DIRECTION + 2 * blur / grain, LEAST_BEND);
    double touch = SAME_PLACE * grain + blur;
    split_groups(faces, count, BY_KIND, 0);
    split_groups(faces, count, BY_DIRECTION_X, turn);
    split_groups(faces, count, BY_DIRECTION_Y, turn);
    split_groups(faces, count, BY_DISTANCE, touch);
    split_groups(faces, count, BY_START, INFINITY);
    for (size_t i = 0; i < count;) {
        abut_face run = faces[i++].face;
        for (; i < count && !faces[i].opens_group && past_end(&run, faces[i].face.from) <= touch;
             i++) {
            run.to = past_end(&run, faces[i].face.to) > 0 ? faces[i].face.to : run.to;
        }
        visit(context, &run);
    }
}

static abut_bounds whole_map(const ab_map_solids *view) {
    abut_bounds all = bounds_empty();
    for (const ab_layer *layer = view->first; layer != view->end; layer++) {
        ab_span span = layer->solid_beyond ? layer->limits : layer->extent;
        if (!span_is_empty(span)) {
            all = bounds_join(all, ab_lattice_bounds(&layer->grid, span, layer->reach));
        }
    }
    return all.min.x <= all.max.x ? bounds_padded(all) : all;
}

abut_status abut_map_outline(const abut_map *map, const abut_bounds *region,
                             const abut_map_query *query,
                             void (*visit)(void *context, const abut_face *face), void *context) {
    outline found = {.magnitude = 0};
    abut_status status = first_failure(region ? check_region(*region) : ABUT_OK,
                                       ab_map_solids_begin(&found.view, map, query));
    if (status != ABUT_OK || !visit) {
        return first_failure(status, ABUT_BAD_ARGUMENT);
    }
    found.region = region ? *region : whole_map(&found.view);
    if (found.region.min.x > found.region.max.x) {
        return ABUT_OK;
    }
    const ab_solids *solids = &found.view.solids;
    ab_region searched = {bounds_padded(found.region), &(ab_reach){.limit = 0}};
    status = solids->search(solids, &searched, keep_faces, &found) ? ABUT_OK : ABUT_OUT_OF_MEMORY;
    if (status == ABUT_OK) {
        visit_merged(&found, visit, context);
    }
    ab_array_free(solids->allocator, &found.faces, sizeof(ranked_face));
    return status;
}
