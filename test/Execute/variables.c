// RUN: %{run} %s
#include <expect.h>

#define NEW alloc_if(1) free_if(0)
#define OLD alloc_if(0) free_if(0)
#define END alloc_if(0) free_if(1)
#define CARD __declspec(target(mic))

CARD int gain = 3, grid[3][4];
CARD int *cursor;
static CARD int secret[2] = {5, 6};
static CARD const int primes[3] = {2, 3, 5};
int plain = 1, scratch[2];

CARD int amplify(int x) { return gain * x + secret[1]; }
static CARD int negate(int x) { return -gain * x; }

struct pair { int first, second; };
struct job { int size; struct pair range; int *data; };

// V1 V3 V4 V6 V9 X2
static void unnamed(void) {
  int i, sums[2] = {1, 1};
  struct pair p = {1, 2};
  const int limit = 4;
#pragma offload target(mic)
  for (i = 0; i < limit; i++)
    sums[i % 2] += p.second++, plain *= 2;
  EXPECT(i, 4);
  EXPECT(sums[0] * 100 + sums[1], 709);
  EXPECT(p.second + plain, 22);
}

// V2 V5 X3 D4
static void marked(void) {
  int seen;
  gain = 100, secret[1] = 60;
#pragma offload target(mic) out(seen)
  seen = amplify(primes[0]);
  EXPECT(seen, 12);
#pragma offload_transfer target(mic) in(gain, secret : END)
#pragma offload target(mic:0) out(seen)
  seen = amplify(1);
  EXPECT(seen, 160);
#pragma offload target(mic:1) out(seen, secret)
  seen = amplify(1);
  EXPECT(seen * 10 + secret[1], 96);
}

// V8
static void pointer_into_a_global(void) {
  int *p = &secret[1], *row = grid[1], seen;
  *p = 7, row[2] = 8;
#pragma offload_transfer target(mic:2) in(p : length(1)) in(row : length(4))
#pragma offload target(mic:2) nocopy(grid) out(seen)
  seen = amplify(0) + grid[1][2];
  EXPECT(seen, 15);
}

// V12
static void function_pointers(void) {
  int (*f)(int) = negate, seen;
#pragma offload target(mic:3)
  {
    seen = f(2);
    f = &amplify;
  }
  EXPECT(seen, -6);
  EXPECT(f == amplify, 1);
}

// V13
static void variable_length(int n, const int *fixed) {
  int row[n], table[2][n], (*rows)[n] = table;
  for (int i = 0; i < n; i++)
    row[i] = table[0][i] = table[1][i] = i;
#pragma offload target(mic) inout(rows : length(n + 1)) inout(fixed : length(2))
  rows[1][0] = row[n - 1] += fixed[1];
  EXPECT(row[n - 1] * 10 + table[1][0], 55);
}

// V15 X6
static int lasting_locals(int start) {
  int x = start, list[3] = {1, 2, 3}, fresh = 99, seen;
#pragma offload_transfer target(mic) in(x, list)
  x = list[0] = -1;
  for (int round = 0; round < 2; round++) {
#pragma offload target(mic) nocopy(x, list, fresh)
    list[0] += ++x + fresh++;
  }
#pragma offload target(mic:1) nocopy(x) out(seen)
  seen = x;
#pragma offload_transfer target(mic) out(list[0:1])
  return list[0] + x + seen;
}

static int lasting_statics(void) {
  static int visits = 10;
  int seen;
  visits = -5;
#pragma offload target(mic) nocopy(visits, scratch) out(seen)
  seen = ++visits + 100 * scratch[0]++;
  return seen;
}

// P1 P3 P5 P6 P8 X5
static void device_pointers(void) {
  int *a = ramp(1, 1), *b = ramp(1, 2), *first = a, *own, seen;
#pragma offload_transfer target(mic) in(a, b : length(1) NEW)
  a = b;
#pragma offload target(mic) nocopy(a, b, own) out(seen)
  {
    own = malloc(sizeof *own);
    *own = seen = *a;
    b = own;
  }
  EXPECT(seen, 1);
#pragma offload target(mic) nocopy(b, own) out(seen)
  seen = *b += *own + 5;
  EXPECT(seen, 7);
#pragma offload target(mic) out(b : length(1) END) nocopy(own)
  {
    *b += 10;
    b = own;
    free(own);
  }
  EXPECT(*b + *first, 13);
}

// P7
static void copies_set_no_pointer(void) {
  int *a = ramp(1, 1), *b = ramp(1, 2), seen;
  cursor = a;
#pragma offload_transfer target(mic) in(cursor, b : length(1) NEW)
  cursor = b;
#pragma offload_transfer target(mic) in(cursor : length(1) OLD)
#pragma offload target(mic) nocopy(cursor) out(seen)
  seen = *cursor;
  EXPECT(seen, 1);
#pragma offload target(mic) in(cursor : length(0) OLD) out(seen)
  seen = *cursor;
  EXPECT(seen, 2);

  // Another item that allocates, or a local, has the transfer set every pointer.
  for (int allocates = 0; allocates < 2; allocates++) {
    cursor = a;
#pragma offload_transfer target(mic) in(cursor : length(1) OLD) \
    in(b : length(1) alloc_if(allocates) free_if(0))
#pragma offload target(mic) nocopy(cursor) out(seen)
    seen = *cursor;
    EXPECT(seen, allocates ? 1 : 2);
  }
  cursor = b;
#pragma offload_transfer target(mic) in(cursor : length(1) OLD) in(seen)
#pragma offload target(mic) nocopy(cursor) out(seen)
  seen = *cursor;
  EXPECT(seen, 2);
}

// V17
static void members(struct job *held) {
  struct job j = {2, {3, 4}, ramp(2, 1)};
  int *data = j.data;
#pragma offload target(mic) in(j.data : length(j.size)) in(j.range.first)
  j.range.first = j.range.second = j.data[1] += j.size;
  EXPECT(j.range.first * 10 + j.range.second, 34);
  EXPECT(j.data == data && data[1] == 2, 1);

  *held = j;
#pragma offload target(mic) in(held->data : length(2))
  held->size = held->data[0] = held->data[1] + held->range.first;
  EXPECT(held->size * 10 + data[0], 51);
#pragma offload target(mic) inout(held) inout(held->data : length(1))
  held->size = ++held->data[0];
  EXPECT(held->data == data && held->size + data[0] == 4, 1);

#pragma offload_transfer target(mic) in(j) in(j.data : length(2) NEW)
  data[1] = j.size = 0;
#pragma offload target(mic) nocopy(j)
  held->size = j.size * 10 + j.data[1];
  EXPECT(held->size, 22);
}

static void sections_of_arrays(void) {
  int local[3][4] = {{0}};
  for (int i = 0; i < 12; i++)
    grid[i / 4][i % 4] = i;
#pragma offload target(mic:3) in(grid[0:2:2][1:2]) out(local[:][1])
  for (int i = 0; i < 12; i++)
    local[i / 4][i % 4] = grid[i / 4][i % 4] + 100;
  EXPECT(local[0][1] + local[1][1] + local[2][1], 310);
  EXPECT(local[2][2], 0);
}

static void array_found_by_pointer(void) {
  int list[2] = {1, 2}, *p = list, seen;
#pragma offload_transfer target(mic) in(list : NEW)
  list[1] = 0;
#pragma offload target(mic) in(p : length(0) OLD) out(seen)
  seen = p[1];
  EXPECT(seen, 2);
}

int main(void) {
  struct job held;
  unnamed();
  marked();
  pointer_into_a_global();
  function_pointers();
  variable_length(3, primes);
  EXPECT(lasting_locals(10), 24);
  EXPECT(lasting_locals(20), 44);
  EXPECT(lasting_statics(), 11);
  EXPECT(lasting_statics(), 112);
  device_pointers();
  copies_set_no_pointer();
  members(&held);
  sections_of_arrays();
  array_found_by_pointer();
  return 0;
}
