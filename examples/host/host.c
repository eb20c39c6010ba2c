// Small wrappers of the library's calls. Those that can fail end the program with a message.
#include "host.h"

#include <stdio.h>
#include <stdlib.h>

void must(abut_status status) {
    if (status != ABUT_OK) {
        fprintf(stderr, "a call failed: %s\n", abut_status_text(status));
        exit(EXIT_FAILURE);
    }
}

void must_have(bool made, const abut_error *error) {
    if (!made) {
        fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

abut_body add_body(abut_world *world, const abut_body_desc *desc) {
    abut_error error;
    abut_body body = abut_world_add(world, desc, &error);
    must_have(body, &error);
    return body;
}

abut_vec position_of(const abut_world *world, abut_body body) {
    return abut_world_pose(world, body).at;
}
