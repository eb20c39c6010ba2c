// Talks to abut query. In these texts ` stands for a double quote.
#ifndef TESTS_CLI_REQUESTS_H
#define TESTS_CLI_REQUESTS_H

#include "program.h"

// The MAP of the requests that follow. At first, or with null, there is none.
void query_map(const char *path);

outcome query(const char *requests);

// The whole answer, without its newline.
void assert_answer(const char *request, const char *answer);

// The `t` of a cast that must hit.
double time_of_hit(const char *request);

// A bad request: the error has these words, and the line after it is still answered.
void assert_error(const char *request, const char *place, const char *cause);

#endif
