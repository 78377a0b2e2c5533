// RUN: leo-cc -g -fsanitize=address %s -o %t
// RUN: env ASAN_OPTIONS=detect_leaks=0 %t
// RUN: not %t overflow 2>&1 | FileCheck %s --check-prefix=ADDRESS
// ADDRESS: AddressSanitizer: stack-buffer-overflow
// RUN: leo-cc -g -fsanitize=undefined %s -o %t
// RUN: sh -c '%t overflow 2>&1; true' | FileCheck %s --check-prefix=UNDEFINED
// UNDEFINED: runtime error: index 2 out of bounds
int main(int argc, char **argv) {
  int result;
#pragma offload target(mic) out(result)
  {
    volatile int list[2] = {1, 0};
    result = list[argc];
  }
  return result;
}
