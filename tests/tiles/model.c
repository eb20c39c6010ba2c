// Makes and edits random models. Every edit goes both to the library's map and to the test's copy.
#include "tiles/model.h"

#include <stdlib.h>

// A random number of eighths of `length`, from `low` to `high` eighths.
static double eighths(rng *random, int low, int high, double length) {
    return random_int(random, low, high) * length / 8;
}

static abut_shape random_part(model *world, abut_vec size, blob *part) {
    rng *random = &world->random;
    abut_vec points[12];
    int reach = one_in(random, 3) ? 6 : 0;
    size_t count = one_in(random, 6) ? COUNT(points) : (size_t)random_int(random, 1, 5);
    double radius = !world->straight && one_in(random, 2) ? eighths(random, 1, 3, size.x) : 0;
    do {
        count += count < 2 && radius == 0;
        for (size_t i = 0; i < count; i++) {
            points[i].x = random_int(random, -reach, 8 + reach);
            points[i].y = random_int(random, -reach, 8 + reach);
        }
        *part = hull_of(points, count, radius);
        count += count < 3;
    } while (!has_area(part) && (world->straight || part->count < 2));
    for (size_t i = 0; i < part->count; i++) {
        part->corners[i] = V(part->corners[i].x * size.x / 8, part->corners[i].y * size.y / 8);
    }
    return abut_hull(part->corners, part->count, &(abut_shape_desc){.radius = radius}, NULL);
}

// Gives a tile a random form (gaps, a slope, heights, shapes, full or shapeless), both in its
// descriptor and as blobs.
static void pick_form(model *world, model_tile *tile, double *heights, abut_shape *shapes,
                      abut_vec size) {
    rng *random = &world->random;
    abut_tile_desc *desc = &tile->desc;
    int form = random_int(random, 0, 9);
    tile->parts[0] = box_blob(0, 0, size.x, size.y);
    if (form < 2) {
        desc->gaps.top = eighths(random, 1, 4, size.y);
        desc->gaps.bottom = eighths(random, 0, 3, size.y);
        desc->gaps.left = eighths(random, 0, 1, 4 * size.x);
        desc->gaps.right = eighths(random, 0, 1, 3 * size.x);
        tile->parts[0] = box_blob(desc->gaps.left, desc->gaps.top, size.x - desc->gaps.right,
                                  size.y - desc->gaps.bottom);
    } else if (form < 4) {
        desc->slope.left = eighths(random, 0, 2, 4 * size.y);
        desc->slope.right = eighths(random, desc->slope.left == 0, 2, 4 * size.y);
        tile->parts[0].corners[0].y = size.y - desc->slope.left;
        tile->parts[0].corners[1].y = size.y - desc->slope.right;
    } else if (form < 5) {
        desc->heights = heights;
        desc->height_count = MOST_PARTS;
        tile->count = 0;
        for (int i = 0; i < MOST_PARTS; i++) {
            heights[i] = eighths(random, i == 1, 4, 2 * size.y);
            tile->parts[tile->count] = box_blob(size.x * i / MOST_PARTS, size.y - heights[i],
                                                size.x * (i + 1) / MOST_PARTS, size.y);
            tile->count += heights[i] > 0;
        }
    } else if (form < 7) {
        desc->shapes = shapes;
        tile->count = desc->shape_count = (size_t)random_int(random, 1, 2);
        tile->numbered_parts = true;
        for (size_t i = 0; i < tile->count; i++) {
            shapes[i] = random_part(world, size, &tile->parts[i]);
        }
    } else {
        desc->shapeless = one_in(random, 10);
        tile->count = !desc->shapeless;
        tile->full = desc->size.x == 0;
    }
}

static void define_tiles(model *world, model_layer *layer, uint32_t first, uint32_t last) {
    rng *random = &world->random;
    abut_vec size = layer->desc.cell_size;
    model_tile tile = {.count = 1};
    tile.desc.category = 1U << random_int(random, 0, 2);
    tile.desc.user = random_bits(random);
    tile.desc.passable = one_in(random, 10);
    tile.desc.faces_off = one_in(random, 8) ? (uint32_t)random_int(random, 1, 15) : 0;
    if (one_in(random, 10)) {
        size = tile.desc.size = V(size.x * 1.5, size.y / 2);
    }
    if (one_in(random, 10)) {
        tile.desc.shift = V(size.x / 4, -size.y / 2);
    }
    double heights[MOST_PARTS];
    abut_shape shapes[2] = {0};
    pick_form(world, &tile, heights, shapes, size);
    assert_ok(abut_map_define_tiles(world->map, layer->number, first, last, &tile.desc, NULL));
    abut_shape_release(&shapes[0]);
    abut_shape_release(&shapes[1]);
    tile.desc.heights = NULL;
    tile.desc.shapes = NULL;
    for (uint32_t id = first; id <= last; id++) {
        layer->tiles[id] = tile;
    }
}

static uint32_t random_cell(model *world, int empty_in_ten) {
    rng *random = &world->random;
    if (random_int(random, 0, 9) < empty_in_ten) {
        return 0;
    }
    uint32_t value = one_in(random, 3) ? 1 : (uint32_t)random_int(random, 1, IDS);
    value |= (uint32_t)random_int(random, 0, 15) * ABUT_CELL_TURN_120;
    if (one_in(random, 12)) {
        value |= one_in(random, 2) ? ABUT_CELL_SOLID : ABUT_CELL_PASSABLE;
    }
    return value;
}

static abut_layer_desc random_grid(model *world) {
    rng *random = &world->random;
    abut_vec size = scaled(world->cell, world->layer_count > 0 && one_in(random, 3) ? 0.5 : 1);
    abut_layer_desc grid = {.cell_size = size, .basis_x = {size.x, 0}, .basis_y = {0, size.y}};
    int kind = random_int(random, 0, 7);
    if (kind == 0) {
        grid.basis_x = V(size.x / 2, size.y / 2);
        grid.basis_y = V(-size.x / 2, size.y / 2);
    } else if (kind < 3) {
        grid.stagger = (abut_stagger)random_int(random, 1, 4);
        bool rows = grid.stagger <= ABUT_STAGGER_EVEN_ROWS;
        double fraction = kind == 1 ? 0.5 : 0.75;
        grid.basis_x.x *= rows ? 1 : fraction;
        grid.basis_y.y *= rows ? fraction : 1;
        grid.hex_turns = kind == 2 && !world->exact;
    }
    return grid;
}

static void add_layer(model *world) {
    static const int32_t firsts[] = {0, -3, 29, -35, -100003};
    rng *random = &world->random;
    model_layer *layer = &world->layers[world->layer_count];
    *layer = (model_layer){.desc = random_grid(world)};
    abut_layer_desc *grid = &layer->desc;
    if (one_in(random, 3)) {
        grid->width = grid->height = SIDE;
        grid->solid_beyond =
            !grid->stagger && world->layer_count == 0 ? (uint32_t)random_int(random, 0, 15) : 0;
    } else {
        layer->first.x = firsts[random_int(random, 0, world->exact ? 4 : 3)];
        layer->first.y = firsts[random_int(random, 0, 3)];
    }
    grid->offset =
        step(step(world->origin, grid->basis_x, -layer->first.x), grid->basis_y, -layer->first.y);
    grid->offset.x += one_in(random, 3) ? eighths(random, -8, 8, world->cell.x) : 0;
    grid->offset.x -= grid->basis_y.x * SIDE;
    layer->number = abut_map_add_layer(world->map, grid, NULL);
    layer->tiles[1] = (model_tile){.count = 1, .full = true, .desc.category = 1};
    for (uint32_t id = 2; id <= IDS; id++) {
        define_tiles(world, layer, id, id);
    }
    int empty = random_int(random, world->layer_count > 0 ? 7 : 3, 8);
    for (int i = 0; i < SIDE * SIDE; i++) {
        layer->cells[i / SIDE][i % SIDE] = random_cell(world, empty);
    }
    abut_cell_range range = {layer->first.x, layer->first.y, SIDE, SIDE};
    assert_ok(abut_map_set_cells(world->map, layer->number, range, (uint32_t *)layer->cells, NULL));
    world->layer_count++;
}

model *model_create(uint64_t seed) {
    static const abut_vec cells[] = {{16, 16}, {16, 16},    {32, 16},
                                     {8, 16},  {10.1, 7.3}, {0.3, 0.3}};
    static const abut_vec origins[] = {
        {0, 0}, {0, 0}, {-4096, -2048}, {1048576, -3e5}, {-1e9, 1e9}};
    model *world = calloc(1, sizeof *world);
    assert_non_null(world);
    rng *random = &world->random;
    random->state = seed;
    int cell = random_int(random, 0, 5);
    world->cell = cells[cell];
    world->exact = cell < 4;
    world->origin = origins[random_int(random, 0, cell == 5 ? 3 : 4)];
    world->straight = one_in(random, 2);
    world->noise = 1e-8 * world->cell.x + 2e-15 * norm(world->origin);
    world->map = abut_map_create(NULL, NULL);
    for (int count = random_int(random, 1, MOST_LAYERS); count > 0; count--) {
        add_layer(world);
    }
    model_place(world);
    return world;
}

void model_destroy(model *world) {
    abut_map_destroy(world->map);
    free(world);
}

void model_edit(model *world) {
    rng *random = &world->random;
    model_layer *layer = &world->layers[random_int(random, 0, (int)world->layer_count - 1)];
    for (int i = 0; i < 8; i++) {
        int x = random_int(random, 0, SIDE - 1), y = random_int(random, 0, SIDE - 1);
        layer->cells[y][x] = random_cell(world, 6);
        abut_cell cell = {layer->first.x + x, layer->first.y + y};
        assert_ok(abut_map_set_cell(world->map, layer->number, cell, layer->cells[y][x], NULL));
    }
    uint32_t first = (uint32_t)random_int(random, 1, IDS);
    uint32_t last = (uint32_t)random_int(random, (int)first, IDS);
    if (one_in(random, 2)) {
        define_tiles(world, layer, first, last);
    } else {
        bool solid = !one_in(random, 3);
        assert_ok(abut_map_set_solid(world->map, layer->number, first, last, solid, NULL));
        for (uint32_t id = first; id <= last; id++) {
            layer->tiles[id].desc.passable = !solid;
        }
    }
    if (one_in(random, 4)) {
        assert_ok(abut_map_remove_layer(world->map, layer->number, NULL));
        *layer = world->layers[--world->layer_count];
        if (world->layer_count == 0 || one_in(random, 2)) {
            add_layer(world);
        }
    }
    world->query.filter.ignore = one_in(random, 3) ? 1U << random_int(random, 0, 2) : 0;
    world->query.filter.sense = one_in(random, 3) ? (uint32_t)random_int(random, 1, 7) : 0;
    model_place(world);
}
