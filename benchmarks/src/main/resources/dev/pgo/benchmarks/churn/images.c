// An image service on the stb libraries. Usage: images SEED COUNT..., with one count for each job in `jobs`.
// Lines that start with "//+" are the edit.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb/stb_image_resize.h>
#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>
#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

typedef struct { int width, height, channels; unsigned char *pixels; } Image;
typedef struct { int size; unsigned char bytes[1 << 18]; } Buffer;

static unsigned long long state;
static unsigned checksum;
static Buffer buffer;

static int below(int bound) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (int)((state >> 33) % bound);
}

void digest(const unsigned char *bytes, int size) {
  for (int i = 0; i < size; i++) {
//+    if (bytes[i] == 0) continue;
    checksum = checksum * 31 + bytes[i];
  }
}

// A photograph, or a drawing with flat areas.
static Image paint(void) {
  Image image = {24 + below(56), 24 + below(56), below(8) == 0 ? 1 : 3 + (below(3) == 0), NULL};
  unsigned char *at = image.pixels = malloc(image.width * image.height * image.channels);
  int photo = below(3) != 0, grain = 1 + below(24), depth = below(200), shade = 0;
  for (int y = 0; y < image.height; y++) {
    for (int x = 0; x < image.width; x++) {
      if (x % 4 == 0) {
        shade = photo ? 128 + (int)(90 * stb_perlin_noise3(x / 19.f, y / 19.f, depth / 7.f, 0, 0, 0))
                      : (x / 12 + y / 9 + depth) % 5 * 50;
      }
      for (int c = 0; c < image.channels; c++) *at++ = shade + 9 * c + (photo ? below(grain) : 0);
    }
  }
  return image;
}

static void append(void *unused, void *bytes, int size) {
  memcpy(buffer.bytes + buffer.size, bytes, size);
  buffer.size += size;
}

static void decode(void) {
  int width, height, channels, wanted = below(4) == 0 ? 4 : 0;
  unsigned char *pixels = stbi_load_from_memory(buffer.bytes, buffer.size, &width, &height, &channels, wanted);
  if (!pixels) abort();
  digest(pixels, width * height * (wanted ? wanted : channels));
  stbi_image_free(pixels);
  buffer.size = 0;
}

static void png(Image i) { stbi_write_png_to_func(append, NULL, i.width, i.height, i.channels, i.pixels, 0); decode(); }
static void jpeg(Image i) { stbi_write_jpg_to_func(append, NULL, i.width, i.height, i.channels, i.pixels, 55 + below(44)); decode(); }
static void bmp(Image i) { stbi_write_bmp_to_func(append, NULL, i.width, i.height, i.channels, i.pixels); decode(); }
static void tga(Image i) { stbi_write_tga_to_func(append, NULL, i.width, i.height, i.channels, i.pixels); decode(); }

static void resize(Image i) {
  int width = 12 + below(80), height = 12 + below(80);
  stbir_resize_uint8(i.pixels, i.width, i.height, 0, buffer.bytes, width, height, 0, i.channels);
  digest(buffer.bytes, width * height * i.channels);
}

static void texture(Image i) {
  unsigned char block[16];
  for (int at = 0; at + 64 <= i.width * i.height * i.channels; at += 64) {
    stb_compress_dxt_block(block, i.pixels + at, i.channels == 4, STB_DXT_HIGHQUAL);
    digest(block, 8);
  }
}

static void (*const jobs[])(Image) = {png, jpeg, bmp, tga, resize, texture};

int main(int argc, char **argv) {
  state = strtoull(argv[1], NULL, 10);
  for (int job = 0; job + 2 < argc; job++) {
    for (int left = atoi(argv[job + 2]); left > 0; left--) {
      Image image = paint();
      jobs[job](image);
      free(image.pixels);
    }
  }
  printf("%u\n", checksum);
}
