// Each kind of shape has a row in `kinds`, with a function that reads its numbers and calls its
// builder.
#include "cli/query/read_shapes.h"

#include "cli/command.h"
#include "cli/query/read_mask.h"
#include "cli/query/spelling_hint.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COMPOUND_DEPTH = 32 };

// The input and the output of the function that reads one kind of shape.
typedef struct shape_job {
    field value; // The value under the kind's key, such as "circle".
    abut_shape_desc desc;
    abut_shape *shape;
    abut_error error;
} shape_job;

static bool not_negative(field culprit, const char *noun, double size) {
    if (size < 0) {
        refuse(culprit, "the %s is negative", noun);
    }
    return size >= 0;
}

// Stores a shape that was built, and refuses the request if building it failed.
static bool store_shape(shape_job *job, abut_shape shape) {
    *job->shape = shape;
    return check_status(job->value, shape.status, &job->error);
}

// Reads a point, circle, segment or capsule from `count` numbers: one or two ends, and perhaps a
// radius after them. All four are built as capsules.
static bool read_as_capsule(shape_job *job, const char *form, size_t count) {
    double n[5] = {0};
    size_t radius = count < 4 ? 2 : 4;
    return field_numbers(job->value, form, count, n) &&
           not_negative(field_item(&job->value, radius), "radius", n[radius]) &&
           store_shape(job, abut_capsule((abut_vec){n[0], n[1]},
                                         (abut_vec){n[radius - 2], n[radius - 1]},
                                         n[radius] + job->desc.radius));
}

static bool read_point(shape_job *job) { return read_as_capsule(job, "[x, y]", 2); }
static bool read_circle(shape_job *job) { return read_as_capsule(job, "[x, y, r]", 3); }
static bool read_segment(shape_job *job) { return read_as_capsule(job, "[x1, y1, x2, y2]", 4); }
static bool read_capsule(shape_job *job) { return read_as_capsule(job, "[x1, y1, x2, y2, r]", 5); }

static bool read_box(shape_job *job) {
    double n[4] = {0};
    if (!field_numbers(job->value, "[left, top, width, height]", 4, n) ||
        !not_negative(field_item(&job->value, 2), "width", n[2]) ||
        !not_negative(field_item(&job->value, 3), "height", n[3])) {
        return false;
    }
    abut_shape box = abut_rect(n[0], n[1], n[2], n[3]);
    bool grown = job->desc.radius > 0;
    return store_shape(job,
                       grown ? abut_shape_copy(&box, abut_at(0, 0), &job->desc, &job->error) : box);
}

static bool fill_points(field list, abut_vec *points) {
    size_t count = 0;
    bool good = expect_list(list, "[[x, y], ...]", &count);
    for (size_t i = 0; good && i < count; i++) {
        good = field_vec(field_item(&list, i), &points[i]);
    }
    return good;
}

// Returns the points of a list, which the caller frees. Returns null after refusing the request.
static abut_vec *read_points(field list, size_t *count) {
    *count = json_array_size(list.value);
    abut_vec *points = allocate_for(list, *count, sizeof *points);
    if (points && !fill_points(list, points)) {
        free(points);
        return NULL;
    }
    return points;
}

typedef abut_shape point_builder(const abut_vec *, size_t, const abut_shape_desc *, abut_error *);

static bool build_from_points(shape_job *job, point_builder *build) {
    size_t count = 0;
    abut_vec *points = read_points(job->value, &count);
    bool good = points && store_shape(job, build(points, count, &job->desc, &job->error));
    free(points);
    return good;
}

static bool read_hull(shape_job *job) { return build_from_points(job, abut_hull); }
static bool read_chain(shape_job *job) { return build_from_points(job, abut_chain); }

static field ring_of(const shape_job *job, const field *holes, size_t ring) {
    return ring == 0 ? job->value : field_item(holes, ring - 1);
}

static bool read_rings(shape_job *job, const field *holes, size_t *sizes, size_t ring_count) {
    size_t total = 0;
    for (size_t i = 0; i < ring_count; i++) {
        sizes[i] = json_array_size(ring_of(job, holes, i).value);
        total += sizes[i];
    }
    abut_vec *points = allocate_for(job->value, total, sizeof *points);
    bool good = points != NULL;
    for (size_t i = 0, first = 0; good && i < ring_count; first += sizes[i++]) {
        good = fill_points(ring_of(job, holes, i), points + first);
    }
    good =
        good && store_shape(job, abut_outline(points, sizes, ring_count, &job->desc, &job->error));
    free(points);
    return good;
}

static bool read_polygon(shape_job *job) {
    field holes = field_member(job->value.parent, "holes");
    if (!holes.value) {
        return build_from_points(job, abut_polygon);
    }
    size_t count = 0;
    if (!expect_list(holes, "a list of outlines", &count)) {
        return false;
    }
    size_t *sizes = allocate_for(holes, count + 1, sizeof *sizes);
    bool good = sizes && read_rings(job, &holes, sizes, count + 1);
    free(sizes);
    return good;
}

static bool read_index(field number, size_t vertex_count, uint32_t *index) {
    double value = 0;
    if (!field_number(number, &value)) {
        return false;
    }
    if (value < 0 || value >= (double)vertex_count || value != floor(value)) {
        refuse(number, "%.15g is not the index of one of the %zu vertices", value, vertex_count);
        return false;
    }
    *index = (uint32_t)value;
    return true;
}

static bool read_mesh(shape_job *job) {
    field list = field_member(&job->value, "indices");
    size_t vertex_count = 0, count = 0;
    if (!expect_object(job->value, KEYS("vertices", "indices")) ||
        !expect_list(list, "[i, j, k, ...]", &count)) {
        return false;
    }
    abut_vec *vertices = read_points(field_member(&job->value, "vertices"), &vertex_count);
    uint32_t *indices = vertices ? allocate_for(list, count, sizeof *indices) : NULL;
    bool good = indices != NULL;
    for (size_t i = 0; good && i < count; i++) {
        good = read_index(field_item(&list, i), vertex_count, &indices[i]);
    }
    good = good && store_shape(job, abut_mesh(vertices, vertex_count, indices, count, &job->desc,
                                              &job->error));
    free(vertices);
    free(indices);
    return good;
}

static bool read_traced(shape_job *job) {
    abut_shape traced = abut_point();
    if (!field_traced_shape(job->value, &traced)) {
        return false;
    }
    bool good = store_shape(
        job, job->desc.radius > 0 ? abut_shape_copy(&traced, abut_at(0, 0), &job->desc, &job->error)
                                  : abut_shape_retain(&traced));
    abut_shape_release(&traced);
    return good;
}

static bool read_compound(shape_job *job) {
    int depth = 1;
    for (const field *outer = job->value.parent; outer; outer = outer->parent) {
        depth += outer->key && strcmp(outer->key, "compound") == 0;
    }
    if (depth > MAX_COMPOUND_DEPTH) {
        refuse(job->value, "compounds nest past the limit of %d levels", MAX_COMPOUND_DEPTH);
        return false;
    }
    shape_list parts;
    bool good = field_shapes(job->value, &parts) &&
                store_shape(job, abut_compound(parts.shapes, parts.poses, parts.count, &job->desc,
                                               &job->error));
    shape_list_release(&parts);
    return good;
}

static const struct shape_kind {
    const char *key;
    bool (*read)(shape_job *job);
    bool has_parts;
} kinds[] = {
    {"point", read_point, false},     {"circle", read_circle, false},
    {"segment", read_segment, false}, {"capsule", read_capsule, false},
    {"box", read_box, false},         {"polygon", read_polygon, false},
    {"hull", read_hull, false},       {"chain", read_chain, true},
    {"mesh", read_mesh, true},        {"compound", read_compound, true},
    {"mask", read_traced, false},
};

// Finds the one kind of shape whose key `object` has. Returns null after refusing the request.
static const struct shape_kind *kind_of(const field *object) {
    static const char *const extras[] = {"radius", "angle", "at",       "mirror",
                                         "holes",  "scale", "even_odd", NULL};
    const char *keys[COUNT(kinds) + COUNT(extras)];
    for (size_t i = 0; i < COUNT(keys); i++) {
        keys[i] = i < COUNT(kinds) ? kinds[i].key : extras[i - COUNT(kinds)];
    }
    if (!expect_object(*object, keys)) {
        return NULL;
    }
    const struct shape_kind *kind = NULL;
    for (size_t i = 0; i < COUNT(kinds); i++) {
        if (!field_member(object, kinds[i].key).value) {
            continue;
        }
        if (kind) {
            refuse(*object, "has both '%s' and '%s'; join shapes with 'compound'", kind->key,
                   kinds[i].key);
            return NULL;
        }
        kind = &kinds[i];
    }
    if (!kind) {
        keys[COUNT(kinds)] = NULL;
        refuse(*object, "no kind of shape is given; %s", hint_for("", keys).text);
    } else if (kind->read != read_polygon && field_member(object, "holes").value) {
        refuse(field_member(object, "holes"), "only a polygon has holes");
        return NULL;
    }
    return kind;
}

// Builds a shape that has a "scale". The radius is added after scaling, so that it is the same all
// round.
static bool read_scaled(shape_job *job, const struct shape_kind *kind, field scale) {
    abut_shape plain = abut_point();
    shape_job inner = {.value = job->value, .shape = &plain, .desc.even_odd = job->desc.even_odd};
    abut_vec factors;
    bool good = field_vec(scale, &factors) && kind->read(&inner);
    if (good) {
        *job->shape = abut_shape_scaled(&plain, factors, &job->desc, &job->error);
        good = check_status(scale, job->shape->status, &job->error);
    }
    abut_shape_release(&plain);
    return good;
}

bool field_shape(field object, placed_shape *result) {
    *result = (placed_shape){.shape = abut_point()};
    const struct shape_kind *kind = kind_of(&object);
    if (!kind) {
        return false;
    }
    shape_job job = {.value = field_member(&object, kind->key), .shape = &result->shape};
    field radius = field_member(&object, "radius"), scale = field_member(&object, "scale");
    double angle = 0;
    bool good = optional_number(radius, &job.desc.radius) &&
                not_negative(radius, "radius", job.desc.radius) &&
                optional_flag(field_member(&object, "even_odd"), &job.desc.even_odd) &&
                optional_number(field_member(&object, "angle"), &angle) &&
                optional_vec(field_member(&object, "at"), &result->pose.at) &&
                optional_flag(field_member(&object, "mirror"), &result->pose.mirror) &&
                (scale.value ? read_scaled(&job, kind, scale) : kind->read(&job));
    result->pose.turn = abut_turn(angle);
    result->has_parts = kind->has_parts;
    return good;
}

bool field_shapes(field list, shape_list *result) {
    *result = (shape_list){0};
    size_t count = 0;
    if (!expect_list(list, "a list of shapes", &count)) {
        return false;
    }
    result->shapes = allocate_for(list, count, sizeof(abut_shape));
    result->poses = allocate_for(list, count, sizeof(abut_pose));
    bool good = result->shapes && result->poses;
    for (size_t i = 0; good && i < count; i++) {
        placed_shape next;
        good = field_shape(field_item(&list, i), &next);
        result->shapes[i] = next.shape;
        result->poses[i] = next.pose;
        result->count++;
    }
    return good;
}

void shape_list_release(shape_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        abut_shape_release(&list->shapes[i]);
    }
    free(list->shapes);
    free(list->poses);
}
