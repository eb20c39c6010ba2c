// Stealth: take the gem and get back to the door, unseen. Each guard has a cone of sight, the thief
// carries a lantern, and walls and pillars cast shadows. Cells stay dark until the lantern shows
// them.
#include "host/host.h"

enum { TILE = 16, COLUMNS = 20, ROWS = 13, GUARDS = 2 };
enum { PILLAR = 1, THIEF = 2, GUARD = 4 }; // Walls have category 1 too.

// # is a wall, / a cut corner, and o a round pillar.
static const char layout[ROWS][COLUMNS + 1] = {
    "####################", // The comments keep the rows apart.
    "#.....#............#", //
    "#.....#............#", //
    "#.....#...o....o...#", //
    "#..................#", //
    "#..................#", //
    "#.....#...##...#####", //
    "###..##...##.......#", //
    "#.........##.......#", //
    "#..o...........o...#", //
    "#..................#", //
    "#........../#......#", //
    "####################",
};
static const abut_vec door = {40, 32}, gem = {280, 168};

// A guard walks up and down between two heights, and looks the way that it walks.
typedef struct guard {
    double x, top, bottom, heading;
    abut_body body;
    abut_sight *sight;
    abut_visible cone;
} guard;

static struct stealth_game {
    abut_map *map;
    abut_layer layer;
    abut_world *world;
    abut_body thief;
    abut_sight *lantern;
    abut_visible lit;
    guard guards[GUARDS];
    bool explored[ROWS][COLUMNS], has_gem;
} game;

// Only walls and pillars block sight.
static const abut_world_query opaque = {.filter.ignore = THIEF | GUARD};

static abut_sight *new_sight(void) {
    abut_error error;
    abut_sight *sight = abut_sight_create(NULL, &error);
    must_have(sight, &error);
    return sight;
}

static void build_level(void) {
    abut_error error;
    game.map = abut_map_create(NULL, &error);
    must_have(game.map, &error);
    abut_layer_desc grid = {.cell_size = {TILE, TILE}, .width = COLUMNS, .height = ROWS};
    game.layer = abut_map_add_layer(game.map, &grid, &error);
    must_have(game.layer, &error);
    must(abut_map_define_tiles(game.map, game.layer, 2, 2, &(abut_tile_desc){.slope = {0, TILE}},
                               NULL));
    game.world = abut_world_create(&(abut_world_desc){.map = game.map}, &error);
    must_have(game.world, &error);
    const abut_shape pillar = abut_circle(7);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        abut_cell cell = {i % COLUMNS, i / COLUMNS};
        char symbol = layout[cell.y][cell.x];
        must(
            abut_map_set_cell(game.map, game.layer, cell, symbol == '/' ? 2 : symbol == '#', NULL));
        if (symbol == 'o') {
            abut_pose middle = abut_at((cell.x + 0.5) * TILE, (cell.y + 0.5) * TILE);
            add_body(game.world,
                     &(abut_body_desc){.shape = &pillar, .pose = middle, .is_static = true});
        }
    }
}

static running_game start(void) {
    game = (struct stealth_game){
        .guards = {{136, 32, 176, 1, .body = 0}, {216, 32, 176, -1, .body = 0}}};
    build_level();
    const abut_shape person = abut_circle(5);
    game.thief = add_body(game.world,
                          &(abut_body_desc){.shape = &person, .pose.at = door, .category = THIEF});
    game.lantern = new_sight();
    for (guard *one = game.guards; one < game.guards + GUARDS; one++) {
        abut_pose post = abut_at(one->x, one->heading > 0 ? one->top : one->bottom);
        one->body = add_body(
            game.world,
            &(abut_body_desc){.shape = &person, .pose = post, .category = GUARD, .sensor = true});
        one->sight = new_sight();
    }
    return (running_game){game.world, game.thief};
}

static void stop(void) {
    for (int i = 0; i < GUARDS; i++) {
        abut_sight_destroy(game.guards[i].sight);
    }
    abut_sight_destroy(game.lantern);
    abut_world_destroy(game.world);
    abut_map_destroy(game.map);
}

// A thief who is seen is thrown out at the nearest free place to the door.
static void catch_thief(void) {
    abut_body_desc thief;
    must(abut_world_get(game.world, game.thief, &thief, NULL));
    abut_world_query others = {.filter.ignore = THIEF};
    abut_place place =
        abut_world_free_place(game.world, thief.shape, (abut_pose){.at = door}, 64, &others);
    must(place.status);
    if (place.found) {
        must(abut_world_teleport(game.world, game.thief, (abut_pose){.at = place.at}, NULL));
    }
    game.has_gem = false;
    announce("caught");
}

static void patrol(guard *one) {
    abut_vec at = position_of(game.world, one->body);
    at.y += one->heading / 2;
    if (at.y <= one->top || at.y >= one->bottom) {
        one->heading = -one->heading;
    }
    must(abut_world_set_pose(game.world, one->body, (abut_pose){.at = at}, NULL));
    abut_viewer eyes = {.at = at, .radius = 90, .facing = {0, one->heading}, .spread = 1.5};
    one->cone = abut_world_visible(game.world, &eyes, one->sight, &opaque);
    must(one->cone.status);
    abut_found thief;
    abut_world_query only_thief = {.filter.ignore = PILLAR};
    if (abut_sight_bodies(one->sight, game.world, &thief, 1, &only_thief).count > 0) {
        catch_thief();
    }
}

static void shine_lantern(abut_vec at) {
    game.lit = abut_world_visible(game.world, &(abut_viewer){.at = at, .radius = 110}, game.lantern,
                                  &opaque);
    must(game.lit.status);
    abut_cell cells[ROWS * COLUMNS];
    abut_listed seen =
        abut_sight_cells(game.lantern, game.map, game.layer, cells, sizeof cells / sizeof *cells);
    must(seen.status);
    for (size_t i = 0; i < seen.count; i++) {
        game.explored[cells[i].y][cells[i].x] = true;
    }
}

static bool is_at(abut_vec at, abut_vec spot) {
    return (at.x - spot.x) * (at.x - spot.x) + (at.y - spot.y) * (at.y - spot.y) < 100;
}

static void step(input keys) {
    double speed = keys.x != 0 && keys.y != 0 ? 1.06 : 1.5;
    must(abut_move_body(game.world, game.thief, (abut_vec){keys.x * speed, keys.y * speed}, NULL)
             .status);
    for (int i = 0; i < GUARDS; i++) {
        patrol(&game.guards[i]);
    }
    abut_vec at = position_of(game.world, game.thief);
    shine_lantern(at);
    if (is_at(at, game.has_gem ? door : gem)) {
        game.has_gem = !game.has_gem;
        announce(game.has_gem ? "took the gem" : "got away");
    }
}

// A visible region is a fan of triangles from the eye.
static void draw_light(const screen *to, abut_vec eye, abut_visible region, uint32_t color) {
    for (size_t i = 0; i < region.count; i++) {
        const abut_sight_edge *edge = &region.edges[i];
        if (edge->kind != ABUT_EDGE_SHADOW && edge->kind != ABUT_EDGE_CONE) {
            abut_vec corners[] = {eye, edge->from, edge->to};
            to->fill(to, &(abut_piece){.vertices = corners, .count = 3}, color);
        }
    }
}

static void draw_wall(const screen *to, const abut_map_piece *piece, abut_bounds box) {
    (void)box;
    bool explored = game.explored[piece->tile.cell.y][piece->tile.cell.x];
    to->fill(to, &piece->piece, explored ? 0x6a7090 : 0x262938);
}

static void draw(screen *to) {
    abut_vec thief = position_of(game.world, game.thief);
    draw_light(to, thief, game.lit, 0x45434a);
    for (const guard *one = game.guards; one < game.guards + GUARDS; one++) {
        abut_vec at = position_of(game.world, one->body);
        draw_light(to, at, one->cone, 0xb89a48);
        paint_disc(to, at.x, at.y, 5, 0xe8503c);
    }
    paint_pieces(to, game.map, draw_wall);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        abut_cell cell = {i % COLUMNS, i / COLUMNS};
        if (layout[cell.y][cell.x] == 'o') {
            paint_disc(to, (cell.x + 0.5) * TILE, (cell.y + 0.5) * TILE, 7,
                       game.explored[cell.y][cell.x] ? 0x6a7090 : 0x262938);
        }
    }
    paint_box(to, door.x, door.y - 14, 16, 4, 0x6fdc6a);
    paint_disc(to, thief.x, thief.y, 5, 0x62b4f5);
    abut_vec prize = game.has_gem ? thief : gem;
    paint_disc(to, prize.x, prize.y, 3, 0x4fe8e0);
}

const example stealth = {"stealth", {320, 208}, start, step, draw, stop, .crowded = false};
