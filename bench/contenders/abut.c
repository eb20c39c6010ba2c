// Abut, through its public API with default options.
#include "abut.h"

#include "contender.h"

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
        answers_offer(found, a, a + 1, (float)contact.depth);
    }
}

static void run_overlap(void *state, const scene *data, answers *found) {
    const posed_shapes *self = state;
    for (size_t a = 0; a < data->body_count; a += 2) {
        abut_verdict verdict =
            abut_overlap(&self->shapes[data->outline_of[a]], self->poses[a],
                         &self->shapes[data->outline_of[a + 1]], self->poses[a + 1]);
        answers_offer(found, a, a + 1, verdict.hit);
    }
}

static void run_distance(void *state, const scene *data, answers *found) {
    const posed_shapes *self = state;
    for (size_t a = 0; a < data->body_count; a += 2) {
        abut_gap gap = abut_distance(&self->shapes[data->outline_of[a]], self->poses[a],
                                     &self->shapes[data->outline_of[a + 1]], self->poses[a + 1]);
        answers_offer(found, a, a + 1, (float)gap.distance);
    }
}

static void run_cast(void *state, const scene *data, answers *found) {
    const posed_shapes *self = state;
    for (size_t a = 0; a < data->body_count; a += 2) {
        abut_hit hit =
            abut_cast(&self->shapes[data->outline_of[a]], self->poses[a], data->casts[a / 2],
                      &self->shapes[data->outline_of[a + 1]], self->poses[a + 1]);
        answers_offer(found, a, a + 1, (float)(1 - hit.t));
    }
}

// Leads from a handle back to the scene's number for the body.
typedef struct body_entry {
    abut_body handle;
    size_t number;
} body_entry;

typedef struct crowd {
    abut_world *world;
    size_t count;
    abut_body *handles;
    body_entry *directory; // In order of handle.
} crowd;

static int by_handle(const void *left, const void *right) {
    const body_entry *a = left, *b = right;
    return (a->handle > b->handle) - (a->handle < b->handle);
}

static void *prepare_crowd(const scene *data) {
    abut_error error = {0};
    crowd *self = allocate(1, sizeof *self);
    self->world = abut_world_create(NULL, &error);
    require(self->world != NULL, error.message);
    self->count = data->body_count;
    self->handles = allocate(self->count, sizeof(abut_body));
    self->directory = allocate(self->count, sizeof(body_entry));
    for (size_t i = 0; i < self->count; i++) {
        abut_shape shape = shape_of(&data->outlines[data->outline_of[i]]);
        abut_body_desc body = {.shape = &shape, .pose = pose_of(data, i)};
        self->handles[i] = abut_world_add(self->world, &body, &error);
        require(self->handles[i] != 0, error.message);
        self->directory[i] = (body_entry){self->handles[i], i};
    }
    qsort(self->directory, self->count, sizeof(body_entry), by_handle);
    return self;
}

static void release_crowd(void *state) {
    crowd *self = state;
    abut_world_destroy(self->world);
    free(self->handles);
    free(self->directory);
    free(self);
}

static void run_pairs(void *state, const scene *data, answers *found) {
    (void)found;
    crowd *self = state;
    abut_error error;
    abut_status status = abut_world_set_positions(self->world, self->handles, data->positions, 0,
                                                  self->count, &error);
    require(status == ABUT_OK && abut_world_step(self->world, &error) == ABUT_OK, error.message);
}

static size_t number_of(const crowd *self, abut_body handle) {
    const body_entry *entry = bsearch(&(body_entry){.handle = handle}, self->directory, self->count,
                                      sizeof(body_entry), by_handle);
    require(entry != NULL, "a contact names an unknown body");
    return entry->number;
}

static void collect_pairs(void *state, answers *found) {
    const crowd *self = state;
    size_t count = 0;
    const abut_body_contact *contacts = abut_world_contacts(self->world, &count);
    for (size_t i = 0; i < count; i++) {
        require(contacts[i].contact.depth > 0, "a contact has no depth");
        answers_offer(found, number_of(self, contacts[i].a), number_of(self, contacts[i].b),
                      (float)contacts[i].contact.depth);
    }
}

const contender abut_contender = {
    .routes =
        {
            [JOB_CONTACT] = {prepare_shapes, run_contact, release_shapes, NULL},
            [JOB_CONTACT_SIMPLE] = {prepare_shapes, run_contact, release_shapes, NULL},
            [JOB_OVERLAP] = {prepare_shapes, run_overlap, release_shapes, NULL},
            [JOB_DISTANCE] = {prepare_shapes, run_distance, release_shapes, NULL},
            [JOB_CAST] = {prepare_shapes, run_cast, release_shapes, NULL},
            [JOB_PAIRS] = {prepare_crowd, run_pairs, release_crowd, collect_pairs},
        },
};
