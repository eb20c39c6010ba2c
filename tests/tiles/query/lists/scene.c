// Builds random scenes. A tile's exposed sides are found by sampling points along its edges.
#include "scene.h"

enum { FULL = 1, WATER, GLASS, DECORATION, BAR, SLOPE, OVERHANG };
enum { WET = 2, CLEAR = 4 };

// Each edge is sampled at this many points, which is more than any edge has pixels.
enum { PROBES = 64 };

static bool is_shifted(const scene *place, int32_t index) {
    abut_stagger stagger = place->desc.stagger;
    return (index % 2 != 0) ==
           (stagger == ABUT_STAGGER_ODD_ROWS || stagger == ABUT_STAGGER_ODD_COLUMNS);
}

// Returns `start + step * times`. The volatile keeps a compiler from fusing the product into the
// sum.
static double stepped(double start, double step, double times) {
    volatile double length = step * times;
    return start + length;
}

abut_bounds cell_box(const scene *place, abut_cell cell) {
    abut_vec size = place->desc.cell_size, at = place->desc.offset;
    double x = cell.x, y = cell.y;
    if (place->layout <= ROUNDED_EDGES) {
        return (abut_bounds){{stepped(at.x, size.x, x), stepped(at.y, size.y, y)},
                             {stepped(at.x, size.x, x + 1), stepped(at.y, size.y, y + 1)}};
    }
    if (place->layout == DIAMONDS) {
        at = V(at.x + (x - y) * size.x / 2, at.y + (x + y) * size.y / 2);
    } else if (place->layout == SHIFTED_ROWS) {
        at = V(at.x + (x + 0.5 * is_shifted(place, cell.y)) * size.x,
               at.y + y * place->desc.basis_y.y);
    } else {
        at = V(at.x + x * place->desc.basis_x.x,
               at.y + (y + 0.5 * is_shifted(place, cell.x)) * size.y);
    }
    return (abut_bounds){at, {at.x + size.x, at.y + size.y}};
}

static figure without_repeats(figure loose) {
    figure tight = {0};
    for (int i = 0; i < loose.count; i++) {
        abut_vec corner = loose.corners[i], next = loose.corners[(i + 1) % loose.count];
        if (corner.x != next.x || corner.y != next.y) {
            tight.corners[tight.count++] = corner;
        }
    }
    return tight;
}

figure cell_figure(const scene *place, abut_cell cell) {
    abut_bounds box = cell_box(place, cell);
    if (place->layout <= ROUNDED_EDGES) {
        return figure_of_box(box);
    }
    double left = box.min.x, top = box.min.y, right = box.max.x, bottom = box.max.y;
    double x = (left + right) / 2, y = (top + bottom) / 2;
    if (place->layout == SHIFTED_COLUMNS) {
        double first = right - place->desc.basis_x.x, second = left + place->desc.basis_x.x;
        return without_repeats((figure){6,
                                        {{first, top},
                                         {second, top},
                                         {right, y},
                                         {second, bottom},
                                         {first, bottom},
                                         {left, y}}});
    }
    double first = bottom - place->desc.basis_y.y, second = top + place->desc.basis_y.y;
    return without_repeats((figure){
        6,
        {{x, top}, {right, first}, {right, second}, {x, bottom}, {left, second}, {left, first}}});
}

static bool in_block(const scene *place, abut_cell cell) {
    return cell.x >= place->first.x && cell.x < place->first.x + COLUMNS &&
           cell.y >= place->first.y && cell.y < place->first.y + ROWS;
}

bool has_cell(const scene *place, abut_cell cell) {
    return place->desc.width == 0 || in_block(place, cell);
}

plain_tile tile_in(const scene *place, abut_cell cell) {
    return in_block(place, cell) ? place->tiles[cell.y - place->first.y][cell.x - place->first.x]
                                 : (plain_tile){0};
}

bool is_seen(const scene *place, const plain_tile *tile) {
    return tile->filled.count > 0 && !(tile->category & place->filter.ignore) &&
           (tile->solid || (tile->category & place->filter.sense));
}

static figure filled_part(const scene *place, abut_cell cell, uint32_t value) {
    uint32_t id = value & ABUT_CELL_ID;
    if (id <= DECORATION) {
        return id == DECORATION ? (figure){0} : cell_figure(place, cell);
    }
    abut_vec size = place->desc.cell_size, at = cell_box(place, cell).min;
    figure own = {3, {{0, size.y}, {size.x, 0}, size}};
    if (id != SLOPE) {
        own = figure_of_box(id == BAR ? (abut_bounds){{1, 1}, {size.x, size.y - 2}}
                                      : (abut_bounds){{-3, -size.y - 1}, {2, size.y - 1}});
    }
    bool flip_x = value & ABUT_CELL_FLIP_X, flip_y = value & ABUT_CELL_FLIP_Y;
    figure placed = own;
    for (int i = 0; i < own.count; i++) {
        abut_vec corner = own.corners[flip_x != flip_y ? own.count - 1 - i : i];
        placed.corners[i] = V(at.x + (flip_x ? size.x - corner.x : corner.x),
                              at.y + (flip_y ? size.y - corner.y : corner.y));
    }
    return placed;
}

static bool is_covered(const scene *place, abut_vec point, abut_vec outwards) {
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        const plain_tile *other = &place->tiles[i / COLUMNS][i % COLUMNS];
        if (is_seen(place, other) && figure_holds(&other->filled, point, outwards, place->scale)) {
            return true;
        }
    }
    return false;
}

static uint32_t side_facing(abut_vec outwards) {
    if (fabs(outwards.x) > fabs(outwards.y)) {
        return outwards.x < 0 ? ABUT_LEFT : ABUT_RIGHT;
    }
    return outwards.y < 0 ? ABUT_TOP : ABUT_BOTTOM;
}

static uint32_t exposed_sides(const scene *place, const figure *filled) {
    uint32_t sides = 0;
    for (int i = 0; i < filled->count; i++) {
        abut_vec from = filled->corners[i], to = filled->corners[(i + 1) % filled->count];
        abut_vec along = {to.x - from.x, to.y - from.y}, outwards = {along.y, -along.x};
        for (int k = 0; k < PROBES && !(sides & side_facing(outwards)); k++) {
            double fraction = (k + 0.5) / PROBES;
            abut_vec probe = {from.x + along.x * fraction, from.y + along.y * fraction};
            sides |= is_covered(place, probe, outwards) ? 0 : side_facing(outwards);
        }
    }
    return sides;
}

static abut_layer_desc random_grid(rng *random, layout kind) {
    if (kind == ROUNDED_EDGES) {
        const double sizes[] = {0.1, 0.3, 1.0 / 3, 0.7};
        return (abut_layer_desc){
            .cell_size = {sizes[random_int(random, 0, 3)], sizes[random_int(random, 0, 3)]},
            .offset = {0.1 * random_int(random, -3, 3), 0.1 * random_int(random, -3, 3)}};
    }
    int even = kind == SQUARES ? 1 : 2;
    abut_vec size = {even * random_int(random, 4, 24 / even),
                     even * random_int(random, 4, 24 / even)};
    abut_layer_desc desc = {
        .cell_size = size,
        .offset = {random_int(random, -80, 80) / 4.0, random_int(random, -80, 80) / 4.0}};
    double fraction = random_int(random, 2, 4) / 4.0;
    bool odd = random_int(random, 0, 1);
    if (kind == DIAMONDS) {
        desc.basis_x = V(size.x / 2, size.y / 2);
        desc.basis_y = V(-size.x / 2, size.y / 2);
    } else if (kind == SHIFTED_ROWS) {
        desc.basis_y = V(0, size.y * fraction);
        desc.stagger = odd ? ABUT_STAGGER_ODD_ROWS : ABUT_STAGGER_EVEN_ROWS;
    } else if (kind == SHIFTED_COLUMNS) {
        desc.basis_x = V(size.x * fraction, 0);
        desc.stagger = odd ? ABUT_STAGGER_ODD_COLUMNS : ABUT_STAGGER_EVEN_COLUMNS;
    }
    return desc;
}

static void define_tiles(const scene *place) {
    abut_vec size = place->desc.cell_size;
    abut_shape pole = abut_rect(-3, -size.y - 1, 5, 2 * size.y);
    const abut_tile_desc kinds[] = {[WATER] = {.passable = true, .category = WET},
                                    [GLASS] = {.category = CLEAR},
                                    [DECORATION] = {.shapeless = true},
                                    [BAR] = {.gaps = {.top = 1, .bottom = 2, .left = 1}},
                                    [SLOPE] = {.slope = {0, size.y}},
                                    [OVERHANG] = {.shapes = &pole, .shape_count = 1}};
    uint32_t last = place->layout == ROUNDED_EDGES ? DECORATION : OVERHANG;
    for (uint32_t id = WATER; id <= last; id++) {
        assert_ok(abut_map_define_tiles(place->map, place->layer, id, id, &kinds[id], NULL));
    }
}

static plain_tile random_tile(rng *random, const scene *place, abut_cell cell, uint32_t last_id) {
    uint32_t id = (uint32_t)random_int(random, FULL, last_id > BAR ? SLOPE : (int)last_id);
    id = id == SLOPE ? last_id : id;
    const uint32_t overrides[] = {ABUT_CELL_SOLID, ABUT_CELL_PASSABLE, 0, 0, 0, 0, 0, 0};
    const uint32_t categories[OVERHANG + 1] = {[WATER] = WET, [GLASS] = CLEAR};
    uint32_t override = overrides[random_int(random, 0, 7)];
    uint32_t value = id | override | (uint32_t)random_int(random, 0, 3) * ABUT_CELL_FLIP_Y;
    return (plain_tile){.value = value,
                        .category = categories[id] ? categories[id] : 1,
                        .solid = id != DECORATION &&
                                 (override ? override == ABUT_CELL_SOLID : id != WATER),
                        .filled = filled_part(place, cell, value)};
}

scene random_scene(rng *random, layout kind) {
    scene place = {
        .layout = kind,
        .desc = random_grid(random, kind),
        .scale = kind == ROUNDED_EDGES ? 0x1p56 : 0x1p10,
        .filter = {random_int(random, 0, 2) ? 0 : CLEAR, random_int(random, 0, 2) ? 0 : WET}};
    if (random_int(random, 0, 1)) {
        place.desc.width = COLUMNS;
        place.desc.height = ROWS;
    } else {
        const int32_t starts[] = {-3, -4, 29, -35, 1000003, 40 - ABUT_MAX_CELL, ABUT_MAX_CELL - 40};
        int last = kind == ROUNDED_EDGES ? 1 : (int)COUNT(starts) - 1;
        place.first.x = starts[random_int(random, 0, last)];
        place.first.y = starts[random_int(random, 0, last)];
    }
    place.map = abut_map_create(NULL, NULL);
    place.layer = abut_map_add_layer(place.map, &place.desc, NULL);
    define_tiles(&place);
    int last_id = kind == ROUNDED_EDGES ? DECORATION : random_int(random, GLASS, OVERHANG);
    int density = random_int(random, 3, 10);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        abut_cell cell = {place.first.x + i % COLUMNS, place.first.y + i / COLUMNS};
        if (random_int(random, 1, 10) <= density) {
            plain_tile tile = random_tile(random, &place, cell, (uint32_t)last_id);
            place.tiles[i / COLUMNS][i % COLUMNS] = tile;
            assert_ok(abut_map_set_cell(place.map, place.layer, cell, tile.value, NULL));
        }
    }
    place.faces_known = kind == SQUARES || last_id <= DECORATION;
    for (int i = 0; place.faces_known && i < ROWS * COLUMNS; i++) {
        plain_tile *tile = &place.tiles[i / COLUMNS][i % COLUMNS];
        tile->faces = is_seen(&place, tile) ? exposed_sides(&place, &tile->filled) : 0;
    }
    return place;
}

static double random_across(rng *random, const scene *place, double low, double high) {
    int choice = random_int(random, 0, 3);
    if (choice < 2) {
        return low;
    }
    if (place->layout == ROUNDED_EDGES) {
        double beside = nextafter(low, random_int(random, 0, 1) ? INFINITY : -INFINITY);
        double any = choice == 2 ? beside : random_between(random, low, high);
        return floor(any * place->scale) / place->scale;
    }
    return choice == 2 ? (low + high) / 2 : floor(random_between(random, low, high) * 4) / 4;
}

abut_vec random_point(rng *random, const scene *place) {
    abut_cell cell = place->first;
    cell.x += random_int(random, -2, COLUMNS + 1);
    cell.y += random_int(random, -2, ROWS + 1);
    abut_bounds box = cell_box(place, cell);
    double x = random_across(random, place, box.min.x, box.max.x);
    return V(x, random_across(random, place, box.min.y, box.max.y));
}
