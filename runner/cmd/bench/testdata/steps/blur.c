// Blurs an image, with its edges clamped, and thresholds it.
#include <stdio.h>

#define W 48
#define H 32
typedef struct { unsigned char r, g, b; } Pixel;
Pixel image[H][W], blurred[H][W];

static int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }

int main(void) {
  for (int y = 0; y < H; y++)
    for (int x = 0; x < W; x++) image[y][x] = (Pixel){x * 5, y * 7, x * y};
  for (int y = 0; y < H; y++)
    for (int x = 0; x < W; x++) {
      int r = 0, g = 0, b = 0;
      for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
          Pixel p = image[clamp(y + dy, 0, H - 1)][clamp(x + dx, 0, W - 1)];
          r += p.r;
          g += p.g;
          b += p.b;
        }
      blurred[y][x] = (Pixel){r / 9, g / 9, b / 9};
    }
  int bright = 0;
  for (int y = 0; y < H; y++)
    for (int x = 0; x < W; x++) bright += blurred[y][x].r + blurred[y][x].g + blurred[y][x].b > 384;
  printf("%d\n", bright);
}
