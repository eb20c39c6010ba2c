// The library's version string. The build defines ABUT_VERSION.
#include "base/strict.h"

#include <abut/base.h>

const char *abut_version(void) { return ABUT_VERSION; }
