// Draws a sheet's shapes over its art.
#ifndef CLI_TRACE_SHEET_PICTURE_H
#define CLI_TRACE_SHEET_PICTURE_H

#include "cli/trace/sheet.h"

bool draw_sheet_picture(const sheet *self, const char *path);

#endif
