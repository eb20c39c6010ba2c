// Joins vertices by grouping their coordinates. A vertex near another vertex should share both its
// coordinates, and a vertex near a horizontal or vertical edge should share one. Such coordinates
// are grouped with union-find, and each group is clustered (clusters.h). A sloping edge has no one
// coordinate to share, so a vertex near one is projected onto it afterwards, along whichever axes
// are still free.
#include "load/weld/join_vertices.h"

#include "base/vec.h"
#include "load/build/world_units.h"
#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/weld/clusters.h"
#include "load/weld/near_edges.h"

// Of the edges that are neither horizontal nor vertical, the one nearest to a vertex.
typedef struct sloping_edge {
    double distance; // Infinite if no such edge is within the tolerance.
    uint32_t vertex; // The edge's first vertex, or WELD_NONE for a face of the map.
    abut_vec ends[2];
} sloping_edge;

// The search for what one vertex should be joined to.
typedef struct neighbour_search {
    welder *weld;
    uint32_t vertex;
    sloping_edge *nearest_slope;
} neighbour_search;

// The "find" of union-find, with path halving.
static uint32_t find_root(welder *weld, uint32_t coord) {
    snap_coordinate *coords = weld->coords;
    while (coords[coord].parent != coord) {
        coords[coord].parent = coords[coords[coord].parent].parent;
        coord = coords[coord].parent;
    }
    return coord;
}

// Records that the search's vertex should share its coordinate on `axis` with the vertex `other`.
// If `other` is WELD_NONE, the target is `point` in the map, and only the nearest target is kept.
static void join_on_axis(const neighbour_search *search, uint32_t axis, uint32_t other,
                         abut_vec point) {
    welder *weld = search->weld;
    uint32_t own = leader_of(weld, search->vertex, axis);
    snap_coordinate *coord = &weld->coords[own];
    coord->joined = true;
    if (other != WELD_NONE) {
        uint32_t theirs = leader_of(weld, other, axis), root = find_root(weld, theirs);
        weld->coords[theirs].joined = true;
        weld->coords[find_root(weld, own)].parent = root;
        return;
    }
    double value = coord_value(weld, own), target = *along_axis(&point, axis);
    // The test is negated so that it also passes when `map_target` is still NaN.
    if (!(fabs(coord->map_target - value) <= fabs(target - value))) {
        coord->map_target = target;
    }
}

// Joins the search's vertex to the nearer end of an edge, or failing that to the edge itself, if
// either is within the tolerance. `vertices` are the ends' indices, or WELD_NONE for a face of the
// map.
static void try_edge(const neighbour_search *search, const uint32_t vertices[2],
                     const abut_vec ends[2]) {
    abut_vec at = *search->weld->vertices[search->vertex].at, edge = vec_sub(ends[1], ends[0]);
    double tolerance = search->weld->info->weld;
    const double apart[] = {vec_largest(vec_sub(at, ends[0])), vec_largest(vec_sub(at, ends[1]))};
    size_t nearer = apart[1] < apart[0];
    if (apart[nearer] <= tolerance) {
        join_on_axis(search, 0, vertices[nearer], ends[nearer]);
        join_on_axis(search, 1, vertices[nearer], ends[nearer]);
        return;
    }
    double along = vec_dot(vec_sub(at, ends[0]), edge);
    if (along <= 0 || along >= vec_dot(edge, edge)) {
        return;
    }
    double distance = fabs(vec_cross(edge, vec_sub(at, ends[0]))) / vec_length(edge);
    if (distance > tolerance) {
        return;
    }
    if (lesser(fabs(edge.x), fabs(edge.y)) <= WELD_NOISE) {
        join_on_axis(search, fabs(edge.y) < fabs(edge.x), vertices[0], ends[0]);
    } else if (distance < search->nearest_slope->distance) {
        *search->nearest_slope = (sloping_edge){distance, vertices[0], {ends[0], ends[1]}};
    }
}

static void try_map_face(void *context, const abut_face *face) {
    const neighbour_search *search = context;
    const load_state *load = search->weld->load;
    try_edge(search, (uint32_t[]){WELD_NONE, WELD_NONE},
             (abut_vec[]){point_in_pixels(load, face->from), point_in_pixels(load, face->to)});
}

// Tries the search's vertex against the nearby edges of other outlines, and faces of the map.
static void find_neighbours(neighbour_search *search, const edge_tree *tree, const abut_map *map) {
    const welder *weld = search->weld;
    const weld_vertex *own = &weld->vertices[search->vertex];
    abut_bounds region = bounds_grown(bounds_at(*own->at), weld->info->weld);
    uint32_t found[WELD_MAX_NEAR_EDGES];
    size_t count = ab_find_near_edges(tree, region, found);
    for (size_t i = 0; i < count; i++) {
        const weld_vertex *from = &weld->vertices[found[i]];
        if (from->outline != own->outline) {
            try_edge(search, (uint32_t[]){found[i], from->next},
                     (abut_vec[]){*from->at, *weld->vertices[from->next].at});
        }
    }
    // abut_map_outline() clips faces to the region. The region is grown again, so that a clipped
    // end is too far from the vertex to be mistaken for a corner.
    region = bounds_in_world(weld->load, bounds_grown(region, weld->info->weld));
    bool can_move = weld->coords[leader_of(weld, search->vertex, 0)].max_shift > 0 ||
                    weld->coords[leader_of(weld, search->vertex, 1)].max_shift > 0;
    if (map && can_move &&
        abut_map_outline(map, &region, NULL, try_map_face, search) == ABUT_OUT_OF_MEMORY) {
        ab_load_out_of_memory(weld->load);
    }
}

// Clusters the joined runs on one axis, and moves them. `items` is working space.
static void snap_joined_runs(welder *weld, uint32_t first, uint32_t end, uint32_t axis,
                             cluster_item *items) {
    size_t count = 0;
    for (uint32_t coord = 2 * first + axis; coord < 2 * end; coord += 2) {
        if (!weld->coords[coord].joined) {
            continue;
        }
        double group = find_root(weld, coord), target = weld->coords[coord].map_target;
        items[count++] = (cluster_item){group, coord_value(weld, coord),
                                        ab_coord_range(weld, coord), .coord = coord};
        if (!isnan(target)) {
            items[count++] = (cluster_item){group, target, {target, target}, .coord = WELD_NONE};
        }
    }
    ab_cluster_and_snap(items, count, weld->info->weld, false);
    for (size_t i = 0; i < count; i++) {
        if (items[i].coord != WELD_NONE) {
            ab_move_coord(weld, items[i].coord, items[i].value);
        }
    }
}

static bool is_free_to_move(const welder *weld, uint32_t coord) {
    return !weld->coords[coord].joined && weld->coords[coord].max_shift > 0;
}

// Marks both coordinates of a vertex as joined, so that move_onto_slope() will not move them.
static void hold_vertex(welder *weld, uint32_t vertex) {
    weld->coords[leader_of(weld, vertex, 0)].joined =
        weld->coords[leader_of(weld, vertex, 1)].joined = true;
}

// Moves a vertex onto a sloping edge: along the edge's normal if both its coordinates are free, or
// else along the free axis. Nothing moves if the edge is out of reach. After a move, the vertex and
// the edge's ends are held, so that later moves cannot separate them.
static void move_onto_slope(welder *weld, uint32_t vertex, sloping_edge line) {
    const uint32_t coords[] = {leader_of(weld, vertex, 0), leader_of(weld, vertex, 1)};
    // The edge's ends may have been snapped since the edge was found.
    if (line.vertex != WELD_NONE) {
        const weld_vertex *from = &weld->vertices[line.vertex];
        line.ends[0] = *from->at;
        line.ends[1] = *weld->vertices[from->next].at;
    }
    abut_vec at = *weld->vertices[vertex].at;
    abut_vec normal = vec_outward(vec_sub(line.ends[1], line.ends[0]));
    abut_vec direction = vec(is_free_to_move(weld, coords[0]) ? normal.x : 0,
                             is_free_to_move(weld, coords[1]) ? normal.y : 0);
    if (vec_dot(direction, normal) == 0) {
        return;
    }
    double height = vec_dot(vec_sub(at, line.ends[0]), normal);
    if (fabs(height) > WELD_NOISE * vec_length(normal)) {
        abut_vec to = vec_along(at, direction, -height / vec_dot(direction, normal));
        if (!ab_move_coord(weld, coords[0], to.x) || !ab_move_coord(weld, coords[1], to.y)) {
            ab_move_coord(weld, coords[0], at.x);
            return;
        }
    }
    hold_vertex(weld, vertex);
    if (line.vertex != WELD_NONE) {
        hold_vertex(weld, line.vertex);
        hold_vertex(weld, weld->vertices[line.vertex].next);
    }
}

void ab_join_vertices(welder *weld, uint32_t first, uint32_t end, const abut_map *map) {
    // A single outline has nothing to be joined to, unless there is a map.
    if (first == end || (!map && weld->vertices[first].outline->count == end - first)) {
        return;
    }
    sloping_edge *slopes = ab_scratch_new(weld->load, end - first, sizeof *slopes);
    cluster_item *items = ab_scratch_new(weld->load, 2 * (size_t)(end - first), sizeof *items);
    edge_tree tree;
    if (!slopes || !items || !ab_build_edge_tree(&tree, weld, first, end)) {
        return;
    }
    for (uint32_t i = first; i < end; i++) {
        slopes[i - first].distance = INFINITY;
        find_neighbours(&(neighbour_search){weld, i, &slopes[i - first]}, &tree, map);
    }
    snap_joined_runs(weld, first, end, 1, items);
    snap_joined_runs(weld, first, end, 0, items);
    for (uint32_t i = first; i < end; i++) {
        if (slopes[i - first].distance < INFINITY) {
            move_onto_slope(weld, i, slopes[i - first]);
        }
    }
}
