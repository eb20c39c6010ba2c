// abut query: reads each line of standard input as a JSON request, runs its operation and writes
// the answer.
#include "cli/map_options.h"
#include "cli/query/line_reader.h"
#include "cli/query/operation.h"
#include "cli/report.h"

#include <errno.h>
#include <string.h>

static const operation *const operations[] = {
    &overlap_operation,       &touch_operation,         &collide_operation,   &distance_operation,
    &cast_operation,          &contains_operation,      &minkowski_operation, &pairs_operation,
    &world_to_tile_operation, &tile_to_world_operation, &tile_at_operation,   &tiles_operation,
    &move_operation,          &mask_layer_operation,    &carve_operation,     &fill_operation,
    &smooth_normal_operation, &visible_operation,       &free_place_operation};

static const operation *const map_operations[] = {&map_overlap_operation, &map_collide_operation,
                                                  &map_cast_operation, &map_move_operation, NULL};

enum { OPERATION_COUNT = sizeof operations / sizeof(const operation *) };

// Returns `named`, or its counterpart on the map if it has one and the request has no `b`. Returns
// null after refusing the request.
static const operation *shape_or_map_operation(const request *asked, const operation *named) {
    field b = field_member(&asked->fields, "b");
    for (size_t i = 0; !b.value && map_operations[i]; i++) {
        if (strcmp(map_operations[i]->name, named->name) != 0) {
            continue;
        }
        if (!asked->map && expect_object(asked->fields, named->keys)) {
            refuse(b, "missing; expected a shape, or a map: run abut query MAP");
        }
        return asked->map ? map_operations[i] : NULL;
    }
    return named;
}

// Returns the operation that the request names, with its keys checked. Returns null after refusing
// the request.
static const operation *operation_of(const request *asked) {
    const field *fields = &asked->fields;
    const char *names[OPERATION_COUNT + 1] = {NULL};
    for (size_t i = 0; i < OPERATION_COUNT; i++) {
        names[i] = operations[i]->name;
    }
    size_t chosen = 0;
    if (!expect_object(*fields, NULL) ||
        !field_choice(field_member(fields, "op"), "operation", names, &chosen)) {
        return NULL;
    }
    const operation *op = shape_or_map_operation(asked, operations[chosen]);
    return op && expect_object(*fields, op->keys) ? op : NULL;
}

// Reads the shape under `key`, if the operation has that key.
static bool read_operand(const field *fields, const operation *op, const char *key,
                         placed_shape *shape) {
    for (size_t i = 0; op->keys[i]; i++) {
        if (strcmp(op->keys[i], key) == 0) {
            return field_shape(field_member(fields, key), shape);
        }
    }
    return true;
}

static bool answer_request(request *asked, const line_reader *lines, answer_writer *out) {
    field *fields = &asked->fields;
    json_error_t error;
    fields->value =
        json_loadb(lines->text, lines->length,
                   JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &error);
    // Jansson leaves the error's text empty when an allocation fails.
    if (!fields->value && !error.text[0]) {
        return check_status(*fields, ABUT_OUT_OF_MEMORY, NULL);
    }
    if (!fields->value) {
        refuse(*fields, "bad JSON at column %d: %s", error.column, error.text);
        return false;
    }
    const operation *op = operation_of(asked);
    bool good = op && read_operand(fields, op, "a", &asked->a) &&
                read_operand(fields, op, "b", &asked->b) && op->run(asked, out);
    abut_shape_release(&asked->a.shape);
    abut_shape_release(&asked->b.shape);
    json_decref(fields->value);
    return good;
}

static bool answer_line(const line_reader *lines, line_status status, abut_level *level,
                        abut_map *own_map) {
    refusal why = {""};
    request asked = {.fields = {.why = &why},
                     .a.shape = abut_point(),
                     .b.shape = abut_point(),
                     .level = level,
                     .map = abut_map_next_layer(own_map, 0) ? own_map : abut_level_map(level),
                     .own_map = own_map};
    answer_writer out = {.stream = stdout};
    open_object(&out, NULL);
    bool good = status == LINE_READ && answer_request(&asked, lines, &out);
    if (status == LINE_TOO_LONG) {
        refuse(asked.fields, "the line is longer than the limit of %d MiB", MAX_LINE_MIB);
    } else if (status == LINE_OUT_OF_MEMORY) {
        check_status(asked.fields, ABUT_OUT_OF_MEMORY, NULL);
    }
    if (!good) {
        char message[sizeof why + 32];
        snprintf(message, sizeof message, "line %zu: %s", lines->number, why.text);
        write_string(&out, "error", message);
    }
    close_object(&out);
    putchar('\n');
    return good;
}

static bool answer_all(abut_level *level) {
    line_reader lines = {.stream = stdin};
    abut_map *own_map = level ? NULL : abut_map_create(NULL, NULL);
    bool good = true;
    // Each answer is flushed before the next line is read. A failed write ends the loop, and main()
    // reports it.
    for (line_status status; fflush(stdout) == 0 && (status = lines_next(&lines)) != LINE_END;) {
        good &= answer_line(&lines, status, level, own_map);
    }
    if (ferror(stdin)) {
        report_error("cannot read standard input: %s", strerror(errno));
        good = false;
    }
    lines_release(&lines);
    abut_map_destroy(own_map);
    return good;
}

static exit_status query_main(int argc, char **argv) {
    map_options map = {0};
    const option_spec table[] = {MAP_OPTIONS(&map)};
    exit_status status = STATUS_DONE;
    if (!read_arguments(&query_command, table, COUNT(table), argc, argv, &map.path, &status)) {
        return status;
    }
    if (!map_options_check(&map)) {
        return STATUS_USAGE;
    }
    abut_level *level = map.path ? map_load(&map) : NULL;
    bool good = (level || !map.path) && answer_all(level);
    abut_level_destroy(level);
    return good ? STATUS_DONE : STATUS_FAILED;
}

const command query_command = {
    .name = "query",
    .arguments = "[MAP] [OPTIONS] < REQUESTS",
    .summary = "Answer questions about shapes and maps, one line of JSON each",
    .description =
        "Reads one JSON request a line, and writes one JSON answer a line. A bad request\n"
        "gets {\"error\":\"...\"}, the rest are still answered, and the exit status is 1.\n\n"
        "A request has \"op\" and that operation's keys:\n"
        "  overlap, touch, collide, distance   a, b\n"
        "  cast                                a, b, delta or turn (radians) or both;\n"
        "                                      delta_b, turn_b\n"
        "  move                                a, b, delta; up, max_slope (degrees), snap,\n"
        "                                      step, drop, nudge, pixel, remainder, response,\n"
        "                                      was_on_ground, stop_at_ledge,\n"
        "                                      stop_at_ceiling, bounce_loss,\n"
        "                                      bounce_friction, bounce_threshold\n"
        "  contains                            a, point\n"
        "  minkowski                           a, b; difference\n"
        "  pairs                               shapes\n"
        "  visible                             point, radius; facing, spread, bodies\n"
        "  free_place                          a, range; bodies\n\n"
        "With a MAP, overlap, collide, cast and move without b test a against it.\n"
        "The first three and these may name a layer:\n"
        "  world_to_tile   point; snap\n"
        "  tile_to_world   cell\n"
        "  tile_at         point or cell\n"
        "  tiles           rect [x, y, w, h], cells (the same), line [x1, y1, x2, y2] or\n"
        "                  shape; filter (not_empty, solid, exposed), filled (on a line)\n"
        "  mask_layer      rows [\"##.\", ...]; cell_size, offset. Needs no MAP\n"
        "  carve, fill     a; overlapped, id (to fill with). Later requests see the change\n"
        "  smooth_normal   point, radius\n\n"
        "A shape has one of these keys, and may add scale, radius, mirror, angle and at:\n"
        "  point [x, y]              segment [x1, y1, x2, y2]\n"
        "  circle [x, y, r]          capsule [x1, y1, x2, y2, r]\n"
        "  hull [[x, y], ...]        box [left, top, width, height]\n"
        "  chain [[x, y], ...]       polygon [[x, y], ...], and perhaps holes\n"
        "  mask {\"rows\": [\"##.\", ...]}, and perhaps fit, tolerance, max_vertices, origin\n"
        "  compound [shape, ...]     mesh {\"vertices\": [[x, y], ...], \"indices\": [...]}\n",
    .examples = "  echo '{\"op\":\"collide\",\"a\":{\"circle\":[0,0,5]},"
                "\"b\":{\"box\":[3,-10,20,20]}}' | abut query\n"
                "  echo '{\"op\":\"tile_at\",\"point\":[40,8]}' | abut query level.tmx\n"
                "  abut query < requests.jsonl > answers.jsonl\n",
    .main = query_main};
