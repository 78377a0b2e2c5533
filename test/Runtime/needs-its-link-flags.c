// RUN: clang-22 %s -o %t %{cflags} -L%{build}/lib -Wl,-rpath,%{build}/lib -lleo \
// RUN:   -Wl,-rpath,$(llvm-config --libdir)
// RUN: not %t 2>&1 | FileCheck %s
// CHECK: not linked with the flags of `leo2omp --libs`
#include <leo.h>

int main(void) { return leo_device(0); }
