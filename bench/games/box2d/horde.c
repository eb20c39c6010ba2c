// A horde in Box2D's world: frictionless circles that cannot turn, given a velocity each frame.
#include "static_world.h"

static const float FRAMES_A_SECOND = 60;

typedef struct horde {
    b2WorldId world;
    b2BodyId *bodies;
    int substeps;
} horde;

static horde *horde_of(const game_scene *data, int substeps) {
    horde *self = allocate(1, sizeof *self);
    *self = (horde){static_world_of(data), allocate(data->body_count, sizeof(b2BodyId)), substeps};
    b2BodyDef body = b2DefaultBodyDef();
    body.type = b2_dynamicBody;
    body.fixedRotation = true;
    b2ShapeDef surface = b2DefaultShapeDef();
    surface.material.friction = 0;
    for (size_t i = 0; i < data->body_count; i++) {
        body.position = to_box2d(data->positions[i]);
        body.userData = &self->bodies[i];
        self->bodies[i] = b2CreateBody(self->world, &body);
        b2CreateCircleShape(self->bodies[i], &surface,
                            &(b2Circle){.radius = (float)data->radii[i]});
    }
    return self;
}

static void *prepare_4_substeps(const game_scene *data) { return horde_of(data, 4); }
static void *prepare_1_substep(const game_scene *data) { return horde_of(data, 1); }

static void run(void *state, const game_scene *data, size_t first, size_t end, game_output *out) {
    (void)data;
    horde *self = state;
    for (size_t i = first; i < end; i++) {
        b2Body_SetLinearVelocity(self->bodies[i],
                                 b2MulSV(FRAMES_A_SECOND, to_box2d(out->steps[i])));
    }
    b2World_Step(self->world, 1 / FRAMES_A_SECOND, self->substeps);
    b2BodyEvents events = b2World_GetBodyEvents(self->world);
    for (int i = 0; i < events.moveCount; i++) {
        const b2BodyId *body = events.moveEvents[i].userData;
        out->positions[body - self->bodies] = from_box2d(events.moveEvents[i].transform.p);
    }
}

static void release(void *state) {
    horde *self = state;
    b2DestroyWorld(self->world);
    free(self->bodies);
    free(self);
}

const game_impl game_box2d_horde = {prepare_4_substeps, run, release, NULL};
const game_impl game_box2d_horde_1_substep = {prepare_1_substep, run, release, NULL};
