// Tells of a survey's faults, numbered from 1: as text, as JSON or on a picture.
#ifndef CLI_CHECK_FINDINGS_H
#define CLI_CHECK_FINDINGS_H

#include "cli/check/survey.h"
#include "cli/picture/plan.h"

// By kind, and then from the top left.
void sort_faults(survey *found);

void print_faults(const survey *found, const char *path);
bool print_faults_as_json(const survey *found);
bool draw_faults(const survey *found, plan_desc plan);

#endif
