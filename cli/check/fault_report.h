// Reports the faults that a search found, numbered from 1: as text, as JSON or on a picture.
#ifndef CLI_CHECK_FAULT_REPORT_H
#define CLI_CHECK_FAULT_REPORT_H

#include "cli/check/fault_search.h"
#include "cli/picture/level_picture.h"

// Sorts the faults by kind, then from top to bottom, then from left to right.
void sort_faults(fault_search *search);

void print_faults(const fault_search *search, const char *path);
bool print_faults_as_json(const fault_search *search);
bool draw_faults(const fault_search *search, level_picture_desc desc);

#endif
