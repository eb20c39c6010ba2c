// Formats error messages, and holds the text of each status.
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

abut_status ab_fail(abut_error *error, abut_status status, const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        error->status = status;
        (void)vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return status;
}

abut_status ab_blame(abut_error *error, abut_status status, const char *subject) {
    if (status == ABUT_OK) {
        return ABUT_OK;
    }
    return ab_fail(error, status, "%s: %s", subject, abut_status_text(status));
}

const char *abut_status_text(abut_status status) {
    static const char *const texts[] = {
        [ABUT_OK] = "no error",
        [ABUT_NOT_FINITE] = "a number is NaN or infinite",
        [ABUT_OUT_OF_RANGE] = "a coordinate or size is out of range",
        [ABUT_NEGATIVE_SIZE] = "a radius, width or height is negative",
        [ABUT_NO_VERTICES] = "the shape has no vertices",
        [ABUT_SELF_CROSSING] = "the outline crosses itself",
        [ABUT_BAD_INDEX] = "an index is out of range",
        [ABUT_OVER_LIMIT] = "the input is past a limit",
        [ABUT_BAD_ARGUMENT] = "an argument is null or makes no sense",
        [ABUT_BAD_TURN] = "the pose's turn is not of unit length: make it with abut_turn",
        [ABUT_STALE_HANDLE] = "the body or layer does not exist",
        [ABUT_UNKNOWN_TILE] = "the tile id is unknown",
        [ABUT_NO_AREA] = "the shape has no area",
        [ABUT_OUT_OF_MEMORY] = "out of memory",
        [ABUT_UNSUPPORTED] = "not supported on this machine or in this build",
        [ABUT_CANNOT_READ] = "the file cannot be read",
        [ABUT_BAD_DATA] = "the data is corrupt or of another format",
    };
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}

abut_status ab_blame_item(abut_error *error, abut_status status, const char *array, size_t index) {
    return ab_fail(error, status, "%s[%lu]: %s", array, (unsigned long)index,
                   abut_status_text(status));
}
