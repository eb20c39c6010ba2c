// Writes the requests to a file, and runs the command on it.
#include "requests.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_SIZE = 8192 };

static void replace(char *text, char from, char to) {
    for (char *c = strchr(text, from); c; c = strchr(c, from)) {
        *c = to;
    }
}

static const char *map_path;

void query_map(const char *path) { map_path = path; }

outcome query(const char *requests) {
    char text[TEXT_SIZE];
    assert_true(snprintf(text, sizeof text, "%s", requests) < TEXT_SIZE);
    replace(text, '`', '"');
    write_file("requests", text);
    outcome result = run_abut_on("requests", WORDS("query", map_path));
    replace(result.out, '"', '`');
    assert_string_equal(result.err, "");
    return result;
}

void assert_answer(const char *request, const char *answer) {
    char line[TEXT_SIZE];
    snprintf(line, sizeof line, "%s\n", answer);
    outcome result = query(request);
    assert_string_equal(result.out, line);
    assert_int_equal(result.status, 0);
}

double time_of_hit(const char *request) {
    const char start[] = "{`hit`:true,`t`:";
    outcome result = query(request);
    assert_contains(result.out, start);
    return strtod(result.out + strlen(start), NULL);
}

void assert_error(const char *request, const char *place, const char *cause) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "\n%s\n{`op`:`pairs`,`shapes`:[]}\n", request);
    outcome result = query(text);
    snprintf(text, sizeof text, "{`error`:`line 2: %s", place);
    assert_contains(result.out, text);
    assert_contains(result.out, cause);
    assert_string_equal(strchr(result.out, '\n'), "\n{`pairs`:[]}\n");
    assert_int_equal(result.status, 1);
}
