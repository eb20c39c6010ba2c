// Joining outlines that miss each other by a fraction of a pixel.
#ifndef ABUT_LOAD_WELD_WELD_H
#define ABUT_LOAD_WELD_WELD_H

#include "load/build/build.h"

// Both come between tracing and making shapes, and count what they move in the level's info.
void ab_weld_tiles(level_builder *builder);
void ab_weld_objects(level_builder *builder);

// The rest is for the parts of the weld.
//
// Each axis is welded by itself. What moves is a rail: one coordinate, shared by a run of vertices
// that level or upright edges join, so that those edges stay so. Rail `2 * vertex + axis` is one
// vertex's part in it, and the run's lead speaks for all.

// In pixels. Coordinates this close differ only by the rounding of a turn or a flip.
#define WELD_NOISE 1e-9

#define WELD_NONE UINT32_MAX

typedef struct weld_rail {
    uint32_t lead, next; // Of its run.
    // These count on a lead.
    uint32_t parent; // Rails that should meet have one root.
    bool tied;       // It meets something.
    double leeway;   // How far it may be from where it was drawn.
    double anchor;   // A tile's face that it should meet, or NaN.
} weld_rail;

typedef struct weld_vertex {
    abut_vec *at, drawn;
    const model_outline *outline;
    uint32_t next; // The other end of its edge; itself at the end of a chain.
} weld_vertex;

typedef struct welder {
    load_state *load;
    abut_level_info *info;
    weld_vertex *vertices; // Outline by outline.
    weld_rail *rails;
    uint32_t count;
} welder;

static inline double *along_axis(abut_vec *point, uint32_t axis) {
    return axis ? &point->y : &point->x;
}

static inline uint32_t rail_of(const welder *weld, uint32_t vertex, uint32_t axis) {
    return weld->rails[2 * vertex + axis].lead;
}

static inline double rail_place(const welder *weld, uint32_t rail) {
    return *along_axis(weld->vertices[rail / 2].at, rail % 2);
}

// weld_rails.c

size_t ab_weld_vertex_count(const model_outline *outlines);

// Makes room for `count` vertices. False if there is nothing to weld, or no memory.
bool ab_weld_begin(welder *weld, level_builder *builder, size_t count);
void ab_weld_add(welder *weld, model_outline *outlines);

// The places that a rail can go to, with no vertex past the tolerance.
typedef struct weld_range {
    double low, high;
} weld_range;

weld_range ab_rail_range(const welder *weld, uint32_t rail);

// Does nothing, and returns false, if the place is out of the rail's range.
bool ab_move_rail(welder *weld, uint32_t rail, double place);

// Takes back what spoils an outline, and counts the rest.
void ab_weld_finish(welder *weld);

// weld_votes.c

// Where one rail is. Votes of one pool that lie close together get one place.
typedef struct weld_vote {
    double pool, place;
    weld_range range;
    uint32_t rail; // WELD_NONE for an anchor.
    bool mirrored; // It is measured back from the far end of a tile's edge.
    bool shared;   // Set if it has company,
    bool disputed; // and if they were not all alike.
} weld_vote;

// Sorts the votes, and gives each its new place. With `folded`, a pool is the length of a tile's
// edge, and places are measured from the nearer end.
void ab_settle_votes(weld_vote *votes, size_t count, double tolerance, bool folded);

// weld_contacts.c

// Joins the outlines that have these vertices to each other, and to the map's solids if there is
// one.
void ab_weld_contacts(welder *weld, uint32_t first, uint32_t end, const abut_map *map);

// weld_edges.c

// A tree of bounds over edges, each named by its first vertex. Node i has children 2i and 2i + 1.
typedef struct weld_edges {
    struct ranked_edge *edges;
    abut_bounds *nodes;
    size_t first_leaf;
} weld_edges;

// It gives up beyond this many, so that a heap of shapes on one spot takes no quadratic time.
enum { WELD_MOST_EDGES = 48 };

bool ab_index_edges(weld_edges *index, const welder *weld, uint32_t first, uint32_t end);

// Lists edges whose bounds meet `region`, and returns how many.
size_t ab_edges_near(const weld_edges *index, abut_bounds region, uint32_t found[WELD_MOST_EDGES]);

#endif
