#include "Verify/Compare.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <charconv>
#include <cmath>

using namespace llvm;

namespace leo {
namespace {

/// How many lines one side may have to itself before the two are out of step.
constexpr size_t LookAhead = 16;

struct Number {
  double Value;
  StringRef Text;

  bool isInteger() const { return all_of(Text.ltrim('-'), isDigit); }
};

std::optional<Number> takeNumber(StringRef &Text) {
  double Value = 0;
  const auto [End, Failure] = std::from_chars(Text.begin(), Text.end(), Value);
  if (Failure != std::errc() || !std::isfinite(Value))
    return std::nullopt;
  const StringRef Digits = Text.take_front(End - Text.begin());
  Text = Text.drop_front(Digits.size());
  return Number{Value, Digits};
}

bool agree(const Number &A, const Number &B, const Leniency &Allowed) {
  // %g prints a negative zero as -0.
  if (A.isInteger() && B.isInteger() && A.Value != 0)
    return A.Text == B.Text;
  const double Larger = std::max(std::abs(A.Value), std::abs(B.Value));
  return std::abs(A.Value - B.Value) <=
         std::max(Allowed.Absolute, Allowed.Relative * Larger);
}

/// Blanks do not count, since they pad numbers of different widths.
bool agree(StringRef A, StringRef B, const Leniency &Allowed) {
  for (A = A.ltrim(), B = B.ltrim(); !A.empty() && !B.empty();
       A = A.ltrim(), B = B.ltrim()) {
    const std::optional<Number> X = takeNumber(A), Y = takeNumber(B);
    if (X && Y && agree(*X, *Y, Allowed))
      continue;
    if (X || Y || A.front() != B.front())
      return false;
    A = A.drop_front();
    B = B.drop_front();
  }
  return A.empty() && B.empty();
}

std::vector<OutputLine> linesOf(StringRef Text, const Leniency &Allowed) {
  std::vector<OutputLine> Lines;
  for (size_t Number = 1; !Text.empty(); ++Number) {
    StringRef Line;
    std::tie(Line, Text) = Text.split('\n');
    if (none_of(Allowed.Ignored, [&](const Regex &R) { return R.match(Line); }))
      Lines.push_back({Number, Line});
  }
  return Lines;
}

/// How many lines of Longer come before the first of Shorter, or 0.
size_t extraLines(ArrayRef<OutputLine> Longer, ArrayRef<OutputLine> Shorter,
                  const Leniency &Allowed) {
  if (Shorter.empty())
    return Longer.size();
  if (Longer.size() <= Shorter.size())
    return 0;
  const size_t Most = std::min(LookAhead, Longer.size() - Shorter.size());
  for (size_t Count = 1; Count <= Most; ++Count)
    if (agree(Longer[Count].Text, Shorter.front().Text, Allowed))
      return Count;
  return 0;
}

} // namespace

Comparison compareOutputs(StringRef First, StringRef Second,
                          const Leniency &Allowed) {
  const std::vector<OutputLine> FirstLines = linesOf(First, Allowed),
                                SecondLines = linesOf(Second, Allowed);
  Comparison Result;
  for (ArrayRef<OutputLine> A = FirstLines, B = SecondLines;
       !A.empty() || !B.empty();) {
    if (!A.empty() && !B.empty() && agree(A[0].Text, B[0].Text, Allowed)) {
      ++Result.Agreeing;
      A.consume_front();
      B.consume_front();
    } else if (size_t Count = extraLines(A, B, Allowed)) {
      while (Count--)
        Result.Differences.push_back({A.consume_front(), std::nullopt});
    } else if (size_t Count = extraLines(B, A, Allowed)) {
      while (Count--)
        Result.Differences.push_back({std::nullopt, B.consume_front()});
    } else {
      Result.Differences.push_back({A.consume_front(), B.consume_front()});
    }
  }
  return Result;
}

} // namespace leo
