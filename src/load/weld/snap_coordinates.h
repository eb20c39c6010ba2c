// The weld's working data: the vertices of the outlines, and the snap coordinates that move them.
//
// The x and y axes are welded separately. Each vertex has two coordinates, with the indices
// `2 * vertex + axis`, where axis 0 is x and axis 1 is y. Consecutive vertices of an outline that
// have the same value on an axis form a run, and a run moves as one snap coordinate. That keeps
// horizontal edges horizontal, and vertical edges vertical.
//
//   A-------B      A and B share one y. B and C share one x.
//     \     |      Moving B sideways moves C too.
//        \  |
//           C
//
// The first coordinate of a run is its leader, and stands for the whole run.
#ifndef ABUT_LOAD_WELD_SNAP_COORDINATES_H
#define ABUT_LOAD_WELD_SNAP_COORDINATES_H

#include "load/model.h"

// In pixels. Coordinates that differ by no more than this are treated as equal, since rounding in a
// rotation or a flip can cause such a difference.
#define WELD_NOISE 1e-9

// An index that refers to no vertex or coordinate.
#define WELD_NONE UINT32_MAX

typedef struct snap_coordinate {
    uint32_t leader, next; // The run's first coordinate, and its next one or WELD_NONE.

    // The remaining fields are used only in a run's leader.
    uint32_t parent;   // The union-find parent. Runs that should get one value have one root.
    bool joined;       // The run has been matched with another outline or with the map.
    double max_shift;  // How far the run may move from where it was drawn. Zero pins it.
    double map_target; // The value of a corner or face of the map to move to, or NaN.
} snap_coordinate;

typedef struct weld_vertex {
    abut_vec *at, drawn; // `at` points into the outline. `drawn` is the position before the weld.
    const model_outline *outline;
    uint32_t next; // The vertex at the other end of its edge. A chain's last vertex names itself.
} weld_vertex;

typedef struct welder {
    load_state *load;
    abut_level_info *info;   // Gives the tolerance, `weld`, and receives the count `welded`.
    weld_vertex *vertices;   // The vertices of each outline are consecutive.
    snap_coordinate *coords; // Two for each vertex.
    uint32_t count;          // The number of vertices added so far.
} welder;

// A closed interval of values on one axis.
typedef struct weld_range {
    double low, high;
} weld_range;

static inline double *along_axis(abut_vec *point, uint32_t axis) {
    return axis ? &point->y : &point->x;
}

static inline uint32_t leader_of(const welder *weld, uint32_t vertex, uint32_t axis) {
    return weld->coords[2 * vertex + axis].leader;
}

static inline double coord_value(const welder *weld, uint32_t coord) {
    return *along_axis(weld->vertices[coord / 2].at, coord % 2);
}

// Returns how many vertices ab_weld_add_outlines() would add for this list of outlines.
size_t ab_weld_vertex_count(const model_outline *outlines);

// Starts a weld of `count` vertices. Returns false if there are none, if welding is turned off, or
// if the load has failed.
bool ab_weld_begin(welder *weld, load_state *load, abut_level_info *info, size_t count);

// Adds the vertices of a list of outlines, and groups their coordinates into runs.
void ab_weld_add_outlines(welder *weld, model_outline *outlines);

// Returns the values that the run led by `coord` may move to. The current value is always included.
weld_range ab_coord_range(const welder *weld, uint32_t coord);

// Moves the run led by `coord` to `value`. If the value is outside the run's range, does nothing
// and returns false.
bool ab_move_coord(welder *weld, uint32_t coord, double value);

#endif
