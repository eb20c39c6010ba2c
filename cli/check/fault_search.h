// The state that all of the searches for faults share: the level, the limits, and the faults found
// so far. "The body" is the box of --body, which stands for the game's character.
#ifndef CLI_CHECK_FAULT_SEARCH_H
#define CLI_CHECK_FAULT_SEARCH_H

#include "cli/options.h"
#include "cli/vector_math.h"

#include <abut/level.h>

// In pixels. Lengths that differ by less count as equal. No editor places things so finely, and
// rounding errors stay far below this on any map of a real size.
#define EPSILON 1e-4

typedef enum fault_kind {
    FAULT_BAD_SHAPE,
    FAULT_SPAWN,
    FAULT_NARROW,
    FAULT_SLIT,
    FAULT_STEP
} fault_kind;

typedef struct fault {
    fault_kind kind;
    bool nowhere; // The fault is a bad tile that no cell holds, so it has no place.
    bool has_cell;
    // For a slit or a passage: whether there is room for the body beyond each of its two ends.
    bool open[2];
    abut_bounds bounds;
    double size;     // In pixels: a step's height, a gap's width, or how deep a spawn point is.
    abut_vec normal; // For a step or a gap: the outward normal of the face at `contact`.
    abut_vec contact;
    abut_cell cell;
    const abut_level_layer *layer;
    const abut_object *object;
    const char *warning; // For a bad shape: the loader's message.
} fault;

// The command's options of the same names, all in pixels.
typedef struct fault_limits {
    abut_vec body;
    // A passage is a fault if it is too narrow by at most x, or too low by at most y.
    abut_vec narrow;
    double step, slit, tread, sink;
} fault_limits;

typedef struct fault_search {
    abut_level *level;
    const abut_map *map;
    abut_bounds extent;
    fault_limits limits;
    abut_shape body;
    fault *faults;
    size_t count, capacity;
    abut_status status; // The first failure, which cuts the rest of the search short.
} fault_search;

// A face of the map's outline, within the block that is being searched.
typedef struct outline_face {
    abut_vec from, to, normal;
    abut_bounds bounds;
    // The neighbouring faces along the outline. Null where the block's margin cut it.
    const struct outline_face *before, *after;
} outline_face;

// Records `status` if it is the first failure. Returns whether there has been no failure.
bool record_status(fault_search *self, abut_status status);

// Returns `items`, an array that holds `count`, grown if need be to take one more. Returns null if
// memory ran out, and `items` is then still valid.
void *grow_array(fault_search *self, void *items, size_t count, size_t *capacity, size_t item_size);

void add_fault(fault_search *self, fault found);

// The length of the body's projection onto `direction`, which is a unit vector.
double body_length(const fault_search *self, abut_vec direction);

// How far the body, centred on `center`, must move to be free of the solids. Infinite if that is
// more than `limit`.
double body_depth(fault_search *self, abut_vec center, double limit);

// Whether `center` is within the level, and a move of at most `slack` frees the body there.
bool body_fits(fault_search *self, abut_vec center, double slack);

// Whether the body fits, as body_fits() judges it, against `point` on a surface whose normal is
// `outward`.
bool has_room_at(fault_search *self, abut_vec point, abut_vec outward, double slack);

#endif
