// Lays a course out as a list of slabs, and builds a map with one layer for the solid slabs and one
// for the one-way slabs.
#include "motion/course.h"

enum { FEATURE_KINDS = 8, FEATURES_A_COURSE = 6, BEDROCK = 512, RUN_OUT = 256 };

abut_vec placed(placement place, abut_vec point) {
    return V(point.x * place.way * place.scale + place.offset.x,
             point.y * place.scale + place.offset.y);
}

void add_slab(course *route, slab piece) {
    assert_true(route->count < MOST_SLABS);
    route->slabs[route->count++] = piece;
}

void add_ground(course *route, double run, double rise) {
    abut_vec from = route->end;
    route->end = V(from.x + run, from.y - rise);
    add_slab(route, (slab){from.x, route->end.x, from.y, route->end.y, BEDROCK, false});
}

course new_course(void) {
    course route = {.end = {-RUN_OUT, 0}};
    add_ground(&route, RUN_OUT, 0);
    return route;
}

static void add_stairs(course *route, rng *random, int upwards) {
    int rise = random_int(random, 1, COURSE_RISE);
    int tread = random_int(random, 0, 1) ? random_int(random, 2, 6) : random_int(random, 7, 20);
    for (int stairs = random_int(random, 1, 5); stairs > 0; stairs--) {
        route->end.y -= upwards * rise;
        add_ground(route, tread, 0);
    }
}

static void add_feature(course *route, rng *random, feature kind, double body_height) {
    int run = random_int(random, 4, 32), rise = random_int(random, -run, run);
    int low = random_int(random, 1, COURSE_RISE);
    double x = route->end.x, y = route->end.y;
    switch (kind) {
    case RAMPS:
        add_ground(route, run, rise);
        break;
    case STAIRS_UP:
    case STAIRS_DOWN:
        add_stairs(route, random, kind == STAIRS_UP ? 1 : -1);
        break;
    case KERBS:
        route->end.y -= low;
        add_ground(route, run - 3, 0);
        route->end.y += low;
        add_ground(route, random_int(random, 1, 16), 0);
        break;
    case CRACKS:
        route->end.x += random_int(random, 1, COURSE_BODY_WIDTH - 1);
        add_ground(route, run, 0);
        break;
    case LOW_CEILINGS: // The floor goes on for a body's width at each end of the ceiling.
        add_ground(route, run + 2 * COURSE_BODY_WIDTH + 2, 0);
        x += COURSE_BODY_WIDTH + 1;
        y -= body_height + low - 1;
        add_slab(route, (slab){x, x + run, y - 8, y - 8, y, false});
        break;
    case PLANKS: // The plank is low enough for a body on it to step off.
        add_ground(route, run + COURSE_BODY_WIDTH + 1, 0);
        add_slab(route, (slab){x, x + run, y - low, y - low, y - low + 1, true});
        break;
    default:
        route->end = V(x + run, y - rise);
        add_slab(route, (slab){x, x + run, y, y - rise, fmax(y, y - rise), true});
        add_ground(route, random_int(random, 1, 16), 0);
    }
}

course random_course(rng *random, unsigned features, double body_height) {
    course route = new_course();
    for (int added = 0; added < FEATURES_A_COURSE;) {
        unsigned kind = 1U << random_int(random, 0, FEATURE_KINDS - 1);
        if (kind & features) {
            add_feature(&route, random, (feature)kind, body_height);
            if (random_int(random, 0, 1)) {
                add_ground(&route, random_int(random, 1, 20), 0);
            }
            added++;
        }
    }
    add_ground(&route, RUN_OUT, 0);
    route.end.x -= RUN_OUT - 2 * COURSE_BODY_WIDTH;
    return route;
}

static void add_layer_of(abut_map *map, const course *route, placement place, bool one_way) {
    abut_shape shapes[MOST_SLABS];
    abut_tile_desc tile = {.shapes = shapes, .faces_off = one_way ? ABUT_PLANK : 0};
    placement local = {place.scale, place.way, {0, 0}};
    for (const slab *piece = route->slabs; piece < route->slabs + route->count; piece++) {
        if (piece->one_way == one_way) {
            abut_vec corners[] = {placed(local, V(piece->left, piece->top_left)),
                                  placed(local, V(piece->right, piece->top_right)),
                                  placed(local, V(piece->right, piece->bottom)),
                                  placed(local, V(piece->left, piece->bottom))};
            shapes[tile.shape_count++] = abut_hull(corners, COUNT(corners), NULL, NULL);
        }
    }
    if (tile.shape_count > 0) {
        abut_layer_desc grid = {.cell_size = {16 * place.scale, 16 * place.scale},
                                .offset = place.offset};
        abut_layer layer = abut_map_add_layer(map, &grid, NULL);
        assert_ok(abut_map_define_tiles(map, layer, 1, 1, &tile, NULL));
        assert_ok(abut_map_set_cell(map, layer, (abut_cell){0, 0}, 1, NULL));
    }
}

abut_map *build_course(const course *route, placement place) {
    abut_map *map = abut_map_create(NULL, NULL);
    add_layer_of(map, route, place, false);
    add_layer_of(map, route, place, true);
    return map;
}

void print_course_near(const course *route, double x) {
    for (const slab *piece = route->slabs; piece < route->slabs + route->count; piece++) {
        if (piece->left <= x + COURSE_BODY_WIDTH && piece->right >= x - COURSE_BODY_WIDTH) {
            print_message("    %s (%g, %g) to (%g, %g), down to %g\n",
                          piece->one_way ? "one-way" : "solid", piece->left, piece->top_left,
                          piece->right, piece->top_right, piece->bottom);
        }
    }
}
