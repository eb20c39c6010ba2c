// Builds the map, and adds the scene's bodies and then any characters or bullets.
#include "world.h"

abut_map *map_of_level(const tile_map *map) {
    static const abut_tile_desc tiles[] = {
        [TILE_RAMP_UP] = {.slope = {0, 1}},
        [TILE_RAMP_DOWN] = {.slope = {1, 0}},
        [TILE_PLANK] = {.gaps.bottom = 0.75, .faces_off = ABUT_PLANK}};
    if (!map->cells) {
        return NULL;
    }
    abut_error error;
    abut_map *made = abut_map_create(NULL, &error);
    abut_layer_desc layer = {
        .cell_size = {1, 1}, .width = map->width, .height = map->height, .cells = map->cells};
    require(made && abut_map_add_layer(made, &layer, &error) == FIRST_LAYER, error.message);
    // Only the tile ids that the map uses are defined, as a game would do.
    uint32_t highest = 0;
    for (int32_t i = 0; i < map->width * map->height; i++) {
        highest = map->cells[i] > highest ? map->cells[i] : highest;
    }
    for (uint32_t id = TILE_RAMP_UP; id <= highest; id++) {
        require(abut_map_define_tiles(made, FIRST_LAYER, id, id, &tiles[id], &error) == ABUT_OK,
                error.message);
    }
    return made;
}

static abut_shape shape_of_box(rounded_box box) {
    if (box.radius == 0) {
        return abut_box(2 * box.half.x, 2 * box.half.y);
    }
    return box.half.y == 0 ? abut_circle(box.radius)
                           : abut_pill(2 * box.radius, 2 * (box.half.y + box.radius));
}

static abut_body add_body(game_world *self, const abut_body_desc *desc) {
    abut_error error;
    abut_body body = abut_world_add(self->world, desc, &error);
    require(body != 0, error.message);
    return body;
}

void game_world_step(game_world *self) {
    abut_error error;
    require(abut_world_step(self->world, &error) == ABUT_OK, error.message);
}

void *game_world_create(const game_scene *data) {
    abut_error error;
    game_world *self = allocate(1, sizeof *self);
    self->map = map_of_level(&data->map);
    self->world = abut_world_create(&(abut_world_desc){.map = self->map}, &error);
    require(self->world != NULL, error.message);
    self->shape = shape_of_box(data->shape);
    self->shapes = allocate(data->body_count, sizeof(abut_shape));
    self->bodies = allocate(data->body_count, sizeof(abut_body));
    for (size_t i = 0; i < data->body_count; i++) {
        double radius = data->radii[i];
        self->shapes[i] =
            data->traits & CRATES ? abut_box(2 * radius, 2 * radius) : abut_circle(radius);
        self->bodies[i] = add_body(
            self,
            &(abut_body_desc){.shape = &self->shapes[i], .pose.at = data->positions[i], .user = i});
    }
    game_world_step(self);
    return self;
}

void game_world_release(void *state) {
    game_world *self = state;
    abut_world_destroy(self->world);
    abut_map_destroy(self->map);
    free(self->shapes);
    free(self->bodies);
    free(self->actors);
    free(self);
}

void game_world_add_actors(game_world *self, const game_scene *data, size_t count,
                           abut_body_desc desc) {
    self->actors = allocate(count, sizeof(abut_body));
    desc.shape = &self->shape;
    desc.category = desc.ignore = ACTOR;
    for (size_t i = 0; i < count; i++) {
        desc.pose.at = data->calls[i].from;
        desc.user = data->body_count + i;
        self->actors[i] = add_body(self, &desc);
    }
}

void game_world_rewind(game_world *self, const game_scene *data, size_t count) {
    abut_error error;
    for (size_t i = 0; i < count; i++) {
        abut_pose start = {.at = data->calls[i].from};
        require(abut_world_teleport(self->world, self->actors[i], start, &error) == ABUT_OK,
                error.message);
    }
}
