// Abut, through its public API with default options.
#include "abut.h"

#include "contender.h"
#include "map_jobs.h"

void require(bool ok, const char *message) {
    if (!ok) {
        fprintf(stderr, "abut-bench: abut failed: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

abut_shape shape_of(const outline *shape) {
    abut_error error = {0};
    if (shape->corner_count == 2) {
        return abut_capsule(shape->corners[0], shape->corners[1], shape->radius);
    }
    abut_shape built = shape->corner_count > 0
                           ? abut_polygon(shape->corners, shape->corner_count, NULL, &error)
                           : abut_circle(shape->size / 2);
    require(built.status == ABUT_OK, error.message);
    return built;
}

static abut_pose pose_of(const scene *data, size_t body) {
    return (abut_pose){.at = data->positions[body], .turn = data->turns[body]};
}

typedef struct posed_shapes {
    abut_shape *shapes;
    abut_pose *poses;
} posed_shapes;

static void *prepare_shapes(const scene *data) {
    posed_shapes *self = allocate(1, sizeof *self);
    self->shapes = allocate(data->outline_count, sizeof(abut_shape));
    self->poses = allocate(data->body_count, sizeof(abut_pose));
    for (size_t i = 0; i < data->outline_count; i++) {
        self->shapes[i] = shape_of(&data->outlines[i]);
    }
    for (size_t i = 0; i < data->body_count; i++) {
        self->poses[i] = pose_of(data, i);
    }
    return self;
}

static void release_shapes(void *state) {
    posed_shapes *self = state;
    free(self->shapes);
    free(self->poses);
    free(self);
}

static void run_contact(void *state, const scene *data, answers *found) {
    const posed_shapes *self = state;
    for (size_t a = 0; a < data->body_count; a += 2) {
        abut_contact contact =
            abut_collide(&self->shapes[data->outline_of[a]], self->poses[a],
                         &self->shapes[data->outline_of[a + 1]], self->poses[a + 1]);
        answers_add_if_positive(found, a, a + 1, (float)contact.depth);
    }
}

static void run_overlap(void *state, const scene *data, answers *found) {
    const posed_shapes *self = state;
    for (size_t a = 0; a < data->body_count; a += 2) {
        abut_verdict verdict =
            abut_overlap(&self->shapes[data->outline_of[a]], self->poses[a],
                         &self->shapes[data->outline_of[a + 1]], self->poses[a + 1]);
        answers_add_if_positive(found, a, a + 1, verdict.hit);
    }
}

static void run_distance(void *state, const scene *data, answers *found) {
    const posed_shapes *self = state;
    for (size_t a = 0; a < data->body_count; a += 2) {
        abut_gap gap = abut_distance(&self->shapes[data->outline_of[a]], self->poses[a],
                                     &self->shapes[data->outline_of[a + 1]], self->poses[a + 1]);
        answers_add_if_positive(found, a, a + 1, (float)gap.distance);
    }
}

static void run_cast(void *state, const scene *data, answers *found) {
    const posed_shapes *self = state;
    for (size_t a = 0; a < data->body_count; a += 2) {
        abut_hit hit =
            abut_cast(&self->shapes[data->outline_of[a]], self->poses[a], data->casts[a / 2],
                      &self->shapes[data->outline_of[a + 1]], self->poses[a + 1]);
        answers_add_if_positive(found, a, a + 1, (float)(1 - hit.t));
    }
}

static void run_turning_cast(void *state, const scene *data, answers *found) {
    const posed_shapes *self = state;
    for (size_t a = 0; a < data->body_count; a += 2) {
        abut_pose from = self->poses[a], still = self->poses[a + 1];
        abut_vec delta = data->casts[a / 2];
        abut_pose to = {{from.at.x + delta.x, from.at.y + delta.y}, data->last_turns[a / 2], false};
        abut_hit hit = abut_cast_turning(&self->shapes[data->outline_of[a]], from, to,
                                         &self->shapes[data->outline_of[a + 1]], still, still);
        answers_add_if_positive(found, a, a + 1, (float)(1 - hit.t));
    }
}

crowd *crowd_of(const scene *data, const abut_world_desc *desc) {
    abut_error error = {0};
    crowd *self = allocate(1, sizeof *self);
    self->world = abut_world_create(desc, &error);
    require(self->world != NULL, error.message);
    self->body_count = data->body_count;
    self->handles = allocate(data->body_count, sizeof(abut_body));
    self->movers = allocate(data->body_count, sizeof(abut_body));
    for (size_t i = 0; i < data->body_count; i++) {
        abut_shape shape = shape_of(&data->outlines[data->outline_of[i]]);
        abut_body_desc body = {.shape = &shape, .pose = pose_of(data, i), .user = i};
        abut_body handle = abut_world_add(self->world, &body, &error);
        require(handle != 0, error.message);
        self->handles[i] = handle;
        if (i % data->mover_stride == 0) {
            self->movers[self->mover_count++] = handle;
        }
    }
    return self;
}

static void *prepare_crowd(const scene *data) { return crowd_of(data, NULL); }

void crowd_release(void *state) {
    crowd *self = state;
    abut_world_destroy(self->world);
    free(self->movers);
    free(self->handles);
    free(self);
}

void crowd_step(crowd *self, const scene *data) {
    abut_error error;
    abut_status status =
        abut_world_set_positions(self->world, self->movers, data->positions,
                                 data->mover_stride * sizeof(abut_vec), self->mover_count, &error);
    require(status == ABUT_OK && abut_world_step(self->world, &error) == ABUT_OK, error.message);
}

static void run_pairs(void *state, const scene *data, answers *found) {
    (void)found;
    crowd_step(state, data);
}

// Returns a body's number in the scene. It reads the number from the handle, whose low half counts
// up from 0 in a new world, and checks it against `handles`. Asking the world for the user value
// would pull each body into the cache between steps, which no peer's check does.
static size_t number_of(const crowd *self, abut_body handle) {
    size_t number = (uint32_t)handle;
    require(number < self->body_count && self->handles[number] == handle,
            "a contact names an unknown body");
    return number;
}

static void collect_pairs(void *state, answers *found) {
    const crowd *self = state;
    size_t count = 0;
    const abut_body_contact *contacts = abut_world_contacts(self->world, &count);
    for (size_t i = 0; i < count; i++) {
        require(contacts[i].contact.depth > 0, "a contact has no depth");
        answers_add_if_positive(found, number_of(self, contacts[i].a),
                                number_of(self, contacts[i].b), (float)contacts[i].contact.depth);
    }
}

static void run_rays(void *state, const scene *data, answers *found) {
    const crowd *self = state;
    for (size_t i = 0; i < data->ray_count; i++) {
        abut_world_hit hit =
            abut_world_ray(self->world, data->rays[i].from, data->rays[i].delta, NULL);
        answers_add_if_positive(found, i, i, (float)(1 - hit.t));
    }
}

abut_map *map_of(const uint32_t *cells, int32_t side, const abut_map_desc *desc) {
    abut_error error;
    abut_map *map = abut_map_create(desc, &error);
    abut_layer_desc layer = {.cell_size = {1, 1}, .width = side, .height = side, .cells = cells};
    require(map && abut_map_add_layer(map, &layer, &error) == FIRST_LAYER, error.message);
    return map;
}

static void *build_map(const cave_scene *cave, bool optimize) {
    (void)optimize;
    return map_of(cave->cells, cave->side, NULL);
}

static void cast_rays(void *map, const cave_scene *cave, size_t first, size_t end, answers *found) {
    for (size_t i = first; i < end; i++) {
        abut_map_hit hit = abut_map_ray(map, cave->rays[i].from, cave->rays[i].delta, NULL);
        answers_add_if_positive(found, i, i, (float)(1 - hit.t));
    }
}

static void move_boxes(void *map, const cave_scene *cave, abut_vec *positions) {
    abut_shape box = abut_box(WALKER_SIDE, WALKER_SIDE);
    abut_status status =
        abut_map_move_batch(map, &box, positions, cave->strides, 0, cave->walker_count, NULL, NULL);
    require(status == ABUT_OK, "a box could not move");
}

static void destroy_map(void *map) { abut_map_destroy(map); }

static void *prepare_cave(const scene *data) {
    static const map_library library = {build_map, cast_rays, move_boxes, destroy_map};
    return prepare_map(&library, data);
}

const contender abut_contender = {
    .jobs =
        {
            [JOB_CONTACT] = {prepare_shapes, run_contact, release_shapes, NULL},
            [JOB_CONTACT_SIMPLE] = {prepare_shapes, run_contact, release_shapes, NULL},
            [JOB_OVERLAP] = {prepare_shapes, run_overlap, release_shapes, NULL},
            [JOB_DISTANCE] = {prepare_shapes, run_distance, release_shapes, NULL},
            [JOB_CAST] = {prepare_shapes, run_cast, release_shapes, NULL},
            [JOB_TURNING_CAST] = {prepare_shapes, run_turning_cast, release_shapes, NULL},
            [JOB_PAIRS] = {prepare_crowd, run_pairs, crowd_release, collect_pairs},
            [JOB_WORLD_RAY] = {prepare_crowd, run_rays, crowd_release, NULL},
            [JOB_MAP_RAY] = {prepare_cave, run_map_rays, release_map, NULL},
            [JOB_MAP_BUILD] = {prepare_cave, run_map_build, release_map, collect_map_build},
            [JOB_MAP_MOVE] = {prepare_cave, run_map_moves, release_map, collect_map_moves},
        },
};
