// Joining vertices to the vertices and edges that they nearly touch.
//
// Rails that should meet are pooled, and each pool votes. A slanted edge has no rail, so a vertex
// near one is moved onto it afterwards, along whichever axes are still free.
#include "load/weld/weld.h"

#include "base/vec.h"

typedef struct slant {
    double distance; // Infinite if the vertex is near none.
    uint32_t vertex; // Where the edge starts, or WELD_NONE for a face of the map.
    abut_vec ends[2];
} slant;

typedef struct contact_search {
    welder *weld;
    uint32_t vertex;
    slant *slant;
} contact_search;

static uint32_t root_of(welder *weld, uint32_t rail) {
    weld_rail *rails = weld->rails;
    while (rails[rail].parent != rail) {
        rails[rail].parent = rails[rails[rail].parent].parent;
        rail = rails[rail].parent;
    }
    return rail;
}

// Ties the vertex, on one axis, to another vertex or else to a place in the map.
static void tie(const contact_search *search, uint32_t axis, uint32_t other, abut_vec point) {
    welder *weld = search->weld;
    uint32_t own = rail_of(weld, search->vertex, axis);
    weld_rail *rail = &weld->rails[own];
    rail->tied = true;
    if (other != WELD_NONE) {
        uint32_t theirs = rail_of(weld, other, axis), root = root_of(weld, theirs);
        weld->rails[theirs].tied = true;
        weld->rails[root_of(weld, own)].parent = root;
        return;
    }
    double place = rail_place(weld, own), anchor = *along_axis(&point, axis);
    if (!(fabs(rail->anchor - place) <= fabs(anchor - place))) {
        rail->anchor = anchor;
    }
}

static void meet_edge(const contact_search *search, const uint32_t vertices[2],
                      const abut_vec ends[2]) {
    abut_vec at = *search->weld->vertices[search->vertex].at, edge = vec_sub(ends[1], ends[0]);
    double tolerance = search->weld->info->weld;
    const double apart[] = {vec_largest(vec_sub(at, ends[0])), vec_largest(vec_sub(at, ends[1]))};
    size_t nearer = apart[1] < apart[0];
    if (apart[nearer] <= tolerance) {
        tie(search, 0, vertices[nearer], ends[nearer]);
        tie(search, 1, vertices[nearer], ends[nearer]);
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
        tie(search, fabs(edge.y) < fabs(edge.x), vertices[0], ends[0]);
    } else if (distance < search->slant->distance) {
        *search->slant = (slant){distance, vertices[0], {ends[0], ends[1]}};
    }
}

static void meet_face(void *context, const abut_face *face) {
    meet_edge(context, (uint32_t[]){WELD_NONE, WELD_NONE}, (abut_vec[]){face->from, face->to});
}

static void find_contacts(contact_search *search, const weld_edges *index, const abut_map *map) {
    const welder *weld = search->weld;
    const weld_vertex *own = &weld->vertices[search->vertex];
    abut_bounds region = bounds_grown(bounds_at(*own->at), weld->info->weld);
    uint32_t found[WELD_MOST_EDGES];
    size_t count = ab_edges_near(index, region, found);
    for (size_t i = 0; i < count; i++) {
        const weld_vertex *from = &weld->vertices[found[i]];
        if (from->outline != own->outline) {
            meet_edge(search, (uint32_t[]){found[i], from->next},
                      (abut_vec[]){*from->at, *weld->vertices[from->next].at});
        }
    }
    // Faces are cut to the region, and a cut end must be too far off to pass for a corner.
    region = bounds_grown(region, weld->info->weld);
    bool can_move = weld->rails[rail_of(weld, search->vertex, 0)].leeway > 0;
    if (map && can_move &&
        abut_map_outline(map, &region, NULL, meet_face, search) == ABUT_OUT_OF_MEMORY) {
        ab_load_out_of_memory(weld->load);
    }
}

static void settle_axis(welder *weld, uint32_t first, uint32_t end, uint32_t axis,
                        weld_vote *votes) {
    size_t count = 0;
    for (uint32_t rail = 2 * first + axis; rail < 2 * end; rail += 2) {
        if (!weld->rails[rail].tied) {
            continue;
        }
        double pool = root_of(weld, rail), anchor = weld->rails[rail].anchor;
        votes[count++] =
            (weld_vote){pool, rail_place(weld, rail), ab_rail_range(weld, rail), .rail = rail};
        if (!isnan(anchor)) {
            votes[count++] = (weld_vote){pool, anchor, {anchor, anchor}, .rail = WELD_NONE};
        }
    }
    ab_settle_votes(votes, count, weld->info->weld, false);
    for (size_t i = 0; i < count; i++) {
        if (votes[i].rail != WELD_NONE) {
            ab_move_rail(weld, votes[i].rail, votes[i].place);
        }
    }
}

static bool is_free(const welder *weld, uint32_t rail) {
    return !weld->rails[rail].tied && weld->rails[rail].leeway > 0;
}

static void hold_vertex(welder *weld, uint32_t vertex) {
    weld->rails[rail_of(weld, vertex, 0)].tied = weld->rails[rail_of(weld, vertex, 1)].tied = true;
}

static void move_onto_slant(welder *weld, uint32_t vertex, slant line) {
    const uint32_t rails[] = {rail_of(weld, vertex, 0), rail_of(weld, vertex, 1)};
    if (line.vertex != WELD_NONE) {
        const weld_vertex *from = &weld->vertices[line.vertex];
        line.ends[0] = *from->at;
        line.ends[1] = *weld->vertices[from->next].at;
    }
    abut_vec at = *weld->vertices[vertex].at;
    abut_vec normal = vec_outward(vec_sub(line.ends[1], line.ends[0]));
    abut_vec way =
        vec(is_free(weld, rails[0]) ? normal.x : 0, is_free(weld, rails[1]) ? normal.y : 0);
    if (vec_dot(way, normal) == 0) {
        return;
    }
    double height = vec_dot(vec_sub(at, line.ends[0]), normal);
    if (fabs(height) > WELD_NOISE * vec_length(normal)) {
        abut_vec to = vec_along(at, way, -height / vec_dot(way, normal));
        if (!ab_move_rail(weld, rails[0], to.x) || !ab_move_rail(weld, rails[1], to.y)) {
            ab_move_rail(weld, rails[0], at.x);
            return;
        }
    }
    hold_vertex(weld, vertex);
    if (line.vertex != WELD_NONE) {
        hold_vertex(weld, line.vertex);
        hold_vertex(weld, weld->vertices[line.vertex].next);
    }
}

void ab_weld_contacts(welder *weld, uint32_t first, uint32_t end, const abut_map *map) {
    if (first == end || (!map && weld->vertices[first].outline->count == end - first)) {
        return;
    }
    slant *slants = ab_load_new(weld->load, end - first, sizeof *slants);
    weld_vote *votes = ab_load_new(weld->load, 2 * (size_t)(end - first), sizeof *votes);
    weld_edges index;
    if (!slants || !votes || !ab_index_edges(&index, weld, first, end)) {
        return;
    }
    for (uint32_t i = first; i < end; i++) {
        slants[i - first].distance = INFINITY;
        find_contacts(&(contact_search){weld, i, &slants[i - first]}, &index, map);
    }
    settle_axis(weld, first, end, 1, votes);
    settle_axis(weld, first, end, 0, votes);
    for (uint32_t i = first; i < end; i++) {
        if (slants[i - first].distance < INFINITY) {
            move_onto_slant(weld, i, slants[i - first]);
        }
    }
}
