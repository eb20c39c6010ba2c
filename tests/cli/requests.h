// Sends requests to abut query. In requests and answers, ` stands for a double quote.
#ifndef TESTS_CLI_REQUESTS_H
#define TESTS_CLI_REQUESTS_H

#include "program.h"

// Sets the MAP for the requests that follow. At first, or after null, there is no map.
void query_map(const char *path);

outcome query(const char *requests);

// Asserts that `request` gets exactly `answer`, which is given without its newline.
void assert_answer(const char *request, const char *answer);

// Returns the `t` of a cast that must hit.
double time_of_hit(const char *request);

// Asserts that `request` gets an error that starts with `place` and contains `cause`, and that the
// line after it is still answered.
void assert_error(const char *request, const char *place, const char *cause);

#endif
