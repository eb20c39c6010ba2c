// Builds a room from a seed: the body, the thin walls, then runs of tiles and static bodies. Each
// solid is also recorded as zones, which paths are tested against by brute force.
#include "motion/room.h"

#include <float.h>
#include <string.h>

enum { FULL = 1, THIN_COLUMN, THIN_ROW, RAMP_UP, RAMP_DOWN, PLANK, FIRST_RANDOM, TILE_IDS = 16 };

static blob posed(blob shape, abut_pose pose) {
    abut_vec turn = norm(pose.turn) == 0 ? V(1, 0) : pose.turn;
    for (size_t i = 0; i < shape.count; i++) {
        abut_vec p = shape.corners[i];
        shape.corners[i] = step(step(pose.at, turn, pose.mirror ? -p.x : p.x), across(turn), p.y);
    }
    return shape;
}

static abut_shape shape_of_blob(const blob *shape) {
    return abut_hull(shape->corners, shape->count, &(abut_shape_desc){.radius = shape->radius},
                     NULL);
}

static abut_vec random_turn(rng *random) { return abut_turn(random_between(random, 0, 6.283)); }

// A random convex shape round the origin that is `size` wide or tall, both as plain geometry and in
// `shape`.
static blob random_blob(rng *random, double size, abut_shape *shape) {
    double other = size * random_int(random, 2, 8) / 8, radius = other / 2;
    bool tall = one_in(random, 2);
    double x = (tall ? other : size) / 2, y = (tall ? size : other) / 2;
    blob made = box_blob(-x, -y, x, y);
    switch (random_int(random, 0, 6)) {
    case 0:
        *shape = abut_circle(size / 2);
        return (blob){1, {{0, 0}}, size / 2};
    case 1:
        *shape = abut_pill(2 * x, 2 * y);
        return (blob){x == y ? 1 : 2, {{radius - x, radius - y}, {x - radius, y - radius}}, radius};
    case 2:
        radius /= 2;
        *shape = abut_rounded_box(2 * x, 2 * y, radius);
        made = box_blob(radius - x, radius - y, x - radius, y - radius);
        made.radius = radius;
        return made;
    case 3:
        made.count = (size_t)random_int(random, 3, 7);
        for (size_t i = 0; i < made.count; i++) {
            double fraction = ((double)i + random_between(random, 0, 0.6)) / (double)made.count;
            abut_vec direction = abut_turn(6.283 * fraction);
            made.corners[i] = V(x * direction.x, y * direction.y);
        }
        *shape = shape_of_blob(&made);
        return made;
    default:
        *shape = abut_box(2 * x, 2 * y);
        return made;
    }
}

static void make_body(room *place) {
    static const double sizes[] = {0.0625, 0.125, 0.25, 0.5, 0.75, 1, 1, 1, 1.5, 2, 4, 10};
    rng *random = &place->random;
    double size = place->cell * sizes[random_int(random, 0, COUNT(sizes) - 1)];
    size = one_in(random, 3) ? fmax(size * random_between(random, 0.6, 1), place->pixel) : size;
    place->piece_count = one_in(random, 6) ? (size_t)random_int(random, 2, ROOM_PIECES) : 1;
    place->size = size;
    if (place->piece_count == 1) {
        place->pieces[0] = random_blob(random, size, &place->shape);
    } else {
        abut_shape parts[ROOM_PIECES];
        abut_pose poses[ROOM_PIECES] = {0};
        for (size_t i = 0; i < place->piece_count; i++) {
            poses[i].at.x = size * (i < 2 ? (double)i - 0.5 : 0) / 2;
            poses[i].at.y = size * random_int(random, -2, 2) / 8;
            place->pieces[i] = posed(random_blob(random, size / 2, &parts[i]), poses[i]);
        }
        place->shape = abut_compound(parts, poses, place->piece_count, NULL, NULL);
    }
    assert_ok(place->shape.status);
    place->pose = (abut_pose){.mirror = one_in(random, 8)};
    place->pose.turn = one_in(random, 4) ? random_turn(random) : V(0, 0);
    for (size_t i = 0; i < place->piece_count; i++) {
        place->pieces[i] = posed(place->pieces[i], place->pose);
    }
}

static void note_solid(room *place, blob shape, bool plank) {
    assert_true(place->solid_count < ROOM_SOLIDS);
    blob *solid = &place->solids[place->solid_count++];
    *solid = shape;
    for (size_t i = 0; i < place->piece_count; i++) {
        keep_out *zone = &place->zones[place->zone_count];
        zone->shape = forbidden(&place->pieces[i], solid);
        zone->solid = solid;
        zone->plank = plank;
        for (size_t k = 0, count = zone->shape.count; count > 1 && k < count; k++) {
            abut_vec edge = minus(zone->shape.corners[(k + 1) % count], zone->shape.corners[k]);
            zone->normals[k] = scaled(across(edge), -1 / norm(edge));
        }
        place->bounds[place->zone_count++] = blob_bounds(&zone->shape);
    }
}

typedef struct tiling {
    abut_layer layer;
    blob tiles[TILE_IDS];
} tiling;

static blob ramp(double cell, double left, double right) {
    return hull_of((abut_vec[]){{0, cell}, {cell, cell}, {0, cell - left}, {cell, cell - right}}, 4,
                   0);
}

static abut_tile_desc tile_for(room *place, uint32_t id) {
    double cell = place->cell, pixel = place->pixel, draws[4];
    for (size_t i = 0; i < COUNT(draws); i++) {
        draws[i] = one_in(&place->random, 3) ? 0 : pixel * random_int(&place->random, 0, 7);
    }
    switch (id) {
    case FULL:
        return (abut_tile_desc){0};
    case THIN_COLUMN:
        return (abut_tile_desc){.gaps.right = cell - pixel};
    case THIN_ROW:
        return (abut_tile_desc){.gaps.bottom = cell - pixel};
    case RAMP_UP:
        return (abut_tile_desc){.slope.right = cell};
    case RAMP_DOWN:
        return (abut_tile_desc){.slope.left = cell};
    case PLANK:
        return (abut_tile_desc){.gaps.bottom = 2 * draws[0], .faces_off = ABUT_PLANK};
    default:
        return id % 2 ? (abut_tile_desc){.gaps = {2 * draws[0], draws[0] < cell / 4 ? draws[1] : 0,
                                                  draws[2], draws[3]}}
                      : (abut_tile_desc){.slope = {2 * draws[0], 2 * (draws[1] + pixel)}};
    }
}

static tiling add_tiling(room *place) {
    abut_map *map = abut_world_map(place->world);
    double cell = place->cell;
    abut_layer_desc layer = {.cell_size = {cell, cell}, .offset = place->origin};
    tiling made = {.layer = abut_map_add_layer(map, &layer, NULL)};
    for (uint32_t id = 1; id < TILE_IDS; id++) {
        abut_tile_desc tile = tile_for(place, id);
        assert_ok(abut_map_define_tiles(map, made.layer, id, id, &tile, NULL));
        made.tiles[id] = tile.slope.left + tile.slope.right > 0
                             ? ramp(cell, tile.slope.left, tile.slope.right)
                             : box_blob(tile.gaps.left, tile.gaps.top, cell - tile.gaps.right,
                                        cell - tile.gaps.bottom);
    }
    return made;
}

// Puts a tile in a cell and records its solid, unless the cell already has a tile.
static void put_tile(room *place, const tiling *tiles, abut_cell at, uint32_t id, bool upturned) {
    abut_map *map = abut_world_map(place->world);
    if (abut_map_tile(map, tiles->layer, at).value != 0) {
        return;
    }
    assert_ok(
        abut_map_set_cell(map, tiles->layer, at, id | (upturned ? ABUT_CELL_FLIP_Y : 0), NULL));
    blob shape = tiles->tiles[id];
    for (size_t i = 0; upturned && i < shape.count; i++) {
        shape.corners[i].y = place->cell - shape.corners[i].y;
    }
    note_solid(place, posed(shape, (abut_pose){.at = scaled(V(at.x, at.y), place->cell)}),
               id == PLANK);
}

static void put_body(room *place, const abut_shape *shape, blob plain, abut_pose pose) {
    abut_body_desc desc = {.shape = shape, .is_static = true, .pose = pose};
    desc.pose.at = step(place->origin, pose.at, 1);
    pose.at = minus(desc.pose.at, place->origin);
    assert_true(abut_world_add(place->world, &desc, NULL) != 0);
    note_solid(place, posed(plain, pose), false);
}

// Adds the four outer walls and up to three inner ones: a horizontal, a vertical and a slanted one.
static void add_dividers(room *place, int cells) {
    rng *random = &place->random;
    for (int vertical = 0; vertical < 2; vertical++) {
        tiling tiles = add_tiling(place);
        int lines[] = {0, cells, random_int(random, cells / 3, 2 * cells / 3)};
        for (int i = one_in(random, 2) ? 2 : 1; i >= 0; i--) {
            for (int k = 0; k <= cells; k++) {
                abut_cell at = vertical ? (abut_cell){lines[i], k} : (abut_cell){k, lines[i]};
                put_tile(place, &tiles, at, vertical ? THIN_COLUMN : THIN_ROW, false);
            }
            double middle = lines[i] * place->cell + place->pixel / 2;
            place->dividers[place->divider_count++] =
                (divider){{middle, middle}, {vertical, !vertical}};
        }
    }
    if (one_in(random, 3)) {
        double x = place->width, y = place->pixel / 2;
        abut_shape wall = abut_box(2 * x, 2 * y);
        abut_pose pose = {.at = {x / 2, x / 2}, .turn = random_turn(random)};
        put_body(place, &wall, box_blob(-x, -y, x, y), pose);
        place->dividers[place->divider_count++] = (divider){pose.at, across(pose.turn)};
    }
}

// Adds runs of random tiles, many of them on the floor, and a few static bodies.
static void add_clutter(room *place, int cells) {
    rng *random = &place->random;
    tiling layers[2];
    layers[0] = add_tiling(place);
    layers[1] = add_tiling(place);
    for (int runs = random_int(random, 4, place->size > 3 * place->cell ? 16 : 36); runs--;) {
        abut_cell at = {.x = random_int(random, 0, cells - 1)};
        at.y = one_in(random, 3) ? cells - 1 : random_int(random, 0, cells - 1);
        uint32_t id = (uint32_t)random_int(random, 1, TILE_IDS - 1);
        const tiling *tiles = &layers[one_in(random, 4)];
        for (int left = random_int(random, 1, 5); left--; at.x++) {
            put_tile(place, tiles, at, id, id != PLANK && one_in(random, 8));
            at.y += id == RAMP_DOWN ? 1 : -(id == RAMP_UP);
            id = one_in(random, 3) ? (uint32_t)random_int(random, 1, TILE_IDS - 1) : id;
        }
    }
    for (int bodies = random_int(random, 0, 5); bodies--;) {
        abut_shape shape;
        blob plain = random_blob(random, place->cell * random_int(random, 1, 12) / 4, &shape);
        abut_pose pose = {.turn = one_in(random, 2) ? random_turn(random) : V(0, 0)};
        pose.at.x = place->cell * random_int(random, 0, 4 * cells) / 4;
        pose.at.y = place->cell * random_int(random, 2 * cells, 4 * cells) / 4;
        put_body(place, &shape, plain, pose);
    }
}

void room_build(room *place, uint64_t seed) {
    static const double cells[] = {16, 16, 16, 1, 0.3, 1024};
    static const double origins[] = {0, 0, 0, -4096, 65536, 4194304, -62500000};
    memset(place, 0, offsetof(room, dividers));
    rng *random = &place->random;
    random->state = seed;
    place->cell = cells[random_int(random, 0, COUNT(cells) - 1)];
    place->pixel = place->cell / 16;
    double far = origins[random_int(random, 0, COUNT(origins) - 1)] * fmin(place->cell, 16);
    place->origin = V(far, one_in(random, 2) ? 0 : -far);
    make_body(place);
    int count = 8 + (int)(4 * place->size / place->cell);
    place->width = count * place->cell;
    place->noise = 1e-10 * place->cell + 4 * DBL_EPSILON * fabs(far);
    place->world = abut_world_create(&(abut_world_desc){.map = abut_map_create(NULL, NULL)}, NULL);
    add_dividers(place, count);
    add_clutter(place, count);
}

void room_clear(room *place) {
    abut_map *map = abut_world_map(place->world);
    abut_world_destroy(place->world);
    abut_map_destroy(map);
    abut_shape_release(&place->shape);
}

void zones_near(const room *place, abut_vec from, abut_vec to, double margin, zone_list *near) {
    abut_vec low = V(fmin(from.x, to.x) - margin, fmin(from.y, to.y) - margin);
    abut_vec high = V(fmax(from.x, to.x) + margin, fmax(from.y, to.y) + margin);
    size_t count = 0;
    for (size_t i = 0; i < place->zone_count; i++) {
        const abut_bounds *b = &place->bounds[i];
        if (b->min.x <= high.x && b->max.x >= low.x && b->min.y <= high.y && b->max.y >= low.y) {
            near->zones[count++] = &place->zones[i];
        }
    }
    near->count = count;
}

// Whether some part of the path is behind all the zone's edges, each moved outwards by `grown`
// (Cyrus-Beck clipping).
static bool passes_all_edges(const keep_out *zone, abut_vec from, abut_vec to, double grown) {
    double first = 0, last = 1;
    for (size_t i = 0; i < zone->shape.count && first <= last; i++) {
        double start = dot(minus(from, zone->shape.corners[i]), zone->normals[i]) - grown;
        double end = dot(minus(to, zone->shape.corners[i]), zone->normals[i]) - grown;
        if (start >= 0 && end >= 0) {
            return false;
        }
        first = start >= 0 ? fmax(first, start / (start - end)) : first;
        last = end >= 0 ? fmin(last, start / (start - end)) : last;
    }
    return first <= last;
}

bool path_enters(const keep_out *zone, abut_vec from, abut_vec to, double margin) {
    const blob *shape = &zone->shape;
    double reach = shape->radius + margin;
    if (shape->count > 1 && !passes_all_edges(zone, from, to, reach)) {
        return false;
    }
    if (shape->radius == 0 || (shape->count > 2 && passes_all_edges(zone, from, to, 0))) {
        return true;
    }
    for (size_t i = 0; i < shape->count; i++) {
        abut_vec a = shape->corners[i], b = shape->corners[(i + 1) % shape->count];
        abut_vec edge = minus(b, a), path = minus(to, from);
        if (segment_distance(a, from, to) < reach || segment_distance(from, a, b) < reach ||
            segment_distance(to, a, b) < reach ||
            (cross(edge, minus(from, a)) * cross(edge, minus(to, a)) < 0 &&
             cross(path, minus(a, from)) * cross(path, minus(b, from)) < 0)) {
            return true;
        }
    }
    return false;
}

double height_over(const keep_out *zone, abut_vec at, abut_vec normal) {
    double least = INFINITY;
    for (size_t i = 0; i < zone->shape.count; i++) {
        least = fmin(least, dot(minus(at, zone->shape.corners[i]), normal));
    }
    return least - zone->shape.radius;
}

abut_vec face_at(const keep_out *zone, abut_vec at, double gap, double margin) {
    const blob *shape = &zone->shape;
    for (size_t i = 0; shape->count > 1 && i < shape->count; i++) {
        abut_vec offset = minus(at, shape->corners[i]), along = across(zone->normals[i]);
        if (fabs(dot(offset, zone->normals[i]) - shape->radius) <= gap &&
            dot(offset, along) > margin &&
            dot(minus(shape->corners[(i + 1) % shape->count], at), along) > margin) {
            return zone->normals[i];
        }
    }
    return V(0, 0);
}

bool is_indoors(const room *place, abut_vec at) {
    bool inside = true;
    for (size_t i = 0; i < place->piece_count; i++) {
        abut_vec corner = step(at, place->pieces[i].corners[0], 1);
        inside &= fmin(corner.x, corner.y) > place->pixel / 2 &&
                  fmax(corner.x, corner.y) < place->width + place->pixel / 2;
    }
    return inside;
}

bool crosses_a_divider(const room *place, abut_vec from, abut_vec to) {
    for (const divider *wall = place->dividers; wall < place->dividers + place->divider_count;
         wall++) {
        for (size_t i = 0; i < place->piece_count; i++) {
            abut_vec line = minus(wall->point, place->pieces[i].corners[0]);
            if (dot(minus(from, line), wall->normal) * dot(minus(to, line), wall->normal) < 0) {
                return true;
            }
        }
    }
    return false;
}
