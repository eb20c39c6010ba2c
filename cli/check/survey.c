#include "cli/check/survey.h"

#include <stdlib.h>

bool note_status(survey *self, abut_status status) {
    self->status = self->status == ABUT_OK ? status : self->status;
    return self->status == ABUT_OK;
}

void *with_room(survey *self, void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity) {
        return items;
    }
    size_t larger = 2 * count + 64;
    void *room = realloc(items, larger * item_size);
    *capacity = room ? larger : *capacity;
    note_status(self, room ? ABUT_OK : ABUT_OUT_OF_MEMORY);
    return room;
}

void add_fault(survey *self, fault found) {
    fault *room = with_room(self, self->faults, self->count, &self->capacity, sizeof found);
    if (room) {
        self->faults = room;
        room[self->count++] = found;
    }
}

double body_length(const survey *self, abut_vec direction) {
    return fabs(direction.x) * self->limits.body.x + fabs(direction.y) * self->limits.body.y;
}

double body_depth(survey *self, abut_vec center, double limit) {
    abut_map_query query = {.max_depth = limit};
    abut_contact met =
        abut_map_collide(self->map, &self->body, (abut_pose){.at = center}, &query).contact;
    note_status(self, met.status);
    if (met.buried) {
        return INFINITY;
    }
    return met.hit ? met.depth : 0;
}

bool body_fits(survey *self, abut_vec center, double slack) {
    return holds(self->extent, center) && body_depth(self, center, slack + HAIR) <= slack + HAIR;
}

// The point may be in a corner, so the body is also tried to either side of it.
bool has_room_at(survey *self, abut_vec point, abut_vec outward, double slack) {
    abut_vec center = moved(point, outward, body_length(self, outward) / 2);
    abut_vec side = turned(outward);
    double half = body_length(self, side) / 2;
    return body_fits(self, center, slack) || body_fits(self, moved(center, side, half), slack) ||
           body_fits(self, moved(center, side, -half), slack);
}
