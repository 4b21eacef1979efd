#pragma once
#include <bits/malloc.h>
#include <stddef.h>
#include <stdio.h>
void *memalign(size_t, size_t);
size_t malloc_usable_size(void *);
