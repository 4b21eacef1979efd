#include "greeting.h"

static int count;

const char *greeting(void) { return count++ ? "rebonjour" : "bonjour"; }
