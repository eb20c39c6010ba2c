// Compares answers with the slow reference geometry, and with what the workloads are meant to do.
#include "answer_checks.h"

#include "reference_geometry.h"

#include <math.h>

static double distance_between(abut_vec a, abut_vec b) { return hypot(a.x - b.x, a.y - b.y); }

double fraction_in_contact(const game_scene *data, const game_output *out) {
    const double rounding = 1e-6;
    size_t count = 0;
    for (size_t i = 0; i < data->call_count; i++) {
        ray path = data->calls[i];
        abut_vec goal = {path.from.x + path.delta.x, path.from.y + path.delta.y};
        count += data->traits & SIDE_VIEW ? out->on_ground[i]
                                          : distance_between(out->positions[i], goal) > rounding;
    }
    return (double)count / (double)data->call_count;
}

const char *fault_in_moves(const game_scene *data, const game_output *out) {
    const double leeway = 0.07;
    for (size_t i = 0; i < data->call_count; i++) {
        if (is_in_wall(&data->map, data->shape, out->positions[i]) ||
            is_in_body(data, data->shape, out->positions[i])) {
            return "a move ends in a wall or a crate";
        }
    }
    double fraction = fraction_in_contact(data, out);
    if (data->traits & SIDE_VIEW) {
        return fabs(fraction - 0.7) <= leeway ? NULL
                                              : "the share of moves on ground is not about 70%";
    }
    return fabs(fraction - 0.25) <= leeway ? NULL
                                           : "the share of blocked moves is not about a quarter";
}

const char *fault_in_travel(const game_scene *data, const game_output *out,
                            const game_output *abut) {
    const double leeway = 0.1, near = 0.01, least_fraction_near = 0.75;
    double theirs = 0, ours = 0, fraction_near = 0;
    for (size_t i = 0; i < data->call_count; i++) {
        theirs += distance_between(data->calls[i].from, out->positions[i]);
        ours += distance_between(data->calls[i].from, abut->positions[i]);
        fraction_near += (distance_between(out->positions[i], abut->positions[i]) < near) /
                         (double)data->call_count;
    }
    if (!(fabs(theirs - ours) <= leeway * ours)) {
        return "the distance travelled is not within a tenth of Abut's";
    }
    return fraction_near >= least_fraction_near
               ? NULL
               : "over a quarter of the moves end away from Abut's";
}

const char *fault_in_casts(const game_scene *data, const game_output *out, bool has_fractions) {
    const double slop = 0.01; // Box2D's casts aim to stop 0.005 deep.
    for (size_t i = 0; i < data->call_count; i++) {
        double earliest = fraction_before_hit(data, data->calls[i], data->shape.radius + slop);
        double latest = fraction_before_hit(data, data->calls[i], data->shape.radius - slop);
        double fraction = out->fractions[i];
        if (has_fractions || fraction == 1 ? !(fraction >= earliest && fraction <= latest)
                                           : earliest == 1) {
            return "a cast stops too early or too late";
        }
    }
    return NULL;
}

const char *fault_in_areas(const game_scene *data, const game_output *out) {
    const double slop = 1e-4; // Box2D works in floats.
    double reach = data->shape.half.x + data->shape.radius + LARGEST_RADIUS + slop;
    // How often this call listed each body.
    unsigned *listed = allocate(data->body_count, sizeof *listed);
    bool right = true;
    for (size_t call = 0, next = 0; right && call < data->call_count; call++) {
        for (; next < out->bodies.count && out->bodies.items[next].a == call; next++) {
            listed[out->bodies.items[next].b]++;
        }
        abut_vec at = data->calls[call].from;
        for (size_t body = 0; body < data->body_count; body++) {
            if (listed[body] > 0 || fabs(data->positions[body].x - at.x) < reach) {
                double distance = distance_to_body(data, data->shape, at, body);
                right &=
                    listed[body] == 0 ? distance > -slop : listed[body] == 1 && distance < slop;
                listed[body] = 0;
            }
        }
    }
    free(listed);
    return right ? NULL : "an area lists the wrong bodies";
}

const char *fault_in_horde(const game_scene *data, const abut_vec *positions, bool strict) {
    const double least_mean_advance = 0.25;
    abut_vec middle = {data->map.width / 2.0, data->map.height / 2.0};
    double advance = 0;
    for (size_t i = 0; i < data->body_count; i++) {
        if (strict &&
            is_in_wall(&data->map, (rounded_box){.radius = data->radii[i]}, positions[i])) {
            return "a body ends in a wall";
        }
        advance +=
            distance_between(data->positions[i], middle) - distance_between(positions[i], middle);
    }
    return advance >= least_mean_advance * (double)data->body_count ? NULL
                                                                    : "the horde has not closed in";
}

bool passes(const char *workload, const char *who, const char *fault) {
    if (fault) {
        fprintf(stderr, "abut-bench: %s: %s in %s\n", workload, fault, who);
    }
    return !fault;
}
