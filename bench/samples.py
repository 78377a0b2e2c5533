"""Generated sources. Each function has ten lines and two directives."""

C_HEADERS = "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
CXX_HEADERS = "".join(
    f"#include <{name}>\n" for name in ("algorithm", "iostream", "map", "string", "vector")
)
FUNCTION = """double step{0}(double *a, double *b, int n) {{
  double sum = {0};
#pragma offload_transfer target(mic:0) in(a : length(n) alloc_if(1) free_if(0))
#pragma offload target(mic:0) in(a : length(0) alloc_if(0)) inout(b : length(n))
  for (int i = 0; i < n; i++) {{
    b[i] += a[i] * {0};
    sum += b[i];
  }}
  return sum;
}}
"""
SUBROUTINE = """subroutine step{0}(a, b, n)
  integer :: n, i
  real(8) :: a(n), b(n)
  !dir$ offload_transfer target(mic:0) in(a : alloc_if(.true.) free_if(.false.))
  !dir$ offload begin target(mic:0) in(a : length(0) alloc_if(.false.)) inout(b)
  do i = 1, n
    b(i) = b(i) + a(i) * {0}
  end do
  !dir$ end offload
end subroutine
"""


def functions(count: int, first: int = 0) -> str:
    return "".join(FUNCTION.format(first + i) for i in range(count))


def subroutines(count: int) -> str:
    return "".join(SUBROUTINE.format(i) for i in range(count))


def arms(count: int) -> str:
    return "".join(f"#ifdef ARM{i}\n{FUNCTION.format(i)}#endif\n" for i in range(count))


def without_leo(text: str) -> str:
    return "".join(line for line in text.splitlines(keepends=True) if "offload" not in line)
