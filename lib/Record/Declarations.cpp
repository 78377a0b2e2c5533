// Splits the token stream into declarations, and finds those that are marked
// for the device. Tokens give the whole extent that `declare target` must wrap,
// even of a declaration whose types are unknown.

#include "Record/Recording.h"
#include "llvm/ADT/STLExtras.h"

namespace leo {
namespace {

namespace tok = clang::tok;

class DeclarationReader {
public:
  explicit DeclarationReader(Recording &R) : R(R) {
    if (R.Request.MarkEverything)
      open({R.Request.Main, 0});
  }

  void run() {
    // A stray brace ends a scope that never began.
    for (; Next < R.Stream.size(); ++Next)
      scope(/*IsClass=*/false, 0);
  }

private:
  /// What the tokens before a { have shown.
  struct Head {
    bool Empty = true, Namespace = false, Class = false, Function = false,
         Initializer = false;
    bool Attribute = false;
    int Angles = 0;
  };

  tok::TokenKind kind(long Ahead = 0) const {
    return Next + Ahead < R.Stream.size() ? R.Stream[Next + Ahead].Kind
                                          : tok::eof;
  }

  void open(Position At) {
    Current = R.Result.Ranges.size();
    R.Result.Ranges.push_back({At, {}});
  }

  void close(Position At) {
    if (Current)
      R.Result.Ranges[*Current].Close = At;
    Current.reset();
  }

  void attributePragma() {
    const auto &[At, A] = R.AttributePragmas[R.Stream[Next].Index];
    if (A.Pop) {
      if (Saved.empty())
        return;
      const std::optional<size_t> Outer = Saved.pop_back_val();
      if (Current != Outer)
        close(At);
      if (Outer && R.Result.Ranges[*Outer].Close)
        open(At);
      else
        Current = Outer;
      return;
    }
    if (A.Push)
      Saved.push_back(Current);
    if (A.Marks == false)
      close(At);
    else if (A.Marks && (A.Push || !Current))
      open(At);
  }

  void openMpPragma() {
    std::string Words;
    for (++Next; kind() != tok::annot_pragma_openmp_end && kind() != tok::eof;
         ++Next)
      Words += R.Stream[Next].word().str() + " ";
    Translated += Words == "declare target " ||
                  Words.starts_with("begin declare target ");
    Translated -= Words == "end declare target ";
  }

  /// Moves to the bracket that closes the one here. Returns whether the target
  /// attribute stood between them.
  bool skipGroup() {
    bool Attribute = false;
    for (int Depth = 0; kind() != tok::eof; ++Next) {
      Attribute |= R.Stream[Next].What == Lexeme::Attribute;
      Depth += (kind() == tok::l_paren || kind() == tok::l_brace) -
               (kind() == tok::r_paren || kind() == tok::r_brace);
      if (!Depth)
        break;
    }
    return Attribute;
  }

  void note(Head &H) {
    switch (kind()) {
    case tok::l_paren:
      if (llvm::is_contained({tok::kw___attribute, tok::kw___declspec},
                             kind(-1))) {
        H.Attribute |= skipGroup();
        return;
      }
      H.Function |=
          !H.Angles && !llvm::is_contained({tok::kw_alignas, tok::kw__Alignas,
                                            tok::kw_decltype, tok::kw_typeof},
                                           kind(-1));
      skipGroup();
      break;
    case tok::kw_operator:
      while (kind(1) != tok::l_paren && kind(1) != tok::eof)
        ++Next;
      break;
    case tok::kw_namespace:
    case tok::string_literal:
      H.Namespace = kind() == tok::kw_namespace ||
                    (kind(-1) == tok::kw_extern && kind(1) == tok::l_brace);
      break;
    case tok::kw_class:
    case tok::kw_struct:
    case tok::kw_union:
      H.Class |= !H.Angles && kind(-1) != tok::kw_enum;
      break;
    case tok::less:
    case tok::greater:
    case tok::greatergreater:
      H.Angles = std::max(0, H.Angles + (kind() == tok::less      ? 1
                                         : kind() == tok::greater ? -1
                                                                  : -2));
      break;
    case tok::equal:
      H.Initializer |= !H.Angles;
      break;
    default:
      H.Attribute |= R.Stream[Next].What == Lexeme::Attribute;
      if (R.Stream[Next].What != Lexeme::Code)
        return;
    }
    H.Empty = false;
  }

  /// Moves to the last token of the declaration that starts here.
  Head declaration(unsigned Depth) {
    constexpr unsigned MaxDepth = 256;
    Head H;
    for (; kind() != tok::eof && kind() != tok::semi; ++Next) {
      if (kind() == tok::r_brace) {
        --Next;
        break;
      }
      if (kind() != tok::l_brace) {
        note(H);
        continue;
      }
      const bool IsBody = (H.Function && !H.Initializer) || H.Empty;
      if (!IsBody && !H.Initializer && (H.Namespace || H.Class) &&
          Depth < MaxDepth) {
        ++Next;
        scope(H.Class, Depth + 1);
      } else {
        skipGroup();
      }
      if (H.Namespace ||
          (IsBody && !llvm::is_contained(
                         {tok::comma, tok::l_brace, tok::kw_catch}, kind(1))))
        break;
    }
    Next = std::min(Next, R.Stream.size() - 1);
    return H;
  }

  void scope(bool IsClass, unsigned Depth) {
    // An old-style definition has declarations between its head and its body.
    std::optional<std::pair<size_t, bool>> LastFunction;
    for (; kind() != tok::r_brace && kind() != tok::eof; ++Next) {
      if (R.Stream[Next].What == Lexeme::AttributePragma) {
        attributePragma();
      } else if (kind() == tok::annot_pragma_openmp) {
        openMpPragma();
      } else if (IsClass && kind(1) == tok::colon &&
                 kind() != tok::identifier) {
        ++Next;
      } else if (kind() != tok::semi) {
        size_t First = Next;
        Head H = declaration(Depth);
        if (H.Empty && kind() == tok::r_brace && LastFunction) {
          std::tie(First, H.Attribute) = *LastFunction;
          while (!R.Declarations.empty() &&
                 R.Declarations.back().First >= First)
            R.Declarations.pop_back();
          std::erase_if(R.Result.Marks, [&](const Mark &M) {
            return M.Begin == R.begin(R.Stream[First].Location);
          });
        }
        if (H.Function)
          LastFunction = {First, H.Attribute};
        if (!H.Namespace || H.Attribute)
          add(First, H.Attribute, IsClass);
      }
    }
  }

  void add(size_t First, bool HasAttribute, bool IsMember) {
    const Position Begin = R.begin(R.Stream[First].Location),
                   End = R.end(R.Stream[Next].Location);
    if (!Begin || Begin.File != End.File) {
      if (HasAttribute && Begin)
        R.Result.Findings.push_back(
            {Begin.File,
             {Diag::MisplacedDirective,
              Begin.Offset,
              {"the declaration ends in another file"}}});
      return;
    }
    const bool IsMarked = HasAttribute || Current;
    R.Declarations.push_back(
        {First, Next, Begin, End.Offset, IsMarked, IsMember, Translated > 0});
    if (HasAttribute && Translated <= 0)
      R.Result.Marks.push_back({Begin, End.Offset});
    if (!IsMarked)
      return;
    // A class comes after its members, and takes their place.
    R.Marked.erase(R.Marked.upper_bound(Begin), R.Marked.lower_bound(End));
    R.Marked[Begin] = End.Offset;
  }

  Recording &R;
  size_t Next = 0;
  std::optional<size_t> Current; ///< The open range.
  llvm::SmallVector<std::optional<size_t>> Saved;
  int Translated = 0;
};

} // namespace

void findDeclarations(Recording &R) { DeclarationReader(R).run(); }

} // namespace leo
