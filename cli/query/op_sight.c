// The operations visible and free_place. Each works on a world made for the request, from the map
// if there is one, and from the request's "bodies".
#include "cli/query/layer_names.h"
#include "cli/query/write_results.h"

#include <abut/sight.h>
#include <stdlib.h>

static bool add_bodies(field list, abut_world *world) {
    if (!list.value) {
        return true;
    }
    shape_list all;
    bool good = field_shapes(list, &all);
    for (size_t i = 0; good && i < all.count; i++) {
        abut_error error = {0};
        abut_body_desc desc = {.shape = &all.shapes[i], .pose = all.poses[i], .user = i};
        good = abut_world_add(world, &desc, &error) ||
               check_status(field_item(&list, i), error.status, &error);
    }
    shape_list_release(&all);
    return good;
}

// Returns null after refusing the request. A body's user value is its index in "bodies".
static abut_world *world_of(const request *asked) {
    field bodies = field_member(&asked->fields, "bodies");
    if (!asked->map && !bodies.value) {
        refuse(bodies, "missing; expected a list of shapes, or a map: run abut query MAP");
        return NULL;
    }
    abut_error error = {0};
    abut_world *world = abut_world_create(&(abut_world_desc){.map = asked->map}, &error);
    if (!world) {
        check_status(asked->fields, error.status, &error);
    } else if (!add_bodies(bodies, world)) {
        abut_world_destroy(world);
        return NULL;
    }
    return world;
}

static bool field_size(field number, double *result) {
    return field_number(number, result) &&
           check_status(number, *result < 0 ? ABUT_NEGATIVE_SIZE : ABUT_OK, NULL);
}

static bool read_viewer(const field *fields, abut_viewer *viewer) {
    field facing = field_member(fields, "facing"), spread = field_member(fields, "spread");
    field arc_error = field_member(fields, "arc_error");
    bool has_cone = facing.value || spread.value;
    if (!field_vec(field_member(fields, "point"), &viewer->at) ||
        !field_size(field_member(fields, "radius"), &viewer->radius) ||
        !optional_number(arc_error, &viewer->arc_error) ||
        (has_cone &&
         !(field_vec(facing, &viewer->facing) && field_size(spread, &viewer->spread)))) {
        return false;
    }
    if (has_cone && viewer->facing.x == 0 && viewer->facing.y == 0) {
        refuse(facing, "expected a direction, not [0, 0]");
        return false;
    }
    if (arc_error.value && !(viewer->arc_error >= 1e-6 && viewer->arc_error <= 0.1)) {
        refuse(arc_error, "expected a number from 0.000001 to 0.1");
        return false;
    }
    return true;
}

static void write_edge(const request *asked, answer_writer *out, const abut_sight_edge *edge) {
    static const char *const kinds[] = {[ABUT_EDGE_TILE] = "tile",
                                        [ABUT_EDGE_BODY] = "body",
                                        [ABUT_EDGE_RADIUS] = "radius",
                                        [ABUT_EDGE_SHADOW] = "shadow",
                                        [ABUT_EDGE_CONE] = "cone"};
    open_object(out, NULL);
    write_string(out, "on", kinds[edge->kind]);
    if (edge->found.body) {
        write_number(out, "body", (double)edge->found.user);
    }
    write_tile_met(asked, out, edge->found.tile);
    close_object(out);
}

static void write_visible(const request *asked, answer_writer *out, abut_visible seen) {
    write_flag(out, "inside", seen.inside);
    open_list(out, "polygon");
    for (size_t i = 0; i < seen.count; i++) {
        write_vec(out, NULL, seen.edges[i].from);
    }
    close_list(out);
    open_list(out, "edges");
    for (size_t i = 0; i < seen.count; i++) {
        write_edge(asked, out, &seen.edges[i]);
    }
    close_list(out);
}

// The lists of what is seen, which a request asks for with "seen".
typedef struct seen_lists {
    abut_found *bodies;
    abut_cell *cells;
    size_t body_count, cell_count;
} seen_lists;

static bool find_seen(const request *asked, const abut_world *world, abut_sight *sight,
                      seen_lists *lists) {
    field seen = field_member(&asked->fields, "seen");
    size_t most = abut_world_body_count(world);
    lists->bodies = allocate_for(seen, most, sizeof *lists->bodies);
    if (!lists->bodies) {
        return false;
    }
    lists->body_count = abut_sight_bodies(sight, world, lists->bodies, most, NULL).count;
    abut_layer layer = 0;
    if (!asked->map) {
        return true;
    }
    if (!request_layer(asked, &layer)) {
        return false;
    }
    abut_listed counted = abut_sight_cells(sight, asked->map, layer, NULL, 0);
    if (!check_status(seen, counted.status, NULL)) {
        return false;
    }
    most = (size_t)counted.dropped;
    lists->cells = allocate_for(seen, most, sizeof *lists->cells);
    lists->cell_count = abut_sight_cells(sight, asked->map, layer, lists->cells, most).count;
    return lists->cells != NULL;
}

static void write_seen(answer_writer *out, const seen_lists *lists) {
    open_list(out, "bodies");
    for (size_t i = 0; i < lists->body_count; i++) {
        write_number(out, NULL, (double)lists->bodies[i].user);
    }
    close_list(out);
    open_list(out, "cells");
    for (size_t i = 0; i < lists->cell_count; i++) {
        write_vec(out, NULL, (abut_vec){lists->cells[i].x, lists->cells[i].y});
    }
    close_list(out);
}

static bool answer_visible(const request *asked, answer_writer *out) {
    abut_viewer viewer = {.radius = 0};
    bool wants_lists = false;
    bool good = read_viewer(&asked->fields, &viewer) &&
                optional_flag(field_member(&asked->fields, "seen"), &wants_lists);
    abut_world *world = good ? world_of(asked) : NULL;
    if (!world) {
        return false;
    }
    abut_sight *sight = abut_sight_create(NULL, NULL);
    abut_visible seen = abut_world_visible(world, &viewer, sight, NULL);
    seen_lists lists = {0};
    good = check_status(asked->fields, sight ? seen.status : ABUT_OUT_OF_MEMORY, NULL) &&
           (!wants_lists || find_seen(asked, world, sight, &lists));
    if (good) {
        write_visible(asked, out, seen);
    }
    if (good && wants_lists) {
        write_seen(out, &lists);
    }
    free(lists.bodies);
    free(lists.cells);
    abut_sight_destroy(sight);
    abut_world_destroy(world);
    return good;
}

static bool answer_free_place(const request *asked, answer_writer *out) {
    double range = 0;
    bool good = field_size(field_member(&asked->fields, "range"), &range);
    abut_world *world = good ? world_of(asked) : NULL;
    if (!world) {
        return false;
    }
    abut_place place = abut_world_free_place(world, &asked->a.shape, asked->a.pose, range, NULL);
    abut_world_destroy(world);
    if (!check_status(asked->fields, place.status, NULL)) {
        return false;
    }
    write_flag(out, "found", place.found);
    if (place.found) {
        write_vec(out, "moved", place.moved);
    } else {
        write_null(out, "moved");
    }
    return true;
}

const operation visible_operation = {
    "visible",
    KEYS("op", "point", "radius", "facing", "spread", "arc_error", "bodies", "seen", "layer"),
    answer_visible};
const operation free_place_operation = {"free_place", KEYS("op", "a", "range", "bodies"),
                                        answer_free_place};
