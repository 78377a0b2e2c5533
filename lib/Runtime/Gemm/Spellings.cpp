// gemm under its CBLAS and Fortran names, and under those of <leo_gemm.h>.
//
// libleo precedes the host BLAS in a link, so these definitions take its place
// on both sides, and a program's own function of the same name takes theirs.

#include "Call.h"
#include "Devices.h"
#include "Stop.h"
#include "leo_gemm.h"
#include <algorithm>
#include <omp.h>
#include <utility>
#include <vector>

using namespace leo::gemm;

namespace {

using Address = const void *;

/// The statement under LEO_DISPATCH that this thread is in.
thread_local constinit struct {
  bool IsOpen, IsUsed;
  int Device;
} Statement = {};

Site here() {
  if (!Statement.IsOpen)
    return {leo::currentDevice()};
  Statement.IsUsed = true;
  return remoteSite(Statement.Device);
}

/// CBLAS passes real scalars by value and complex ones by address.
Address addressOf(const float &Value) { return &Value; }
Address addressOf(const double &Value) { return &Value; }
Address addressOf(Address Value) { return Value; }

template <class T> T at(Address Array, int64_t I = 0) {
  return static_cast<const T *>(Array)[I];
}

template <class Int, class Transpose>
Group groupAt(int64_t I, Element Type, Address TransA, Address TransB,
              Address M, Address N, Address K, Address Alpha, Address Lda,
              Address Ldb, Address Beta, Address Ldc, int64_t Count) {
  auto Nth = [&](Address Array) {
    return Array ? static_cast<const char *>(Array) + I * sizeOf(Type)
                 : nullptr;
  };
  return {transposeOf(at<Transpose>(TransA, I)),
          transposeOf(at<Transpose>(TransB, I)),
          at<Int>(M, I),
          at<Int>(N, I),
          at<Int>(K, I),
          Nth(Alpha),
          at<Int>(Lda, I),
          at<Int>(Ldb, I),
          Nth(Beta),
          at<Int>(Ldc, I),
          Count};
}

// Each form is a list of parameters and a body. I is the integer type, and S a
// scalar as CBLAS passes it.

// clang-format off
#define LEO_CBLAS(I, S) int Layout, int TransA, int TransB, I M, I N, I K,     \
  S Alpha, Address A, I Lda, Address B, I Ldb, S Beta, void *C, I Ldc
#define LEO_CBLAS_BODY(I, R, Where)                                            \
  Group G = {TransA, TransB, M, N, K, addressOf(Alpha), Lda, Ldb,              \
             addressOf(Beta), Ldc};                                            \
  dispatch({R, Where, Layout, A, B, C, {&G, 1}});

#define LEO_CBLAS_STRIDED(I, S) int Layout, int TransA, int TransB, I M, I N,  \
  I K, S Alpha, Address A, I Lda, I StrideA, Address B, I Ldb, I StrideB,      \
  S Beta, void *C, I Ldc, I StrideC, I Count
#define LEO_CBLAS_STRIDED_BODY(I, R, Where)                                    \
  Group G = {TransA, TransB, M, N, K, addressOf(Alpha), Lda, Ldb,              \
             addressOf(Beta), Ldc, Count};                                     \
  dispatch({R, Where, Layout, A, B, C, {&G, 1}, StrideA, StrideB, StrideC});

#define LEO_FORTRAN(I, S) Address TransA, Address TransB, Address M,           \
  Address N, Address K, Address Alpha, Address A, Address Lda, Address B,      \
  Address Ldb, Address Beta, Address C, Address Ldc
#define LEO_GROUP TransA, TransB, M, N, K, Alpha, Lda, Ldb, Beta, Ldc
#define LEO_FORTRAN_BODY(I, R, Where)                                          \
  Group G = groupAt<I, char>(0, R.Type, LEO_GROUP, 1);                         \
  dispatch({R, Where, ColumnMajor, A, B, C, {&G, 1}});

#define LEO_FORTRAN_STRIDED(I, S) Address TransA, Address TransB, Address M,   \
  Address N, Address K, Address Alpha, Address A, Address Lda,                 \
  Address StrideA, Address B, Address Ldb, Address StrideB, Address Beta,      \
  Address C, Address Ldc, Address StrideC, Address Count
#define LEO_FORTRAN_STRIDED_BODY(I, R, Where)                                  \
  Group G = groupAt<I, char>(0, R.Type, LEO_GROUP, at<I>(Count));              \
  dispatch({R, Where, ColumnMajor, A, B, C, {&G, 1}, at<I>(StrideA),           \
            at<I>(StrideB), at<I>(StrideC)});

#define LEO_CBLAS_GROUPS(I, S) int Layout, LEO_FORTRAN(I, S), I Groups,        \
  Address Sizes
#define LEO_CBLAS_GROUPS_BODY(I, R, Where)                                     \
  runGroups<I, int>({R, Where, Layout, A, B, C}, Groups, Sizes, LEO_GROUP);

#define LEO_FORTRAN_GROUPS(I, S) LEO_FORTRAN(I, S), Address Groups, Address Sizes
#define LEO_FORTRAN_GROUPS_BODY(I, R, Where)                                   \
  runGroups<I, char>({R, Where, ColumnMajor, A, B, C}, at<I>(Groups), Sizes,   \
                     LEO_GROUP);
// clang-format on

template <class Int, class Transpose>
void runGroups(Call C, int64_t Count, Address Sizes, auto... Arrays) {
  std::vector<Group> Groups;
  Groups.reserve(std::max<int64_t>(Count, 0));
  for (int64_t I = 0; I < Count; ++I)
    Groups.push_back(groupAt<Int, Transpose>(I, C.Spelling.Type, Arrays...,
                                             at<Int>(Sizes, I)));
  C.Groups = Groups;
  C.NegativeGroupCount = Count < 0;
  dispatch(C);
}

} // namespace

int leo_default_device() { return omp_get_default_device(); }

const void *leo_device_copy(int Device, const void *Host) {
  const void *Copy =
      remoteSite(Device).Remote ? omp_get_mapped_ptr(Host, Device) : nullptr;
  return Copy ? Copy : Host;
}

int leo_dispatch_begin(int Device) {
  Statement = {true, false, Device};
  return 1;
}

int leo_dispatch_end(const char *File, int Line) {
  if (!std::exchange(Statement, {}).IsUsed && File)
    leo::stop("%s:%d: only gemm can be dispatched, and this statement called "
              "none",
              File, Line);
  return 0;
}

/// Defines a routine that runs where it is called.
#define LEO_IN_PLACE(Name, List, I, S, R)                                      \
  extern "C" void Name(List(I, S)) { List##_BODY(I, (R), here()) }

/// Defines a routine that the host calls for a device.
#define LEO_REMOTE(Name, List, I, S, R)                                        \
  extern "C" void Name(int Device, List(I, S)) {                               \
    List##_BODY(I, (R), remoteSite(Device))                                    \
  }

#define LEO_ALIAS(Name, Original)                                              \
  extern "C" [[gnu::alias(#Original)]] decltype(Original) Name;

#define LEO_ROUTINE(Name, From, Shape, Type)                                   \
  (Routine{#Name, Family::From, Form::Shape, Element::Type})

#define LEO_CBLAS_FORM(name, List, Shape, Type, S)                             \
  LEO_IN_PLACE(cblas_##name, List, int, S,                                     \
               LEO_ROUTINE(cblas_##name, Cblas, Shape, Type))                  \
  LEO_IN_PLACE(cblas_##name##_64, List, long, S,                               \
               LEO_ROUTINE(cblas_##name, Cblas, Shape, Type))                  \
  LEO_REMOTE(leo_##name, List, int, S,                                         \
             LEO_ROUTINE(cblas_##name, Cblas, Shape, Type))                    \
  LEO_REMOTE(leo_##name##_64, List, long, S,                                   \
             LEO_ROUTINE(cblas_##name, Cblas, Shape, Type))

#define LEO_FORTRAN_FORM(name, NAME, List, Shape, Type)                        \
  LEO_IN_PLACE(name, List, int, , LEO_ROUTINE(NAME, Fortran, Shape, Type))     \
  LEO_IN_PLACE(name##_64, List, long, ,                                        \
               LEO_ROUTINE(NAME, Fortran, Shape, Type))                        \
  LEO_REMOTE(leo_##name##_f77, List, int, ,                                    \
             LEO_ROUTINE(NAME, Fortran, Shape, Type))                          \
  LEO_REMOTE(leo_##name##_f77_64, List, long, ,                                \
             LEO_ROUTINE(NAME, Fortran, Shape, Type))                          \
  LEO_ALIAS(name##_, name)                                                     \
  LEO_ALIAS(NAME, name)                                                        \
  LEO_ALIAS(NAME##_, name)                                                     \
  LEO_ALIAS(NAME##_64, name##_64)

#define LEO_SPELLINGS(p, P, Type, S)                                           \
  LEO_CBLAS_FORM(p##gemm, LEO_CBLAS, Single, Type, S)                          \
  LEO_CBLAS_FORM(p##gemm_batch, LEO_CBLAS_GROUPS, Groups, Type, S)             \
  LEO_CBLAS_FORM(p##gemm_batch_strided, LEO_CBLAS_STRIDED, Strided, Type, S)   \
  LEO_FORTRAN_FORM(p##gemm, P##GEMM, LEO_FORTRAN, Single, Type)                \
  LEO_FORTRAN_FORM(p##gemm_batch, P##GEMM_BATCH, LEO_FORTRAN_GROUPS, Groups,   \
                   Type)                                                       \
  LEO_FORTRAN_FORM(p##gemm_batch_strided, P##GEMM_BATCH_STRIDED,               \
                   LEO_FORTRAN_STRIDED, Strided, Type)

LEO_SPELLINGS(s, S, Float, float)
LEO_SPELLINGS(d, D, Double, double)
LEO_SPELLINGS(c, C, ComplexFloat, Address)
LEO_SPELLINGS(z, Z, ComplexDouble, Address)
