#include "cli/check/findings.h"

#include "cli/names.h"
#include "cli/report.h"

#include <stdio.h>
#include <stdlib.h>

enum { DIGITS = 15 };

static const struct {
    const char *key;
    plan_key look;
} kinds[] = {[FAULT_BAD_SHAPE] = {"bad_shape", {"bad shape", 0xE58CFF}},
             [FAULT_SPAWN] = {"spawn", {"spawn in a solid", 0xFF6B6B}},
             [FAULT_NARROW] = {"narrow", {"narrow passage", 0xFFA245}},
             [FAULT_SLIT] = {"slit", {"slit", 0x4DE3E3}},
             [FAULT_STEP] = {"step", {"step", 0xFFE45C}}};

// To the nearest hair, which hides rounding. Adding zero drops the sign of a zero.
static double tidy(double length) { return round(length / HAIR) / round(1 / HAIR) + 0.0; }

static int by_kind_and_place(const void *left, const void *right) {
    const fault *a = left, *b = right;
    const double keys[][2] = {{a->kind, b->kind},
                              {tidy(a->bounds.min.y), tidy(b->bounds.min.y)},
                              {a->bounds.min.x, b->bounds.min.x},
                              {a->bounds.max.x, b->bounds.max.x}};
    for (size_t i = 0; i < COUNT(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

void sort_faults(survey *found) {
    if (found->count > 0) {
        qsort(found->faults, found->count, sizeof *found->faults, by_kind_and_place);
    }
}

static abut_vec tidy_vec(abut_vec v) { return (abut_vec){tidy(v.x), tidy(v.y)}; }

static bool is_low(const fault *gap) { return fabs(gap->normal.y) > fabs(gap->normal.x); }

typedef struct sentence {
    char text[640];
} sentence;

static sentence describe(const survey *found, const fault *one) {
    sentence said;
    double size = tidy(one->size);
    switch (one->kind) {
    case FAULT_STEP:
        snprintf(said.text, sizeof said.text, "a step of %g px", size);
        break;
    case FAULT_SLIT:
        snprintf(said.text, sizeof said.text, "a slit of %g px", size);
        break;
    case FAULT_NARROW:
        snprintf(said.text, sizeof said.text, "a passage %g px %s, where the body needs %g", size,
                 is_low(one) ? "high" : "wide", tidy(body_length(found, one->normal)));
        break;
    case FAULT_SPAWN:
        snprintf(said.text, sizeof said.text, "the body spawns at least %g px deep in a solid",
                 size);
        break;
    default:
        snprintf(said.text, sizeof said.text, "%s", one->warning);
    }
    return said;
}

static const abut_room *room_of(const fault *one) { return one->layer ? one->layer->room : NULL; }

static void print_place(const fault *one) {
    if (one->nowhere) {
        printf("in no cell");
        return;
    }
    abut_vec at = tidy_vec(middle_of(one->bounds));
    printf("at (%.10g, %.10g)", at.x, at.y);
    if (one->object) {
        shown_name label = object_label(one->object);
        printf(", object %s", show_name(one->object->id).text);
        if (label.length > 0) {
            printf(" '%s'", label.text);
        }
    } else if (one->has_cell) {
        printf(", cell (%d, %d)", (int)one->cell.x, (int)one->cell.y);
    }
    if (one->layer) {
        printf(" of '%s'", show_name(one->layer->name).text);
    }
    if (room_of(one)) {
        printf(" in '%s'", show_name(room_of(one)->name).text);
    }
}

static sentence sum_up(const survey *found) {
    sentence said;
    snprintf(said.text, sizeof said.text, "%s fault%s for a body of %g x %g",
             found->count ? grouped(found->count).text : "no", plural(found->count),
             found->limits.body.x, found->limits.body.y);
    return said;
}

void print_faults(const survey *found, const char *path) {
    for (size_t i = 0; i < found->count; i++) {
        const fault *one = &found->faults[i];
        printf("%3zu  %-9s  ", i + 1, kinds[one->kind].key);
        print_place(one);
        printf(": ");
        print_plain(describe(found, one).text);
        putchar('\n');
    }
    if (found->count > 0) {
        printf("%s: %s\n", path, sum_up(found).text);
    }
}

static json_t *object_as_json(const abut_object *object) {
    return json_pack("{so so so}", "id", json_text(object->id), "name", json_text(object->name),
                     "class", json_text(object->class_name));
}

static json_t *fault_as_json(const survey *found, size_t index) {
    const fault *one = &found->faults[index];
    abut_vec at = tidy_vec(middle_of(one->bounds));
    abut_bounds bounds = {tidy_vec(one->bounds.min), tidy_vec(one->bounds.max)};
    const char *axis = is_low(one) ? "height" : "width";
    return json_pack("{sI ss so so so so ss* so* so* so* so* so}",                               //
                     "number", (json_int_t)index + 1,                                            //
                     "kind", kinds[one->kind].key,                                               //
                     "x", one->nowhere ? json_null() : json_measure(at.x),                       //
                     "y", one->nowhere ? json_null() : json_measure(at.y),                       //
                     "size", json_measure(tidy(one->size)),                                      //
                     "bounds", one->nowhere ? json_null() : json_box(bounds),                    //
                     "axis", one->kind == FAULT_NARROW ? axis : NULL,                            //
                     "room", room_of(one) ? json_text(room_of(one)->name) : NULL,                //
                     "layer", one->layer ? json_text(one->layer->name) : NULL,                   //
                     "cell", one->has_cell ? json_pack("[ii]", one->cell.x, one->cell.y) : NULL, //
                     "object", one->object ? object_as_json(one->object) : NULL,                 //
                     "message", json_text(describe(found, one).text));
}

// One fault at a time, since there may be millions.
bool print_faults_as_json(const survey *found) {
    printf("{\"body\":[%.15g,%.15g],\"faults\":[", found->limits.body.x, found->limits.body.y);
    for (size_t i = 0; i < found->count; i++) {
        json_t *item = fault_as_json(found, i);
        if (!item) {
            report_out_of_memory();
            return false;
        }
        fputs(i > 0 ? "," : "", stdout);
        json_dumpf(item, stdout, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
        json_decref(item);
    }
    puts("]}");
    return true;
}

bool draw_faults(const survey *found, plan_desc plan) {
    plan_mark *marks = calloc(found->count + 1, sizeof *marks); // Never a request for nothing.
    if (!marks) {
        report_out_of_memory();
        return false;
    }
    plan_key keys[COUNT(kinds)];
    for (size_t i = 0; i < found->count; i++) {
        const fault *one = &found->faults[i];
        plan_key look = kinds[one->kind].look;
        if (i == 0 || one->kind != one[-1].kind) {
            keys[plan.key_count++] = look;
        }
        if (!one->nowhere) {
            marks[plan.mark_count++] = (plan_mark){one->bounds, look.color, i + 1};
        }
    }
    sentence summary = sum_up(found);
    plan.remark = summary.text;
    plan.marks = marks;
    plan.keys = keys;
    bool done = draw_plan(found->level, &plan);
    free(marks);
    return done;
}
