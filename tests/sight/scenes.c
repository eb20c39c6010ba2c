// Builds the scenes that scenes.h describes.
#include "scenes.h"

#include <string.h>

static void define_scene_tiles(abut_map *map, abut_layer layer, abut_vec size, unsigned with) {
    const double steps[] = {size.y / 4, size.y, size.y / 2};
    const abut_vec middle = {size.x / 2, size.y / 2};
    const abut_shape disc = abut_capsule(middle, middle, fmin(size.x, size.y) / 2);
    const abut_shape wall = abut_segment(V(0, 0), size);
    abut_tile_desc tiles[] = {{.slope = {0, size.y}},
                              {.gaps = {.top = size.y / 2, .left = size.x / 4}},
                              {.heights = steps, .height_count = COUNT(steps)},
                              {.shapes = with & WITH_CURVES ? &disc : &wall, .shape_count = 1},
                              {.faces_off = with & WITH_ONE_WAY ? ABUT_PLANK : 0},
                              {.passable = true, .category = 2},
                              {.category = 4}};
    tiles[1].shift.x = with & WITH_ODD_GRID ? size.x / 2 : 0;
    for (uint32_t i = 0; i < COUNT(tiles); i++) {
        assert_ok(abut_map_define_tiles(map, layer, i + 2, i + 2, &tiles[i], NULL));
    }
}

static void add_scene_layer(rng *random, scene *self, abut_vec offset, unsigned with) {
    abut_vec size = {self->cell, self->cell * (random_int(random, 0, 2) ? 1 : 0.5)};
    abut_layer_desc desc = {.cell_size = size, .offset = offset};
    int grid = with & WITH_ODD_GRID ? random_int(random, 0, 2) : 0, first = -SCENE_CELLS / 2;
    if (grid == 1) {
        desc.basis_x = V(size.x / 2, size.y / 2);
        desc.basis_y = V(-size.x / 2, size.y / 2);
    } else if (grid == 2) {
        desc.stagger = ABUT_STAGGER_ODD_ROWS;
        desc.basis_y = V(0, size.y * 0.75);
    }
    if (with & WITH_SOLID_EDGES) {
        desc.width = desc.height = SCENE_CELLS;
        desc.solid_beyond = (uint32_t)random_int(random, 1, 15);
        first = 0;
    }
    abut_layer layer = abut_map_add_layer(self->map, &desc, NULL);
    define_scene_tiles(self->map, layer, size, with);
    int percent = random_int(random, 2, 30);
    for (int i = 0; i < SCENE_CELLS * SCENE_CELLS; i++) {
        uint32_t value = with & WITH_SHAPED_TILES ? (uint32_t)random_int(random, 1, 8) : 1;
        value |= (uint32_t)random_int(random, 0, 7) << 29;
        abut_cell cell = {first + i % SCENE_CELLS, first + i / SCENE_CELLS};
        if (random_int(random, 0, 99) < percent) {
            assert_ok(abut_map_set_cell(self->map, layer, cell, value, NULL));
        }
    }
}

// A point among the first layer's cells, on a lattice of `parts` to a cell unless that is zero.
static abut_vec random_point(rng *random, const scene *self, int parts) {
    double first = abut_map_layer_info(self->map, 1).desc.width ? 0 : -SCENE_CELLS / 2.0;
    double x = random_between(random, 0, SCENE_CELLS), y = random_between(random, 0, SCENE_CELLS);
    abut_vec cells = parts ? V(floor(x * parts) / parts, floor(y * parts) / parts) : V(x, y);
    return abut_map_to_world(self->map, 1, V(first + cells.x, first + cells.y));
}

static abut_shape random_body_shape(rng *random, double size, unsigned with) {
    const abut_vec bent[] = {{0, 0},       {2 * size, 0},    {2 * size, size},
                             {size, size}, {size, 2 * size}, {0, 2 * size}};
    switch (random_int(random, 0, with & WITH_CURVES ? 5 : 2)) {
    case 0:
        return abut_box(size, 2 * size);
    case 1:
        return abut_polygon(bent, COUNT(bent), NULL, NULL);
    case 2:
        return abut_chain(bent, 4, NULL, NULL);
    case 3:
        return abut_circle(size / 2);
    case 4:
        return abut_pill(size, 3 * size);
    default:
        return abut_rounded_box(2 * size, size, size / 4);
    }
}

scene random_scene(rng *random, unsigned with) {
    scene self = {.map = abut_map_create(NULL, NULL), .cell = with & WITH_ODD_UNITS ? 0.3 : 16};
    abut_vec offset = with & WITH_ODD_UNITS ? V(1000.1, -77.7) : V(0, 0);
    add_scene_layer(random, &self, offset, with);
    if (with & WITH_TWO_LAYERS) {
        offset.x += self.cell * random_int(random, 0, 2) / 4;
        add_scene_layer(random, &self, offset, with & ~(unsigned)WITH_SOLID_EDGES);
    }
    self.world = abut_world_create(&(abut_world_desc){.map = self.map}, NULL);
    self.body_count = with & WITH_BODIES ? MOST_SCENE_BODIES : 0;
    for (size_t i = 0; i < self.body_count; i++) {
        self.shapes[i] = random_body_shape(random, self.cell, with);
        abut_body_desc desc = {.shape = &self.shapes[i]};
        desc.pose.at = random_point(random, &self, i % 2 ? 0 : 2);
        desc.pose.turn = abut_turn(i % 2 ? random_between(random, 0, 7) : 0);
        desc.pose.mirror = i % 3 == 0;
        desc.faces_off = (with & WITH_ONE_WAY) && i < 2 ? ABUT_PLANK : 0;
        self.bodies[i] = abut_world_add(self.world, &desc, NULL);
        assert_true(self.bodies[i]);
    }
    return self;
}

void destroy_scene(scene *self) {
    abut_world_destroy(self->world);
    abut_map_destroy(self->map);
    for (size_t i = 0; i < self->body_count; i++) {
        abut_shape_release(&self->shapes[i]);
    }
}

abut_viewer random_viewer(rng *random, const scene *self) {
    int place = random_int(random, 0, 3);
    abut_viewer viewer = {.at = random_point(random, self, place % 3)};
    viewer.radius = self->cell * random_between(random, 0.5, 12);
    abut_vec way = abut_turn(random_between(random, 0, 7));
    way = V(way.x * viewer.radius, way.y * viewer.radius);
    abut_world_hit hit = abut_world_ray(self->world, viewer.at, way, NULL);
    if (place == 3 && hit.hit) {
        viewer.at = V(viewer.at.x + way.x * hit.t, viewer.at.y + way.y * hit.t);
    }
    if (random_int(random, 0, 2) == 0) {
        viewer.facing = abut_turn(random_int(random, 0, 15) * PI / 8);
        viewer.spread = random_int(random, 1, 15) * PI / 8;
    }
    return viewer;
}

abut_map *map_of_text(int width, const char *text) {
    static const char symbols[] = ".#-~";
    abut_map *map = abut_map_create(NULL, NULL);
    abut_layer_desc desc = {
        .cell_size = {16, 16}, .width = width, .height = (int)strlen(text) / width};
    abut_layer layer = abut_map_add_layer(map, &desc, NULL);
    abut_tile_desc plank = {.faces_off = ABUT_PLANK}, water = {.passable = true, .category = 2};
    assert_ok(abut_map_define_tiles(map, layer, 2, 2, &plank, NULL));
    assert_ok(abut_map_define_tiles(map, layer, 3, 3, &water, NULL));
    for (int i = 0; text[i]; i++) {
        uint32_t id = (uint32_t)(strchr(symbols, text[i]) - symbols);
        assert_ok(abut_map_set_cell(map, layer, (abut_cell){i % width, i / width}, id, NULL));
    }
    return map;
}

double area_of(abut_visible seen) {
    assert_ok(seen.status);
    double twice = 0;
    for (size_t i = 0; i < seen.count; i++) {
        abut_vec a = seen.edges[i].from, b = seen.edges[i].to, origin = seen.edges[0].from;
        abut_vec next = seen.edges[(i + 1) % seen.count].from;
        assert_vec(b, next.x, next.y);
        twice += (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
    }
    return twice / 2;
}

double reach_of(abut_visible seen, abut_vec eye, abut_vec direction, const abut_sight_edge **met) {
    double reach = 0;
    *met = NULL;
    for (size_t i = 0; i < seen.count; i++) {
        const abut_sight_edge *edge = &seen.edges[i];
        abut_vec a = {edge->from.x - eye.x, edge->from.y - eye.y};
        abut_vec b = {edge->to.x - eye.x, edge->to.y - eye.y};
        double before = a.x * direction.y - a.y * direction.x;
        double after = direction.x * b.y - direction.y * b.x;
        double distance = (a.x * b.y - a.y * b.x) / (before + after);
        if (before >= 0 && after >= 0 && distance > reach) {
            reach = distance;
            *met = edge;
        }
    }
    return reach;
}
