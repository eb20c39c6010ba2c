// The list of faults, and the map queries that say where the body fits.
#include "cli/check/fault_search.h"

#include <stdlib.h>

bool record_status(fault_search *self, abut_status status) {
    self->status = self->status == ABUT_OK ? status : self->status;
    return self->status == ABUT_OK;
}

void *grow_array(fault_search *self, void *items, size_t count, size_t *capacity,
                 size_t item_size) {
    if (count < *capacity) {
        return items;
    }
    size_t larger = 2 * count + 64;
    void *room = realloc(items, larger * item_size);
    *capacity = room ? larger : *capacity;
    record_status(self, room ? ABUT_OK : ABUT_OUT_OF_MEMORY);
    return room;
}

void add_fault(fault_search *self, fault found) {
    fault *room = grow_array(self, self->faults, self->count, &self->capacity, sizeof found);
    if (room) {
        self->faults = room;
        room[self->count++] = found;
    }
}

double body_length(const fault_search *self, abut_vec direction) {
    return fabs(direction.x) * self->limits.body.x + fabs(direction.y) * self->limits.body.y;
}

double body_depth(fault_search *self, abut_vec center, double limit) {
    abut_map_query query = {.max_depth = limit};
    abut_contact met =
        abut_map_collide(self->map, &self->body, (abut_pose){.at = center}, &query).contact;
    record_status(self, met.status);
    if (met.buried) {
        return INFINITY;
    }
    return met.hit ? met.depth : 0;
}

bool body_fits(fault_search *self, abut_vec center, double slack) {
    return bounds_contain(self->extent, center) &&
           body_depth(self, center, slack + EPSILON) <= slack + EPSILON;
}

// The point may be in a corner, so the body is also tried half its length to either side.
bool has_room_at(fault_search *self, abut_vec point, abut_vec outward, double slack) {
    abut_vec center = moved(point, outward, body_length(self, outward) / 2);
    abut_vec side = quarter_turn(outward);
    double half = body_length(self, side) / 2;
    return body_fits(self, center, slack) || body_fits(self, moved(center, side, half), slack) ||
           body_fits(self, moved(center, side, -half), slack);
}
