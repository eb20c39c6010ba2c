// Rays, casts, fast bodies and area queries in Abut's world.
#include "world.h"

static void cast(void *state, const game_scene *data, size_t first, size_t end, game_output *out) {
    const game_world *self = state;
    for (size_t i = first; i < end; i++) {
        ray path = data->calls[i];
        abut_world_hit hit = data->shape.radius > 0
                                 ? abut_world_cast(self->world, &self->shape,
                                                   (abut_pose){.at = path.from}, path.delta, NULL)
                                 : abut_world_ray(self->world, path.from, path.delta, NULL);
        out->fractions[i] = hit.t;
    }
}

static void *prepare_bullets(const game_scene *data) {
    game_world *self = game_world_create(data);
    game_world_add_actors(self, data, data->call_count,
                          (abut_body_desc){.sensor = true, .fast = true, .watch = SCENERY});
    return self;
}

static void rewind_bullets(void *state, const game_scene *data, size_t first) {
    (void)first;
    game_world_rewind(state, data, data->call_count);
    game_world_step(state);
}

static void note_hit(const game_world *self, const game_scene *data, abut_body body,
                     game_output *out) {
    uint64_t user = abut_world_user(self->world, body);
    if (user >= data->body_count) {
        out->fractions[user - data->body_count] = 0;
    }
}

static void move_bullets(void *state, const game_scene *data, size_t first, size_t end,
                         game_output *out) {
    game_world *self = state;
    for (size_t i = first; i < end; i++) {
        ray path = data->calls[i];
        out->positions[i] = (abut_vec){path.from.x + path.delta.x, path.from.y + path.delta.y};
        out->fractions[i] = 1;
    }
    abut_error error;
    require(abut_world_set_positions(self->world, self->actors, out->positions, 0, end, &error) ==
                ABUT_OK,
            error.message);
    game_world_step(self);
    size_t count = 0;
    const abut_body_contact *contacts = abut_world_contacts(self->world, &count);
    for (size_t i = 0; i < count; i++) {
        note_hit(self, data, contacts[i].b, out); // Bullets were added last, so a bullet is `b`.
    }
    const abut_tile_contact *tiles = abut_world_tile_contacts(self->world, &count);
    for (size_t i = 0; i < count; i++) {
        note_hit(self, data, tiles[i].body, out);
    }
}

static void list(void *state, const game_scene *data, size_t first, size_t end, game_output *out) {
    enum { ROOM = 64 };

    const game_world *self = state;
    abut_found found[ROOM];
    for (size_t i = first; i < end; i++) {
        abut_vec at = data->calls[i].from, half = data->shape.half;
        abut_bounds rect = {{at.x - half.x, at.y - half.y}, {at.x + half.x, at.y + half.y}};
        abut_listed listed = data->traits & ROUND
                                 ? abut_world_under(self->world, &self->shape,
                                                    (abut_pose){.at = at}, found, ROOM, NULL)
                                 : abut_world_in_rect(self->world, rect, found, ROOM, NULL);
        for (size_t k = 0; k < listed.count; k++) {
            answers_add_if_positive(&out->bodies, i, (size_t)found[k].user, 1);
        }
    }
}

const game_impl game_abut_cast = {game_world_create, cast, game_world_release, NULL};
const game_impl game_abut_fast = {prepare_bullets, move_bullets, game_world_release,
                                  rewind_bullets};
const game_impl game_abut_area = {game_world_create, list, game_world_release, NULL};
