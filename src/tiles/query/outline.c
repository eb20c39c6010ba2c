// Builds a map's outline, for abut_map_outline(). It collects every exposed face (exposed_faces.h),
// groups the collinear faces by sorting on one key after another, and merges those that join.
#include "base/heap.h"
#include "tiles/query/exposed_faces.h"

// Two faces are collinear if their directions differ by at most COLLINEAR_DIRECTION, and their
// lines are at most COLLINEAR_DISTANCE of a cell apart. An allowance for rounding is added to both,
// but the limit on directions is capped at LEAST_OUTLINE_BEND so that no real bend is lost.
#define COLLINEAR_DIRECTION 0x1p-24
#define COLLINEAR_DISTANCE 0x1p-20
#define LEAST_OUTLINE_BEND 0x1p-10

typedef struct keyed_face {
    double key;       // The value by which this face's group was last sorted.
    bool opens_group; // This face is the first of a group of faces whose keys have matched so far.
    abut_face face;
} keyed_face;

typedef struct outline_builder {
    ab_map_solids view;
    abut_bounds region;
    double magnitude; // The largest coordinate at which any face starts.
    ab_array faces;
} outline_builder;

// Clips a face to the region and stores what is left. Returns false if memory ran out.
static bool store_clipped_face(void *context, const abut_face *whole) {
    outline_builder *found = context;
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
    keyed_face *room = ab_array_push(found->view.solids.allocator, &found->faces, sizeof *room);
    if (room) {
        *room = (keyed_face){.face = face};
    }
    return room != NULL;
}

static bool store_exposed_faces(void *context, const ab_solid *solid) {
    outline_builder *found = context;
    return ab_exposed_faces(&found->view, solid, store_clipped_face, found);
}

typedef enum face_key {
    FACE_KEY_ONE_WAY,
    FACE_KEY_DIRECTION_X,
    FACE_KEY_DIRECTION_Y,
    FACE_KEY_DISTANCE,
    FACE_KEY_START
} face_key;

// The key by which to sort a face. Distances are measured from `base`, one face of the group,
// because the faces' own normals differ by rounding.
static double face_key_value(const abut_face *face, const abut_face *base, face_key by) {
    switch (by) {
    case FACE_KEY_ONE_WAY:
        return face->one_way;
    case FACE_KEY_DIRECTION_X:
        return vec_tangent(face->normal).x;
    case FACE_KEY_DIRECTION_Y:
        return vec_tangent(face->normal).y;
    case FACE_KEY_DISTANCE:
        return vec_dot(vec_sub(face->from, base->from), base->normal);
    default:
        return vec_dot(vec_sub(face->from, base->from), vec_tangent(base->normal));
    }
}

static bool face_key_before(const void *a, const void *b) {
    return ((const keyed_face *)a)->key < ((const keyed_face *)b)->key;
}

// Sorts each group by a key, and splits the group wherever the key jumps by more than `tolerance`.
// Quantizing the key instead would separate two nearly equal faces that round to different values.
static void split_face_groups(keyed_face *faces, size_t count, face_key by, double tolerance) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool sorted = true;
        do {
            faces[end].key = face_key_value(&faces[end].face, &faces[first].face, by);
            sorted &= end == first || faces[end - 1].key <= faces[end].key;
        } while (++end < count && !faces[end].opens_group);
        if (!sorted) {
            heap_sort(faces + first, end - first, sizeof *faces, face_key_before);
        }
        for (size_t i = first; i < end; i++) {
            faces[i].opens_group = i == first || faces[i].key - faces[i - 1].key > tolerance;
        }
    }
}

// How far a point lies beyond the end of a face, measured along the face.
static double distance_past_face(const abut_face *face, abut_vec point) {
    return vec_dot(vec_sub(point, face->to), vec_tangent(face->normal));
}

static void visit_merged_faces(outline_builder *found,
                               void (*visit)(void *context, const abut_face *face), void *context) {
    keyed_face *faces = found->faces.items;
    size_t count = found->faces.count;
    double grain = found->view.solids.grain, rounding = 16 * rounding_error(found->magnitude, 0);
    double direction_tolerance =
        lesser(COLLINEAR_DIRECTION + 2 * rounding / grain, LEAST_OUTLINE_BEND);
    double distance_tolerance = COLLINEAR_DISTANCE * grain + rounding;
    split_face_groups(faces, count, FACE_KEY_ONE_WAY, 0);
    split_face_groups(faces, count, FACE_KEY_DIRECTION_X, direction_tolerance);
    split_face_groups(faces, count, FACE_KEY_DIRECTION_Y, direction_tolerance);
    split_face_groups(faces, count, FACE_KEY_DISTANCE, distance_tolerance);
    split_face_groups(faces, count, FACE_KEY_START, INFINITY);
    for (size_t i = 0; i < count;) {
        abut_face run = faces[i++].face;
        for (; i < count && !faces[i].opens_group &&
               distance_past_face(&run, faces[i].face.from) <= distance_tolerance;
             i++) {
            run.to = distance_past_face(&run, faces[i].face.to) > 0 ? faces[i].face.to : run.to;
        }
        visit(context, &run);
    }
}

abut_status abut_map_outline(const abut_map *map, const abut_bounds *region,
                             const abut_map_query *query,
                             void (*visit)(void *context, const abut_face *face), void *context) {
    outline_builder found = {.magnitude = 0};
    abut_status status = first_failure(region ? check_map_region(*region) : ABUT_OK,
                                       ab_map_solids_begin(&found.view, map, query));
    if (status != ABUT_OK || !visit) {
        return first_failure(status, ABUT_BAD_ARGUMENT);
    }
    found.region = region ? *region : ab_bounds_of_layers(&found.view);
    if (found.region.min.x > found.region.max.x) {
        return ABUT_OK;
    }
    found.view.joins_for = INFINITY;
    const ab_solids *solids = &found.view.solids;
    ab_region searched = {bounds_padded(found.region), &(ab_reach){.limit = 0}};
    status = solids->search(solids, &searched, store_exposed_faces, &found) ? ABUT_OK
                                                                            : ABUT_OUT_OF_MEMORY;
    if (status == ABUT_OK) {
        visit_merged_faces(&found, visit, context);
    }
    ab_array_free(solids->allocator, &found.faces, sizeof(keyed_face));
    return status;
}
