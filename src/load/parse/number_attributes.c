// Converts an attribute's text to a number and checks its range, naming the attribute in any error.
#include "load/parse/number_attributes.h"

#include "base/error.h"
#include "load/common/errors.h"
#include "load/common/text.h"

double ab_doc_number(load_state *load, const doc_node *node, const char *name, double fallback) {
    const char *text = ab_doc_text(node, name, NULL);
    double number = fallback;
    if (!text && isnan(fallback)) {
        ab_load_fail(load, node, ABUT_BAD_DATA, "\"%s\" is missing", name);
    } else if (text && !ab_text_number(text, &number)) {
        ab_load_fail(load, node, ABUT_BAD_DATA, "%s \"%.40s\" is not a number", name, text);
    } else if (check_number(number) != ABUT_OK) {
        ab_load_fail(load, node, ABUT_OVER_LIMIT, "%s %g is beyond the limit of %g", name, number,
                     AB_MAX_COORDINATE);
    }
    return load_ok(load) ? number : 0;
}

int32_t ab_doc_integer(load_state *load, const doc_node *node, const char *name, double fallback,
                       int32_t least) {
    double number = ab_doc_number(load, node, name, fallback);
    if (number != floor(number)) {
        ab_load_fail(load, node, ABUT_BAD_DATA, "%s %g is not a whole number", name, number);
    } else if (fabs(number) >= ABUT_MAX_CELL) {
        ab_load_fail(load, node, ABUT_OVER_LIMIT, "%s %.0f is beyond the limit of %d", name, number,
                     ABUT_MAX_CELL - 1);
    } else if (number < least) {
        ab_load_fail(load, node, ABUT_BAD_DATA, "%s is %.0f, but must be at least %d", name, number,
                     (int)least);
    }
    return load_ok(load) ? (int32_t)number : 0;
}
