// Finds the statement that each directive governs. It reads tokens, because the
// AST leaves out semicolons and whatever Clang could not make sense of.

#include "Record/Recording.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

namespace tok = clang::tok;

class StatementReader {
public:
  StatementReader(llvm::ArrayRef<Lexeme> Stream, size_t Start)
      : Stream(Stream), Next(Start) {}

  /// Moves past one statement, and returns false if there is none.
  bool statement(unsigned Depth = 0) {
    constexpr unsigned MaxDepth = 256;
    // A chain of `else if` or of loop headers takes no recursion.
    while (Depth < MaxDepth && Next < Stream.size()) {
      if (Stream[Next].What != Lexeme::Code) {
        ++Next;
      } else if (accept(tok::annot_pragma_openmp)) {
        while (Next < Stream.size() && !accept(tok::annot_pragma_openmp_end))
          ++Next;
      } else if (accept(tok::kw_if)) {
        accept(tok::kw_constexpr);
        if (!group() || !statement(Depth + 1))
          return false;
        if (!accept(tok::kw_else))
          return true;
      } else if (accept(tok::kw_for) || accept(tok::kw_while) ||
                 accept(tok::kw_switch)) {
        if (!group())
          return false;
      } else if (accept(tok::kw_do)) {
        return statement(Depth + 1) && expression();
      } else if (accept(tok::kw_try)) {
        bool Closed = group();
        while (Closed && accept(tok::kw_catch))
          for (int Part = 0; Part < 2; ++Part)
            Closed &= group();
        return Closed;
      } else if (kind() == tok::identifier && kind(1) == tok::colon) {
        Next += 2;
      } else {
        return kind() == tok::l_brace ? group()
                                      : kind() != tok::kw_else && expression();
      }
    }
    return false;
  }

  size_t last() const { return Next - 1; }

private:
  tok::TokenKind kind(size_t Ahead = 0) const {
    return Next + Ahead < Stream.size() ? Stream[Next + Ahead].Kind : tok::eof;
  }
  bool accept(tok::TokenKind Kind) { return kind() == Kind && ++Next; }
  int bracket() const {
    return (kind() == tok::l_paren || kind() == tok::l_brace) -
           (kind() == tok::r_paren || kind() == tok::r_brace);
  }

  bool group() {
    for (int Depth = 0; Next < Stream.size();) {
      Depth += bracket();
      ++Next;
      if (Depth <= 0)
        return Depth == 0;
    }
    return false;
  }

  bool expression() {
    while (!accept(tok::semi))
      if (bracket() < 0 || !group())
        return false;
    return true;
  }

  llvm::ArrayRef<Lexeme> Stream;
  size_t Next;
};

std::optional<Finding> findBody(Recording &R, Sighting &S, size_t Own) {
  const llvm::ArrayRef<Lexeme> Stream = R.Stream;
  auto Fault = [&](Diag Id, std::string Text = "") {
    return Finding{Id, S.At.Offset, {std::move(Text)}};
  };
  if (Stream[Own].What == Lexeme::Standalone) {
    if (Own + 1 < Stream.size() && Stream[Own + 1].Kind == tok::kw_else)
      return Fault(Diag::MisplacedDirective,
                   "it stands between a statement and its 'else'");
    return std::nullopt;
  }
  StatementReader Reader(Stream, Own + 1);
  if (!Reader.statement())
    return Fault(Diag::MisplacedDirective, "no statement follows it");
  const auto Tokens = Stream.slice(Own + 1, Reader.last() - Own);
  const Position Begin = R.begin(Tokens.front().Location),
                 End = R.end(Tokens.back().Location);
  const bool Shares =
      Reader.last() + 1 < Stream.size() &&
      R.begin(Stream[Reader.last() + 1].Location).File == End.File &&
      R.begin(Stream[Reader.last() + 1].Location).Offset < End.Offset &&
      Stream[Reader.last() + 1].Kind != tok::semi;
  if (Begin.File != S.At.File || End.File != S.At.File)
    return Fault(Diag::MisplacedDirective, "its statement is in another file");
  if (Shares)
    return Fault(Diag::MisplacedDirective,
                 "its statement ends in the middle of a macro");
  S.Body = {Begin.Offset, End.Offset};
  // Another configuration may fill braces that are empty in this one.
  S.Body->IsEmpty = llvm::all_of(
      S.At.File->tokens(Begin.Offset, End.Offset),
      [](const RawToken &T) { return T.is(";") || T.is("{") || T.is("}"); });
  if (S.D.What != Directive::Offload)
    return S.Body->IsEmpty ? std::nullopt
                           : std::optional(Fault(Diag::AmbiguousBody));
  std::optional<Finding> Outer;
  for (const Lexeme &L : Tokens)
    if (L.What == Lexeme::Offload || L.What == Lexeme::Standalone) {
      R.Result.Sightings[L.Index].Failure = {
          Diag::MisplacedDirective,
          R.begin(L.Location).Offset,
          {"it is inside another offloaded region"}};
      Outer =
          Fault(Diag::MisplacedDirective, "its region holds another directive");
    }
  return Outer;
}

} // namespace

void findStatements(Recording &R) {
  for (auto [S, Own] : llvm::zip(R.Result.Sightings, R.SightingLexemes))
    if (!S.Failure)
      S.Failure = findBody(R, S, Own);
}

} // namespace leo
