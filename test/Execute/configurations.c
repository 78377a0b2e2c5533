// The migrated source is translated with no -D flag, and must serve them all.
// RUN: %{run} %s
// RUN: %{run} %s -DMODE=2 -DTRACE -DHEAP
// RUN: %{run} %s -DMODE=3 -DLATER -DOPERATOR
#include <expect.h>

#ifndef MODE
#define MODE 1
#endif

#ifdef LATER
#define WHEN(tag) signal(tag)
#define FINISH(tag) _Pragma("offload_wait target(mic:0) wait(&sum)")
#else
#define WHEN(tag)
#define FINISH(tag)
#endif

#define STRING(text) #text
#define PRAGMA(text) _Pragma(STRING(text))
#define ZERO(p, n)                                                             \
  do {                                                                         \
    PRAGMA(offload target(mic) out(p : length(n)))                             \
    for (int i = 0; i < n; i++)                                                \
      p[i] = side() - 1;                                                       \
  } while (0)

#ifdef __INTEL_OFFLOAD
__attribute__((target(mic)))
#endif
int side(void) {
#ifdef __MIC__
  return 1;
#else
  return 0;
#endif
}

#ifdef __INTEL_OFFLOAD
#pragma offload_attribute(push, target(mic))
#endif
int level = 4;
#ifdef __MIC__
#include <math.h>
#endif
#include <string.h>
int get_level(void) { return level; }
#ifdef __INTEL_OFFLOAD
#pragma offload_attribute(pop)
#endif

#define ATTRIBUTE(what) __attribute__((what))
#define TARGET(kind) ATTRIBUTE(target(kind))
TARGET(mic) int visits;
typedef struct TARGET(mic) visitor visitor;
TARGET(mic) int visit(void) { return ++visits; }

static void attribute_in_pieces(void) {
  int seen;
  visits = 10;
#pragma offload target(mic) out(seen)
  seen = visit();
  EXPECT(seen, 1);
}

static void alternatives(void) {
  int *p = ramp(2, 1), keep = 1;
#if MODE == 2
#pragma offload target(mic) in(p : length(2) free_if(!keep))
#elif MODE > 2
#pragma offload target(mic) inout(p : length(2) free_if(keep))
#endif
  p[1] += 10 + side();
  EXPECT(p[1], MODE == 1 ? 12 : MODE == 2 ? 2 : 13);
}

static void arms_in_a_region(void) {
#ifdef HEAP
  int *list = ramp(2, 1);
#else
  int list[2] = {1, 2};
#endif
  int sum = 0, seen = 0;
#ifdef TRACE
  int traced = 0;
#endif
  level = 9;
#pragma offload target(mic:0) in(list : length(2)) WHEN(&sum)
  {
#ifdef TRACE
    traced = seen = level;
#endif
    sum = list[1] + get_level();
  }
  FINISH(&sum)
#ifdef TRACE
  EXPECT(sum * 100 + traced + seen, 1118);
#else
  EXPECT(sum * 100 + seen, 600);
#endif
}

// X24
static void device_arm(int on) {
  int card = 1, host = 2, result = 0;
#pragma offload target(mic) if(on)
#ifdef __MIC__
  result = card++;
#else
  result = host;
#endif
  EXPECT(result * 10 + card, on ? 12 : 21);
}

int main(void) {
  int *p = ramp(2, 5);
  EXPECT(_Offload_number_of_devices(), 4); // With no offload.h.
  alternatives();
  attribute_in_pieces();
  arms_in_a_region();
  device_arm(0);
  device_arm(1);
  ZERO(p, 2);
  EXPECT(p[0] | p[1], 0);
#ifdef OPERATOR
  _Pragma("offload target(mic) inout(p)") *p = side();
  EXPECT(*p, 1);
#endif
  return 0;
}
