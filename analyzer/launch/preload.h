/* Finds the recorder that belongs to this executable, in a build tree or an installation. */
#pragma once

#include "analyzer/common/error.h"

/* Puts it first in LD_PRELOAD, where no other preload can hide the app's swaps from it. */
bool preload_export(GError **error);
