#include "Record/Gpu/Library.h"
#include "Gemm/Routines.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace leo::gpu {
namespace {

using llvm::StringRef;

bool isIn(StringRef Word, StringRef List) {
  return llvm::is_contained(llvm::split(List, ' '), Word);
}

bool isInWithF(StringRef Word, StringRef List) {
  return isIn(Word, List) || (Word.consume_back("f") && isIn(Word, List));
}

/// Those of Clang's __clang_cuda_math.h, which also has each with an f.
constexpr StringRef Mathematics =
    "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf "
    "erfc exp exp10 exp2 expm1 fabs fdim floor fma fmax fmin fmod frexp hypot "
    "ilogb j0 j1 jn ldexp lgamma llrint llround log log10 log1p log2 logb "
    "lrint "
    "lround modf nearbyint nextafter pow remainder remquo rint round scalbn "
    "sin "
    "sincos sinh sqrt tan tanh tgamma trunc y0 y1 yn";

/// What Clang, LLVM's device runtime or Runtime/Gpu/DeviceLibrary.cpp supply.
constexpr StringRef Supplied =
    "abs labs llabs creal crealf cimag cimagf conj conjf malloc free calloc "
    "memcpy memmove memset memcmp strlen strcmp strncmp strcpy fflush exit "
    "abort gettimeofday clock_gettime clock time dsecnd omp_get_wtime "
    "omp_get_wtick omp_is_initial_device omp_get_device_num "
    "omp_get_num_devices _Offload_get_device_number _Offload_number_of_devices "
    "_Offload_get_physical_device_number";
constexpr StringRef SuppliedByNvidia = "printf puts putchar __assert_fail";

/// The rest of what LLVM's device runtime defines of <omp.h>.
constexpr StringRef ThreadRoutines =
    "omp_get_thread_num omp_get_num_threads omp_get_max_threads "
    "omp_set_num_threads omp_get_num_procs omp_get_thread_limit "
    "omp_in_parallel omp_get_level omp_get_active_level omp_get_team_size "
    "omp_get_ancestor_thread_num omp_get_dynamic omp_set_dynamic "
    "omp_get_nested omp_set_nested omp_get_max_active_levels "
    "omp_set_max_active_levels omp_get_schedule omp_set_schedule "
    "omp_get_num_teams omp_get_team_num omp_init_lock omp_destroy_lock "
    "omp_set_lock omp_unset_lock omp_test_lock";

/// The headers of libstdc++ whose templates need no library.
constexpr StringRef TemplateHeaders =
    "array complex initializer_list limits move.h new stl_algo.h "
    "stl_algobase.h stl_function.h stl_iterator.h stl_iterator_base_funcs.h "
    "stl_numeric.h stl_pair.h stl_vector.h vector.tcc allocator.h std_abs.h "
    "tuple type_traits utility";

constexpr StringRef InputOutputHeaders = "stdio.h stdio2.h unistd.h fcntl.h";
constexpr StringRef StreamHeaders =
    "ostream ostream.h istream fstream sstream iomanip ios_base.h basic_ios.h";
constexpr StringRef OtherCHeaders =
    "stdlib.h string.h strings.h time.h ctype.h errno.h malloc.h mathcalls.h "
    "cmathcalls.h";

} // namespace

Trait libraryCall(StringRef Name, StringRef HeaderPath, bool InStd) {
  const StringRef Header = llvm::sys::path::filename(HeaderPath);
  auto Calls = [&](unsigned Kinds, StringRef Why = "") {
    return Trait{Kinds, ("calls '" + Name + "'" + Why).str()};
  };
  StringRef Plain = Name;
  const bool IsBuiltin = Plain.consume_front("__builtin_");
  if (Name.starts_with("__builtin_ia32") || Name == "__rdtsc" ||
      Header.ends_with("intrin.h") || Header == "micvec.h" ||
      HeaderPath.contains("/simde/") || HeaderPath.contains("/leo_vector/"))
    return {Trait::NoCompile, "uses x86 intrinsics"};
  if (Plain == "alloca")
    return Calls(Trait::NoCompile);
  if (isInWithF(Plain, Mathematics) || isIn(Plain, Supplied) ||
      Header == "leo_intel.h")
    return {};
  if (isIn(Plain, SuppliedByNvidia))
    return Calls(Trait::NoAmdLink, ", which does I/O");
  if (Name.starts_with("omp_") || Name.starts_with("kmp_"))
    return Calls(Trait::OneTeam |
                 (isIn(Name, ThreadRoutines) ? 0U : Trait::NoLink));
  if (isIn(Header, StreamHeaders))
    return {Trait::NoLink, "uses iostreams"};
  if (isIn(Header, InputOutputHeaders))
    return Calls(Trait::NoLink, ", which does I/O");
  if (IsBuiltin || Name.starts_with("__sync_") ||
      Name.starts_with("__atomic_") || isIn(Header, TemplateHeaders) ||
      (Header == "cmath" && Name.starts_with("is")) ||
      (HeaderPath.empty() && Name.starts_with("operator ")))
    return {};
  // leo_gemm_gpu.h comes with the BLAS's headers.
  if (gemmRoutineNamed(Name) && !Name.starts_with("magma"))
    return {};
  // Any other library may use OpenMP itself.
  return Calls(Trait::NoLink |
                   (InStd || isIn(Header, OtherCHeaders) ? 0U : Trait::OneTeam),
               " of a host library");
}

std::vector<Trait> skippedArms(const Facts &Pass, Position Begin,
                               unsigned End) {
  auto IsOpaque = [](const RawToken &T) {
    return T.isWord() &&
           (T.is("omp") || T.Text.starts_with("omp_") ||
            (!T.InDirective && (&T)[1].is("(") &&
             !isIn(T.Text,
                   "if for while switch return sizeof assert fprintf") &&
             libraryCall(T.Text, "", false).Kinds & Trait::OneTeam));
  };
  std::vector<Trait> Traits;
  for (const auto &Group : Begin.File->conditionals().groups())
    for (const auto &A : Group->Arms) {
      if (A->Begin < Begin.Offset || A->End > End || A->Dead ||
          Pass.Taken.contains(A.get()))
        continue;
      for (const RawToken &T : Begin.File->tokens(A->Begin, A->End)) {
        const Position At{Begin.File, T.Offset};
        if (At.arm() != A.get())
          continue;
        if (IsOpaque(T))
          Traits.push_back(
              {Trait::Skipped | Trait::OneTeam | Trait::Write,
               "has '" + T.Text.str() + "' in an #if arm that was not parsed",
               At});
        else if (T.isWord() && (mayAssign((&T)[1]) || mayAssign((&T)[-1])))
          Traits.push_back({Trait::Skipped | Trait::Write, T.Text.str(), At});
      }
    }
  return Traits;
}

bool needsMathHeader(StringRef Name) {
  Name.consume_front("__builtin_");
  return isInWithF(Name, Mathematics) &&
         !isInWithF(Name, "ceil copysign fabs floor fma fmax fmin nearbyint "
                          "rint round sqrt trunc");
}

bool mayAssign(const RawToken &T) {
  return isIn(T.Text, "= += -= *= /= %= &= |= ^= <<= >>= ++ -- &");
}

} // namespace leo::gpu
