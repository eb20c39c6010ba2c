// A map's geometry, for drawing: its convex pieces, and its merged outline.
#include "base/heap.h"
#include "tiles/faces.h"

// Faces count as in line when their directions, and their distances from the first face as a share
// of a cell, round to the same multiple of these.
#define DIRECTION_STEP 0x1p-24
#define DISTANCE_STEP 0x1p-20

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
    double line[4];  // Equal for faces of one kind on one line.
    double from, to; // Along that line.
    abut_face face;
} ranked_face;

typedef struct outline {
    ab_map_solids view;
    abut_bounds region;
    abut_vec origin;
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
    found->origin = found->faces.count > 0 ? found->origin : face.from;
    ranked_face *room = ab_array_push(found->view.solids.allocator, &found->faces, sizeof *room);
    if (room) {
        abut_vec offset = vec_sub(face.from, found->origin);
        double distance = vec_dot(offset, face.normal) / found->view.solids.grain;
        *room = (ranked_face){{face.one_way, floor(direction.x / DIRECTION_STEP + 0.5),
                               floor(direction.y / DIRECTION_STEP + 0.5),
                               floor(distance / DISTANCE_STEP + 0.5)},
                              vec_dot(offset, direction),
                              vec_dot(vec_sub(face.to, found->origin), direction),
                              face};
    }
    return room != NULL;
}

static bool keep_faces(void *context, const ab_solid *solid) {
    outline *found = context;
    return ab_exposed_faces(&found->view, solid, keep_face, found);
}

// Below zero if a's line sorts first, and zero if they are one.
static double compare_lines(const ranked_face *a, const ranked_face *b) {
    double difference = 0;
    for (size_t i = 0; i < 4 && difference == 0; i++) {
        difference = a->line[i] - b->line[i];
    }
    return difference;
}

static bool face_before(const void *left, const void *right) {
    const ranked_face *a = left, *b = right;
    double order = compare_lines(a, b);
    return order != 0 ? order < 0 : a->from < b->from;
}

static void visit_merged(outline *found, void (*visit)(void *context, const abut_face *face),
                         void *context) {
    ranked_face *faces = found->faces.items;
    heap_sort(faces, found->faces.count, sizeof *faces, face_before);
    double touch = DISTANCE_STEP * found->view.solids.grain;
    for (size_t i = 0; i < found->faces.count;) {
        ranked_face run = faces[i++];
        for (; i < found->faces.count && compare_lines(&run, &faces[i]) == 0 &&
               faces[i].from <= run.to + touch;
             i++) {
            if (faces[i].to > run.to) {
                run.to = faces[i].to;
                run.face.to = faces[i].face.to;
            }
        }
        visit(context, &run.face);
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
    outline found = {.origin = {0, 0}};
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
