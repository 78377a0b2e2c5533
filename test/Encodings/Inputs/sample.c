#pragma offload_attribute(push, target(mic))
static int scale = 2; // NOTE
#pragma offload_attribute(pop)
#define KEEP alloc_if(1) \
  free_if(0)
#define SEND(p) \
  _Pragma("offload_transfer target(mic) in(p : length(4))")

/* NOTE */
__declspec(target(mic)) int twice(int value) { return scale * value; }

int work(int *p, int n) {
  int sum = 0, a[4] = {1, 2, 3, 4}, b[4];
  SEND(p)
#pragma offload_transfer target(mic : 0) /* NOTE */ \
  in(p : length(n) KEEP) \
  signal(p)
#pragma offload target(mic : 0) wait(p) \
  out(p[1 : 2] : alloc_if(0) free_if(n > 1)) // NOTE
  {
    p[1] = p[2] = twice(n); // NOTE
  }
  b[:] = a[:] * 2; // NOTE
#pragma simd \
  reduction(+ : sum)
  for (int i = 0; i < 4; i++)
    sum += b[i];
  if (n)
#pragma offload target(mic) in(p : length(n) KEEP) if (n > 2)
    sum += p[0];
  return sum;
}

__attribute__((target(mic))) int last = 1;
