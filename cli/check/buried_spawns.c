// A level file does not say which point of the body a start marks, so the body is tried at each
// usual anchor. A start that is larger than the body is an area, which is then searched for any
// place where the body fits.
#include "cli/check/buried_spawns.h"

#include "cli/check/start_names.h"

#include <strings.h>

// An anchor is the point of the body that is put on the matching point of the object, from -1 to 1
// on each axis. These are the centre, the feet, and the top-left and bottom-left corners, by which
// editors place things.
static const abut_vec anchors[] = {{0, 0}, {0, 1}, {-1, -1}, {-1, 1}};

// An area that takes more tests than this to search is given the benefit of the doubt.
enum { MOST_AREA_TESTS = 1 << 18 };

// Whether the body fits in an area with its centre somewhere in `centers`. This is branch and
// bound: a body that must move farther than the box's corners to get free fits nowhere in the box.
// Any other box is cut in two.
static bool fits_within(fault_search *self, const abut_object *area, abut_bounds centers,
                        size_t *tests) {
    abut_vec size = size_of(centers), middle = middle_of(centers), body = self->limits.body;
    double reach = hypot(size.x, size.y) / 2, slack = self->limits.sink + EPSILON;
    // Measuring a great depth is slow, so a large box is cut without it.
    bool is_small = reach <= max_of(body.x, body.y);
    double depth = body_depth(self, middle, slack + (is_small ? reach : 0));
    double apart =
        abut_distance(&area->shape, (abut_pose){0}, &self->body, (abut_pose){.at = middle})
            .distance;
    if ((depth <= slack && apart <= 0) || ++*tests > MOST_AREA_TESTS || self->status != ABUT_OK) {
        return true;
    }
    if (apart > reach || (is_small && depth > slack + reach) || reach < EPSILON) {
        return false;
    }
    abut_bounds first = centers, second = centers;
    if (size.x > size.y) {
        first.max.x = second.min.x = middle.x;
    } else {
        first.max.y = second.min.y = middle.y;
    }
    return fits_within(self, area, first, tests) || fits_within(self, area, second, tests);
}

// `spare` is how much larger the object is than the body.
static bool fits_in_area(fault_search *self, const abut_object *object, abut_vec spare) {
    abut_vec middle = middle_of(object->bounds);
    size_t tests = 0;
    return max_of(spare.x, spare.y) > 0 &&
           fits_within(self, object,
                       bounds_spanning(moved(middle, spare, -0.5), moved(middle, spare, 0.5)),
                       &tests);
}

static void check_spawn(fault_search *self, const abut_object *object) {
    abut_vec body = self->limits.body, spare = moved(size_of(object->bounds), body, -1);
    abut_vec middle = middle_of(object->bounds);
    // The search stops at this depth, and reports it for anything deeper.
    double depth = self->limits.sink + 4 * max_of(body.x, body.y);
    for (size_t i = 0; i < COUNT(anchors) && depth > self->limits.sink + EPSILON; i++) {
        abut_vec shift = {anchors[i].x * spare.x, anchors[i].y * spare.y};
        depth = min_of(depth, body_depth(self, moved(middle, shift, 0.5), depth));
    }
    if (depth > self->limits.sink + EPSILON && !fits_in_area(self, object, spare)) {
        add_fault(self, (fault){.kind = FAULT_SPAWN,
                                .bounds = object->bounds,
                                .size = depth,
                                .layer = object->layer,
                                .object = object});
    }
}

const char *find_buried_spawns(fault_search *self, const text_list *names) {
    abut_level_info info = abut_level_describe(self->level);
    bool used[MAX_REPEATS] = {false};
    for (size_t i = 0; i < info.object_count; i++) {
        const abut_object *object = &info.objects[i];
        bool is_spawn = names->count == 0 && looks_like_start(object);
        for (size_t k = 0; k < names->count; k++) {
            if (strcasecmp(object->name, names->items[k]) == 0 ||
                strcasecmp(object->class_name, names->items[k]) == 0) {
                is_spawn = used[k] = true;
            }
        }
        if (is_spawn) {
            check_spawn(self, object);
        }
    }
    for (size_t k = 0; k < names->count; k++) {
        if (!used[k]) {
            return names->items[k];
        }
    }
    return NULL;
}
