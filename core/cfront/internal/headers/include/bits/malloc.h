#pragma once
#include <bits/size.h>
void *malloc(size_t);
void *calloc(size_t, size_t);
void *realloc(void *, size_t);
void *reallocarray(void *, size_t, size_t);
void *valloc(size_t);
void free(void *);
