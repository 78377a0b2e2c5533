// RUN: leo-cc -c %s -DORDER=2 -DNAME=second -o %t.2.o
// RUN: leo-cc -c %s -DORDER=4 -DNAME=fourth -o %t.4.o
// RUN: leo-cc %s %t.2.o %t.4.o -o %t && %t
#ifdef ORDER
static int apply(int x) {
#pragma offload target(mic)
  x *= ORDER;
  return x;
}
int NAME(int x) { return apply(x); }
#else
int second(int), fourth(int);
int main(void) { return second(1) != 2 || fourth(1) != 4; }
#endif
