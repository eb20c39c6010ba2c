// Sorts the faults, and words each one once for the text, the JSON and the picture.
#include "cli/check/fault_report.h"

#include "cli/json_output.h"
#include "cli/printable_text.h"
#include "cli/report.h"

#include <stdio.h>
#include <stdlib.h>

// Significant digits in JSON. More would show the error of storing a decimal as a double.
enum { DIGITS = 15 };

static const struct {
    const char *key;
    legend_entry legend;
} kinds[] = {[FAULT_BAD_SHAPE] = {"bad_shape", {"bad shape", 0xE58CFF}},
             [FAULT_SPAWN] = {"spawn", {"spawn in a solid", 0xFF6B6B}},
             [FAULT_NARROW] = {"narrow", {"narrow passage", 0xFFA245}},
             [FAULT_SLIT] = {"slit", {"slit", 0x4DE3E3}},
             [FAULT_STEP] = {"step", {"step", 0xFFE45C}}};

// Rounds a length to a multiple of EPSILON, so that rounding errors are not printed. Adding 0 turns
// -0 into 0.
static double rounded(double length) { return round(length / EPSILON) / round(1 / EPSILON) + 0.0; }

static int by_kind_and_place(const void *left, const void *right) {
    const fault *a = left, *b = right;
    const double keys[][2] = {{a->kind, b->kind},
                              {rounded(a->bounds.min.y), rounded(b->bounds.min.y)},
                              {a->bounds.min.x, b->bounds.min.x},
                              {a->bounds.max.x, b->bounds.max.x}};
    for (size_t i = 0; i < COUNT(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

void sort_faults(fault_search *search) {
    if (search->count > 0) {
        qsort(search->faults, search->count, sizeof *search->faults, by_kind_and_place);
    }
}

static abut_vec rounded_vec(abut_vec v) { return (abut_vec){rounded(v.x), rounded(v.y)}; }

// Whether a passage is too low, rather than too narrow.
static bool is_low(const fault *gap) { return fabs(gap->normal.y) > fabs(gap->normal.x); }

typedef struct sentence {
    char text[640];
} sentence;

static sentence describe(const fault_search *search, const fault *entry) {
    sentence result;
    double size = rounded(entry->size);
    switch (entry->kind) {
    case FAULT_STEP:
        snprintf(result.text, sizeof result.text, "a step of %g px", size);
        break;
    case FAULT_SLIT:
        snprintf(result.text, sizeof result.text, "a slit of %g px", size);
        break;
    case FAULT_NARROW:
        snprintf(result.text, sizeof result.text, "a passage %g px %s, where the body needs %g",
                 size, is_low(entry) ? "high" : "wide",
                 rounded(body_length(search, entry->normal)));
        break;
    case FAULT_SPAWN:
        snprintf(result.text, sizeof result.text, "the body spawns at least %g px deep in a solid",
                 size);
        break;
    default:
        snprintf(result.text, sizeof result.text, "%s", entry->warning);
    }
    return result;
}

static const abut_room *room_of(const fault *entry) {
    return entry->layer ? entry->layer->room : NULL;
}

static void print_place(const fault *entry) {
    if (entry->nowhere) {
        printf("in no cell");
        return;
    }
    abut_vec at = rounded_vec(middle_of(entry->bounds));
    printf("at (%.10g, %.10g)", at.x, at.y);
    if (entry->object) {
        printable_name label = object_label(entry->object);
        printf(", object %s", make_printable(entry->object->id).text);
        if (label.length > 0) {
            printf(" '%s'", label.text);
        }
    } else if (entry->has_cell) {
        printf(", cell (%d, %d)", (int)entry->cell.x, (int)entry->cell.y);
    }
    if (entry->layer) {
        printf(" of '%s'", make_printable(entry->layer->name).text);
    }
    if (room_of(entry)) {
        printf(" in '%s'", make_printable(room_of(entry)->name).text);
    }
}

static sentence summarise(const fault_search *search) {
    sentence result;
    snprintf(result.text, sizeof result.text, "%zu fault%s for a body of %g x %g", search->count,
             search->count == 1 ? "" : "s", search->limits.body.x, search->limits.body.y);
    return result;
}

void print_faults(const fault_search *search, const char *path) {
    for (size_t i = 0; i < search->count; i++) {
        const fault *entry = &search->faults[i];
        printf("%3zu  %-9s  ", i + 1, kinds[entry->kind].key);
        print_place(entry);
        printf(": ");
        print_plain(stdout, describe(search, entry).text);
        putchar('\n');
    }
    if (search->count > 0) {
        print_plain(stdout, path);
        printf(": %s\n", summarise(search).text);
    }
}

static json_t *object_as_json(const abut_object *object) {
    return json_pack("{so so so}", "id", json_text(object->id), "name", json_text(object->name),
                     "class", json_text(object->class_name));
}

static json_t *fault_as_json(const fault_search *search, size_t index) {
    const fault *entry = &search->faults[index];
    abut_vec at = rounded_vec(middle_of(entry->bounds));
    abut_bounds bounds = {rounded_vec(entry->bounds.min), rounded_vec(entry->bounds.max)};
    const char *axis = is_low(entry) ? "height" : "width";
    return json_pack("{sI ss so so so so ss* so* so* so* so* so}",                    //
                     "number", (json_int_t)index + 1,                                 //
                     "kind", kinds[entry->kind].key,                                  //
                     "x", entry->nowhere ? json_null() : json_whole_or_real(at.x),    //
                     "y", entry->nowhere ? json_null() : json_whole_or_real(at.y),    //
                     "size", json_whole_or_real(rounded(entry->size)),                //
                     "bounds", entry->nowhere ? json_null() : json_rect(bounds),      //
                     "axis", entry->kind == FAULT_NARROW ? axis : NULL,               //
                     "room", room_of(entry) ? json_text(room_of(entry)->name) : NULL, //
                     "layer", entry->layer ? json_text(entry->layer->name) : NULL,    //
                     "cell",
                     entry->has_cell ? json_pack("[ii]", entry->cell.x, entry->cell.y) : NULL, //
                     "object", entry->object ? object_as_json(entry->object) : NULL,           //
                     "message", json_text(describe(search, entry).text));
}

// The faults are converted and printed one at a time, since there may be millions.
bool print_faults_as_json(const fault_search *search) {
    printf("{\"body\":[%.15g,%.15g],\"faults\":[", search->limits.body.x, search->limits.body.y);
    for (size_t i = 0; i < search->count; i++) {
        fputs(i > 0 ? "," : "", stdout);
        if (!write_json(stdout, fault_as_json(search, i),
                        JSON_COMPACT | JSON_REAL_PRECISION(DIGITS))) {
            return false;
        }
    }
    puts("]}");
    return true;
}

bool draw_faults(const fault_search *search, level_picture_desc desc) {
    // The extra item keeps calloc() from returning null for a size of zero.
    picture_mark *marks = calloc(search->count + 1, sizeof *marks);
    if (!marks) {
        report_out_of_memory();
        return false;
    }
    legend_entry keys[COUNT(kinds)];
    for (size_t i = 0; i < search->count; i++) {
        const fault *entry = &search->faults[i];
        legend_entry legend = kinds[entry->kind].legend;
        if (i == 0 || entry->kind != entry[-1].kind) {
            keys[desc.key_count++] = legend;
        }
        if (!entry->nowhere) {
            marks[desc.mark_count++] = (picture_mark){entry->bounds, legend.color, i + 1};
        }
    }
    sentence summary = summarise(search);
    desc.remark = summary.text;
    desc.marks = marks;
    desc.keys = keys;
    bool done = draw_level_picture(search->level, &desc);
    free(marks);
    return done;
}
