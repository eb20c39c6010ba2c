// The operations that add to, carve and fill the map, for this request and all later ones, and the
// smoothed normal.
#include "cli/query/layer_names.h"
#include "cli/query/read_mask.h"

#include <abut/terrain.h>
#include <math.h>
#include <stdlib.h>

static bool answer_mask_layer(const request *asked, answer_writer *out) {
    abut_layer_desc desc = {.cell_size = {1, 1}};
    if (!optional_vec(field_member(&asked->fields, "cell_size"), &desc.cell_size) ||
        !optional_vec(field_member(&asked->fields, "offset"), &desc.offset)) {
        return false;
    }
    abut_mask mask;
    uint8_t *alpha = read_mask_rows(field_member(&asked->fields, "rows"), &mask);
    if (!alpha) {
        return false;
    }
    abut_error error;
    abut_layer layer =
        abut_map_add_mask_layer(asked->map ? asked->map : asked->own_map, &mask, &desc, &error);
    free(alpha);
    if (!layer) {
        return check_status(asked->fields, error.status, &error);
    }
    write_number(out, "layer", layer);
    return true;
}

typedef struct run_writer {
    answer_writer *out;
    bool opened;
} run_writer;

// The list is opened by the first run, since a request that is refused must write nothing.
static void write_run(void *context, const abut_cell_run *run) {
    run_writer *runs = context;
    if (!runs->opened) {
        open_list(runs->out, "runs");
        runs->opened = true;
    }
    open_list(runs->out, NULL);
    write_number(runs->out, NULL, run->first.x);
    write_number(runs->out, NULL, run->first.y);
    write_number(runs->out, NULL, run->count);
    write_number(runs->out, NULL, run->was & ABUT_CELL_ID);
    close_list(runs->out);
}

static bool answer_edit(const request *asked, answer_writer *out, uint32_t value) {
    run_writer runs = {out, false};
    abut_edit_desc desc = {.changed = write_run, .context = &runs};
    abut_layer layer;
    if (!optional_flag(field_member(&asked->fields, "overlapped"), &desc.overlapped) ||
        !request_layer(asked, &layer)) {
        return false;
    }
    abut_error error;
    abut_edited edited =
        abut_map_fill(asked->map, layer, &asked->a.shape, asked->a.pose, value, &desc, &error);
    if (!check_status(asked->fields, edited.status, &error)) {
        return false;
    }
    if (!runs.opened) {
        open_list(out, "runs");
    }
    close_list(out);
    write_number(out, "count", (double)edited.count);
    return true;
}

static bool answer_carve(const request *asked, answer_writer *out) {
    return answer_edit(asked, out, 0);
}

static bool answer_fill(const request *asked, answer_writer *out) {
    field given = field_member(&asked->fields, "id");
    double id = 1;
    if (!optional_number(given, &id)) {
        return false;
    }
    if (id != floor(id) || id < 1 || id > ABUT_CELL_ID) {
        refuse(given, "expected a whole number from 1 to %u", ABUT_CELL_ID);
        return false;
    }
    return answer_edit(asked, out, (uint32_t)id);
}

static bool answer_smooth_normal(const request *asked, answer_writer *out) {
    field reach = field_member(&asked->fields, "radius");
    abut_vec point;
    double radius;
    abut_map_query query = {.layer = 0};
    if (!field_vec(field_member(&asked->fields, "point"), &point) ||
        !field_number(reach, &radius) ||
        ((!asked->map || field_member(&asked->fields, "layer").value) &&
         !request_layer(asked, &query.layer))) {
        return false;
    }
    abut_smooth_normal smooth = abut_map_smooth_normal(asked->map, point, radius, &query);
    if (!check_status(reach, smooth.status, NULL)) {
        return false;
    }
    if (smooth.found) {
        write_vec(out, "normal", smooth.normal);
    } else {
        write_null(out, "normal");
    }
    return true;
}

const operation mask_layer_operation = {"mask_layer", KEYS("op", "rows", "cell_size", "offset"),
                                        answer_mask_layer};
const operation carve_operation = {"carve", KEYS("op", "a", "layer", "overlapped"), answer_carve};
const operation fill_operation = {"fill", KEYS("op", "a", "layer", "overlapped", "id"),
                                  answer_fill};
const operation smooth_normal_operation = {"smooth_normal", KEYS("op", "point", "radius", "layer"),
                                           answer_smooth_normal};
