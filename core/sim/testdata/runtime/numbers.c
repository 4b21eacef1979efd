#include <byteswap.h>
#include <endian.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

int main(void) {
  for (size_t size = 4; size <= 256; size *= 2) {
    struct random_data data = {0};
    int32_t state[64], result = 0;
    if (initstate_r(size, (char *)state, size, &data) != 0) continue;
    for (int i = 0; i < 70; i++) random_r(&data, &result);
    printf("%zu: %d", size, result);
    srandom_r(4000000000u, &data), random_r(&data, &result);
    printf(" %d\n", result);
  }
  printf("%x %x %d\n", bswap_16(0x1234), htobe32(1), BYTE_ORDER == LITTLE_ENDIAN);
  setpriority(PRIO_PROCESS, 0, 30), printf("%d\n", getpriority(PRIO_PROCESS, 0));
}
