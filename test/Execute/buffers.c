// RUN: %{run} %s
#include <expect.h>
#include <offload.h>
#include <string.h>

#define NEW alloc_if(1) free_if(0)
#define OLD alloc_if(0) free_if(0)
#define END alloc_if(0) free_if(1)

static int count(int device, void *p) {
  return _Offload_find_associated_mic_memory(device, p, 0, 0, 0, 0, 0);
}

// D1 D5 V7 V19 P4 M4
static void directions(void) {
  int *a = ramp(3, 1), *b = ramp(3, 1), *c = ramp(3, 1);
#pragma offload target(mic) in(a : length(2)) out(b : length(2)) inout(c)
  {
    b[0] = b[1] = a[1] + *c;
    a[0] = *c = 50;
  }
  EXPECT(a[0], 1);
  EXPECT(b[1], 3);
  EXPECT(b[2], 3);
  EXPECT(c[0], 50);
  EXPECT(count(0, a), 0);
}

// D2 D3 X9 X27
static void default_flags(void) {
  int *p = ramp(4, 1);
#pragma offload_transfer target(mic) in(p : length(4))
  EXPECT(count(0, p), 0);
#pragma offload_transfer target(mic) nocopy(p : length(4) alloc_if(1))
  EXPECT(count(0, p), 1);
#pragma offload_transfer target(mic) in(p : length(4) alloc_if(0))
  EXPECT(count(0, p), 0);
}

// D6 X1 P2 M2 M3 M5 M7 M8 M20 X8
static void counting(void) {
  int *p = ramp(8, 0), *inner = p + 5, seen;
#pragma offload_transfer target(mic:1) in(p : length(8) NEW)
#pragma offload_transfer target(mic:1) nocopy(inner : length(2) NEW)
  EXPECT(count(1, p), 2);
  EXPECT(count(1, p + 8), 0);
  p[5] = 500, p[6] = 600;
#pragma offload target(mic:1) in(inner : length(1)) out(seen)
  seen = inner[0] + inner[1] + inner[-4];
  EXPECT(seen, 507);
#pragma offload_transfer target(mic:1) nocopy(inner : length(0) END)
  EXPECT(count(1, p), 1);
#pragma offload_transfer target(mic:1) out(inner : length(2) END)
  EXPECT(p[6], 6);
  EXPECT(count(1, p), 0);
}

// M1 X15
static void devices_are_apart(void) {
  int *p = ramp(1, 0), seen = 0;
  for (int d = 0; d < 4; d++) {
    *p = 1 << d;
#pragma offload_transfer target(mic:d) in(p : length(1) NEW)
  }
  for (int d = -1; d < 6; d++) {
#pragma offload target(mic:d) in(p : length(0) OLD)
    seen = seen * 10 + *p;
  }
  EXPECT(seen, 1124812);
}

// M9
static void aliases(void) {
  int *whole = ramp(6, 0), *part = whole + 2, *same = whole;
#pragma offload target(mic) inout(whole : length(6)) in(part : length(1)) \
    in(same : length(0) OLD)
  {
    same[1] = 9;
    *part += 40;
    whole[0] = whole[2];
  }
  EXPECT(whole[0], 42);
  EXPECT(whole[1], 9);
#pragma offload target(mic) in(whole : length(6)) out(whole : length(2))
  whole[1] = whole[3] = whole[5];
  EXPECT(whole[1] * 10 + whole[3], 53);
}

// M10
static void free_keeps_the_entry(void) {
  int *p = ramp(4, 0);
#pragma offload_transfer target(mic) in(p : length(4) NEW)
  volatile size_t address = (size_t)p;
  free(p);
  p = (int *)address;
  EXPECT(count(0, p), 1);
#pragma offload_transfer target(mic) nocopy(p : END)
}

// M11 M12 X11 X12
static void slices(void) {
  int *p = ramp(12, 0), *q = p + 8, seen;
#pragma offload_transfer target(mic) in(p[3:2] : NEW)
  EXPECT(count(0, p), 1);
  EXPECT(count(0, p + 5), 0);
#pragma offload_transfer target(mic) nocopy(p[3:2] : END)
#pragma offload_transfer target(mic) in(q : length(4) NEW)
#pragma offload target(mic) in(p[9:1]) out(seen)
  seen = p[9] + p[11];
  EXPECT(seen, 20);
#pragma offload target(mic) inout(p[2:2] : alloc([1:4]))
  p[3] += p[4] = p[2];
  EXPECT(p[3] * 10 + p[4], 54);
#pragma offload target(mic) out(q[3:2:-2] : END)
  q[0] = q[1] = q[2] = q[3] = -1;
  EXPECT(q[0] + q[1] + q[2] + q[3], 16);
}

// M13
static void into(void) {
  int *from = ramp(8, 10), *stage = ramp(4, 0), back[4] = {0}, x = 7, y = 0;
#pragma offload target(mic) in(from[0:4:2] : into(stage[0:4])) \
    out(stage[1:2] : into(back[0:2:3]) OLD) in(x : into(y))
  stage[2] += y;
  EXPECT(back[0] * 100 + back[3], 1221);
  EXPECT(stage[2] + y + back[1], 2);
}

// M15
static void alignment(void) {
  char *odd = (char *)ramp(9000, 0) + 3;
  size_t address;
  int wanted = 1024;
#pragma offload target(mic) in(odd : length(5) align(wanted)) out(address)
  address = (size_t)odd;
  EXPECT(address % 1024, 0);
}

// M16 M17
static void device_only(void) {
  int *host = ramp(3, 1), *own = 0, *theirs = 0;
#pragma offload_transfer target(mic) in(host[0:3] : into(own[0:3]) NEW targetptr)
#pragma offload target(mic) in(own : length(0) OLD targetptr) \
    out(theirs[0:2] : into(host[1:2]) NEW preallocated targetptr)
  {
    theirs = malloc(2 * sizeof *theirs);
    theirs[0] = own[2], theirs[1] = own[0];
  }
  EXPECT(host[1] * 10 + host[2], 31);
  EXPECT(count(0, theirs) + count(0, own), 2);
#pragma offload target(mic) nocopy(theirs : END preallocated) nocopy(own : END targetptr)
  free(theirs);
  EXPECT(count(0, theirs) + count(0, own), 0);
}

// M18
static void arrays_of_pointers(void) {
  int **rows = malloc(3 * sizeof *rows), starts[] = {9, 1, 2}, sum = 0;
  int *copies[2] = {ramp(4, 0), ramp(4, 0)};
  for (int r = 0; r < 3; r++)
    rows[r] = ramp(4, 10 * r);
#pragma offload_transfer target(mic) in(rows[0:3] : extent(0 : 4) NEW)
  rows[1][1] = -1;
#pragma offload target(mic) in(rows : length(0) OLD)
  sum = rows[1][1] + rows[2][3];
  EXPECT(sum, 34);
#pragma offload_transfer target(mic) out(rows[1:2] : extent(starts[1:2] : 1) \
    into(copies[0:2]) into_extent(3 : 1) OLD)
  EXPECT(copies[0][3] * 100 + copies[1][3], 1122);
#pragma offload_transfer target(mic) nocopy(rows[0:3] : extent(0 : 4) END)
  EXPECT(count(0, rows) + count(0, rows[2]), 0);
}

// M19 M21 M22 M24
static void edges(int zero) {
  int *p = ramp(2, 5), *none = 0, was_null = 0;
#pragma offload target(mic) pin(p : length(2)) nocopy(none)
  was_null = !none;
  EXPECT(was_null + count(0, p), 1);
#pragma offload_transfer target(mic) in(p, none : length(zero) NEW)
#pragma offload target(mic) inout(p, none : length(zero) OLD)
  was_null = 2 * !none;
  EXPECT(was_null, 2);
#pragma offload_transfer target(mic) out(p, none : length(zero) END)
#pragma offload_transfer target(mic) in(p : length(2) NEW)
  *p = 0;
#pragma offload_transfer target(mic) out(p : length(zero - 3) END)
  EXPECT(*p, 0);
}

// X7: and each expression is evaluated once, before the region.
static int calls;
static int next(int value) { return calls++, value; }
static void evaluation(void) {
  int *a = ramp(4, 0), *b = ramp(4, 0), n = 3, last = 1;
#pragma offload target(mic:next(2)) if(next(1)) \
    inout(a, b : length(next(4)) alloc_if(next(1)) free_if(next(0))) \
    nocopy(n : length(next(1)))
  a[3] = b[3] = 8;
  EXPECT(calls, 6);
#pragma offload target(mic:last + 1) out(a[1:n] : alloc_if(0) free_if(last))
  n = last = 0, a[3] = 30;
  EXPECT(a[3] + count(2, a), 30);
}

// V10 V11 V18 X4
static void pointers_without_length(void) {
  int *p = ramp(2, 1), *none = 0;
  char *text = strdup("ab");
  void *bits = p, *raw = p;
  size_t seen;
#pragma offload target(mic) inout(text) in(bits) out(seen)
  {
    *p += none ? *none : 10;
    *text = 'x';
    seen = (size_t)bits;
  }
  EXPECT(p[0], 11);
  EXPECT(strcmp(text, "xb"), 0);
  EXPECT(seen, p);
#pragma offload target(mic) inout(raw : length(sizeof(int)))
  seen = (size_t)raw, ++*(int *)raw;
  EXPECT(seen != (size_t)p && *p == 12, 1);
}

int main(void) {
  directions();
  default_flags();
  counting();
  devices_are_apart();
  aliases();
  free_keeps_the_entry();
  slices();
  into();
  alignment();
  device_only();
  arrays_of_pointers();
  edges(0);
  evaluation();
  pointers_without_length();
  return 0;
}
