#include "base/strict.h"

#include <abut/base.h>

const char *abut_version(void) { return ABUT_VERSION; }
