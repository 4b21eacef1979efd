#include <stdoi.h>
