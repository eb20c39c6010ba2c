// The move operation: one body against `b`, or against the map.
#include "cli/query/write_results.h"

#include <abut/mover.h>

enum { MOST_HITS = 1024 };

#define DEGREE (3.14159265358979323846 / 180)

// "drop" is true for every one-way face, false for none, or the string "underfoot".
static bool read_drop(field drop, abut_drop *result) {
    bool all = false;
    size_t chosen = 0;
    if (json_is_string(drop.value)) {
        *result = ABUT_DROP_UNDERFOOT;
        return field_choice(drop, "kind of drop", KEYS("underfoot"), &chosen);
    }
    bool good = optional_flag(drop, &all);
    *result = all ? ABUT_DROP_ALL : ABUT_DROP_NONE;
    return good;
}

static bool read_slope(field slope, double *radians) {
    double degrees = 0;
    if (!slope.value || !field_number(slope, &degrees)) {
        return !slope.value;
    }
    if (!(degrees >= 0 && degrees < 90)) {
        refuse(slope, "expected degrees, from 0 up to but not including 90");
        return false;
    }
    // The library reads zero as "use the default", so 0 degrees is passed as a tiny angle.
    *radians = degrees > 0 ? degrees * DEGREE : 1e-300;
    return true;
}

static bool read_bounce(const field *fields, abut_move_desc *desc) {
    return optional_number(field_member(fields, "bounce_loss"), &desc->bounce_loss) &&
           optional_number(field_member(fields, "bounce_friction"), &desc->bounce_friction) &&
           optional_number(field_member(fields, "bounce_threshold"), &desc->bounce_threshold);
}

static bool read_options(const field *fields, abut_move_desc *desc) {
    field response = field_member(fields, "response");
    size_t chosen = 0;
    bool good = optional_vec(field_member(fields, "up"), &desc->up) &&
                read_slope(field_member(fields, "max_slope"), &desc->max_slope) &&
                optional_number(field_member(fields, "snap"), &desc->snap) &&
                optional_number(field_member(fields, "step"), &desc->step) &&
                optional_number(field_member(fields, "nudge"), &desc->nudge) &&
                optional_number(field_member(fields, "pixel"), &desc->pixel) &&
                optional_vec(field_member(fields, "remainder"), &desc->remainder) &&
                read_drop(field_member(fields, "drop"), &desc->drop) &&
                optional_flag(field_member(fields, "was_on_ground"), &desc->was_on_ground) &&
                optional_flag(field_member(fields, "stop_at_ledge"), &desc->stop_at_ledge) &&
                optional_flag(field_member(fields, "stop_at_ceiling"), &desc->stop_at_ceiling) &&
                read_bounce(fields, desc) &&
                (!response.value ||
                 field_choice(response, "response", KEYS("slide", "stop", "bounce"), &chosen));
    desc->response = (abut_response)chosen;
    return good;
}

// Only a world can move one shape against another, so `b` becomes the one body of a new world.
static abut_move_result move_against_shape(const request *asked, abut_vec delta,
                                           const abut_move_desc *desc) {
    abut_world *world = abut_world_create(NULL, desc->error);
    abut_body_desc other = {.shape = &asked->b.shape, .pose = asked->b.pose, .is_static = true};
    abut_move_result moved = {0};
    if (world && abut_world_add(world, &other, desc->error)) {
        moved = abut_move(world, &asked->a.shape, asked->a.pose, delta, desc);
    } else {
        moved.status = desc->error->status;
    }
    abut_world_destroy(world);
    return moved;
}

static void write_found(const request *asked, answer_writer *out, const abut_found *found) {
    write_tile_met(asked, out, found->tile);
    if (asked->b.has_parts) {
        write_number(out, "part_b", found->part);
    }
}

static void write_surfaces(const request *asked, answer_writer *out,
                           const abut_move_result *moved) {
    const struct {
        const char *key;
        bool touched;
        const abut_surface *surface;
    } kinds[] = {{"ground", moved->on_ground, &moved->ground},
                 {"wall", moved->on_wall, &moved->wall},
                 {"ceiling", moved->on_ceiling, &moved->ceiling},
                 {"left_wall", moved->on_left_wall, &moved->left_wall},
                 {"right_wall", moved->on_right_wall, &moved->right_wall}};
    open_object(out, "touches");
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (kinds[i].touched) {
            open_object(out, kinds[i].key);
            write_vec(out, "normal", kinds[i].surface->normal);
            write_found(asked, out, &kinds[i].surface->found);
            close_object(out);
        }
    }
    close_object(out);
}

static void write_move(const request *asked, answer_writer *out, const abut_move_result *moved,
                       const abut_move_desc *desc) {
    abut_vec start = asked->a.pose.at;
    write_vec(out, "moved", (abut_vec){moved->position.x - start.x, moved->position.y - start.y});
    write_flag(out, "ground", moved->on_ground);
    write_flag(out, "wall", moved->on_wall);
    write_flag(out, "ceiling", moved->on_ceiling);
    write_flag(out, "stuck", moved->stuck);
    open_list(out, "hits");
    for (const abut_move_hit *hit = desc->hits; hit < desc->hits + moved->hit_count; hit++) {
        open_object(out, NULL);
        write_number(out, "t", hit->t);
        write_vec(out, "normal", hit->normal);
        write_vec(out, "point", hit->point);
        write_found(asked, out, &hit->found);
        close_object(out);
    }
    close_list(out);
    write_vec(out, "at", moved->position);
    write_vec(out, "deflected", moved->deflected);
    write_surfaces(asked, out, moved);
    if (desc->pixel > 0) {
        write_vec(out, "remainder", moved->remainder);
    }
    if (field_member(&asked->fields, "stop_at_ledge").value) {
        write_flag(out, "at_ledge", moved->at_ledge);
    }
    if (moved->hits_dropped > 0) {
        write_number(out, "hits_dropped", moved->hits_dropped);
    }
    if (moved->cut_short) {
        write_flag(out, "cut_short", true);
    }
}

static bool answer_move(const request *asked, answer_writer *out) {
    static abut_move_hit hits[MOST_HITS];
    abut_error error = {0};
    abut_move_desc desc = {.hits = hits, .hit_capacity = MOST_HITS, .error = &error};
    abut_vec delta;
    if (!field_vec(field_member(&asked->fields, "delta"), &delta) ||
        !read_options(&asked->fields, &desc)) {
        return false;
    }
    abut_move_result moved =
        field_member(&asked->fields, "b").value
            ? move_against_shape(asked, delta, &desc)
            : abut_map_move(asked->map, &asked->a.shape, asked->a.pose, delta, &desc);
    if (!check_status(asked->fields, moved.status, &error)) {
        return false;
    }
    write_move(asked, out, &moved, &desc);
    return true;
}

#define MOVE_KEYS                                                                                  \
    "delta", "up", "max_slope", "snap", "step", "drop", "nudge", "pixel", "remainder", "response", \
        "was_on_ground", "stop_at_ledge", "stop_at_ceiling", "bounce_loss", "bounce_friction",     \
        "bounce_threshold"

const operation move_operation = {"move", KEYS("op", "a", "b", MOVE_KEYS), answer_move};
const operation map_move_operation = {"move", KEYS("op", "a", MOVE_KEYS), answer_move};
