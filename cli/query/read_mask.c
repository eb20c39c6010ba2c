// Turns each character into one byte of alpha, and calls abut_trace().
#include "cli/query/read_mask.h"

#include "cli/fit_names.h"

#include <abut/pixels.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool check_mask_row(field row, size_t width) {
    const char *text = json_string_value(row.value);
    size_t length = json_string_length(row.value);
    if (!text || strspn(text, "#.") != length) {
        refuse(row, "expected a string of '#' and '.'");
        return false;
    }
    if (length != width) {
        refuse(row, "has %zu pixels, but the first row has %zu", length, width);
    }
    return length == width;
}

uint8_t *read_mask_rows(field rows, abut_mask *mask) {
    size_t height = 0, width = json_string_length(json_array_get(rows.value, 0));
    bool good = expect_list(rows, "a list of rows, such as [\"##.\", \"###\"]", &height);
    for (size_t y = 0; good && y < height; y++) {
        good = check_mask_row(field_item(&rows, y), width);
    }
    if (good && (width > ABUT_MAX_MASK_SIDE || height > ABUT_MAX_MASK_SIDE)) {
        refuse(rows, "a mask is at most %d pixels a side", ABUT_MAX_MASK_SIDE);
        return NULL;
    }
    uint8_t *alpha = good ? allocate_for(rows, width * height, 1) : NULL;
    for (size_t y = 0; alpha && y < height; y++) {
        const char *text = json_string_value(json_array_get(rows.value, y));
        for (size_t x = 0; x < width; x++) {
            alpha[y * width + x] = text[x] == '#';
        }
    }
    *mask = (abut_mask){.alpha = alpha, .width = (int32_t)width, .height = (int32_t)height};
    return alpha;
}

static bool read_trace_desc(const field *object, abut_trace_desc *desc) {
    field name = field_member(object, "fit"), cap = field_member(object, "max_vertices");
    size_t fit = ABUT_FIT_PIXELS;
    double most = 0;
    if ((name.value && !field_choice(name, "fit", KEYS(FIT_NAMES), &fit)) ||
        !optional_number(cap, &most)) {
        return false;
    }
    if (most < 0 || most > ABUT_MAX_VERTICES || most != floor(most)) {
        refuse(cap, "%.15g is not a whole number from 0 to %d", most, ABUT_MAX_VERTICES);
        return false;
    }
    *desc = (abut_trace_desc){.fit = (abut_fit)fit, .max_vertices = (size_t)most};
    return optional_number(field_member(object, "tolerance"), &desc->tolerance) &&
           optional_vec(field_member(object, "origin"), &desc->origin);
}

bool field_traced_shape(field object, abut_shape *result) {
    abut_trace_desc desc;
    if (!expect_object(object, KEYS("rows", "fit", "tolerance", "max_vertices", "origin")) ||
        !read_trace_desc(&object, &desc)) {
        return false;
    }
    abut_mask mask;
    uint8_t *alpha = read_mask_rows(field_member(&object, "rows"), &mask);
    if (!alpha) {
        return false;
    }
    abut_error error;
    *result = abut_trace(&mask, &desc, &error);
    free(alpha);
    return check_status(object, result->status, &error);
}
