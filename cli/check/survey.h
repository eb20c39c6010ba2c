// A search of a level for faults: what it looks for, and what it has found.
#ifndef CLI_CHECK_SURVEY_H
#define CLI_CHECK_SURVEY_H

#include "cli/options.h"
#include "cli/plane.h"

#include <abut/level.h>

// In pixels. Lengths that differ by less are equal: no editor places things so finely, and rounding
// stays far below it on any map of a real size.
#define HAIR 1e-4

typedef enum fault_kind {
    FAULT_BAD_SHAPE,
    FAULT_SPAWN,
    FAULT_NARROW,
    FAULT_SLIT,
    FAULT_STEP
} fault_kind;

typedef struct fault {
    fault_kind kind;
    bool nowhere; // A bad tile that no cell holds.
    bool has_cell;
    bool open[2]; // Of a gap: there is room for the body beyond its first end, and its second.
    abut_bounds bounds;
    double size;     // In pixels: a step's height, a gap's width, or how deep a spawn point is.
    abut_vec normal; // Of a step or a gap: out of the face at `contact`.
    abut_vec contact;
    abut_cell cell;
    const abut_level_layer *layer;
    const abut_object *object;
    const char *warning; // Of a bad shape.
} fault;

// All in pixels.
typedef struct thresholds {
    abut_vec body;
    abut_vec narrow; // The most by which a passage is just too narrow, and just too low.
    double step, slit, tread, sink;
} thresholds;

typedef struct survey {
    abut_level *level;
    const abut_map *map;
    abut_bounds extent;
    thresholds limits;
    abut_shape body;
    fault *faults;
    size_t count, capacity;
    abut_status status; // The first failure. After one, the rest of the search is cut short.
} survey;

// A face of the part of the outline that is being searched.
typedef struct edge {
    abut_vec from, to, normal;
    abut_bounds bounds;
    const struct edge *before, *after; // Along the outline. Null where it was cut.
} edge;

// Keeps the first failure. Returns whether there has been none.
bool note_status(survey *self, abut_status status);

// Makes room for one more item in an array that holds `count`. Null if memory ran out.
void *with_room(survey *self, void *items, size_t count, size_t *capacity, size_t item_size);

void add_fault(survey *self, fault found);

// How far the body reaches along a direction of unit length, from end to end.
double body_length(const survey *self, abut_vec direction);

// How far the body, centred there, must move to be free. Infinite if that is beyond `limit`.
double body_depth(survey *self, abut_vec center, double limit);

// Whether that place is in the level, and a move of at most `slack` frees the body there.
bool body_fits(survey *self, abut_vec center, double slack);

// Whether the body can be, within the level and give or take `slack`, against a point of a surface.
bool has_room_at(survey *self, abut_vec point, abut_vec outward, double slack);

// outline.c: steps, slits and narrow passages.
void find_outline_faults(survey *self);

// steps.c: whether one of `edges`, which are sorted by their left ends, is a step.
void find_step(survey *self, const edge *edges, size_t count, size_t index);

// gaps.c. These add each stretch of a gap. Once the stretches are merged, gap_matters() decides.
void find_slit(survey *self, const edge *a, const edge *b);
void find_narrow(survey *self, const edge *a, const edge *b);
bool gap_matters(const survey *self, const fault *gap);

// spawns.c. With no names, it goes by the usual ones. Returns a name that no object has, or null.
const char *find_buried_spawns(survey *self, const text_list *names);

// bad_shapes.c
void find_bad_shapes(survey *self);

#endif
