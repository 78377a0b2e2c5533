#include "Dialect/Code.h"

namespace leo::dialect {

using llvm::ArrayRef;
using llvm::StringRef;

class Code::Builder {
public:
  explicit Builder(Code &C) : C(C) {}

  void build(ArrayRef<RawToken> Raw) {
    struct Line {
      ArrayRef<RawToken> Tokens;
      unsigned Next, Arm;
    };
    std::vector<Line> Lines;
    C.Tokens.reserve(Raw.size() + 2);
    addEdge(0);
    while (!Raw.empty() && !C.TooDeep) {
      if (!Raw.front().StartsDirective) {
        if (!Dead)
          add(Raw.front(), Zone::Text);
        Raw = Raw.drop_front();
        continue;
      }
      const ArrayRef<RawToken> Words = Raw.take_until(
          [](const RawToken &T) { return T.Kind == clang::tok::eod; });
      Raw = Raw.drop_front(std::min(Words.size() + 1, Raw.size()));
      followConditional(Words);
      if (!Dead)
        Lines.push_back({Words, C.size(), Arm});
    }
    addEdge(C.Source.size());
    for (const Line &L : Lines) {
      Arm = L.Arm;
      Open = 0;
      const unsigned Begin = C.size();
      const size_t Body = macroBodyStart(L.Tokens);
      for (auto [I, T] : llvm::enumerate(L.Tokens))
        add(T, I < Body ? Zone::Directive : Zone::MacroBody);
      C.Directives.push_back({{Begin, C.size()}, L.Next});
      addEdge(L.Tokens.back().end());
    }
  }

private:
  static size_t macroBodyStart(ArrayRef<RawToken> Line) {
    if (Line.size() < 4 || !Line[1].is("define"))
      return Line.size();
    if (!Line[3].is("(") || Line[3].Offset != Line[2].end())
      return 3;
    return Line.take_until([](const RawToken &T) { return T.is(")"); }).size() +
           1;
  }

  void addEdge(unsigned Offset) {
    C.Tokens.push_back({{clang::tok::eof, Offset, "", false, false}});
    Depths.push_back(0);
  }

  void add(const RawToken &Raw, Zone Where) {
    Token T{Raw, Where, 0, Open, Arm};
    const unsigned Index = C.size();
    Depths.push_back(Depths[Open] + 1);
    if (T.opens()) {
      Open = Index;
      if (Depths.back() > MaxNesting && !C.TooDeep)
        C.TooDeep = T.Offset;
    } else if (T.closes() && Open &&
               StringRef("([{").find(C[Open].Text) ==
                   StringRef(")]}").find(T.Text)) {
      T.Match = Open;
      C.Tokens[Open].Match = Index;
      T.Parent = Open = C[Open].Parent;
    }
    C.Tokens.push_back(T);
  }

  void followConditional(ArrayRef<RawToken> Line) {
    const StringRef Name = Line.size() > 1 ? Line[1].Text : "";
    const bool Never = Line.size() == 3 && Line[2].is("0");
    if (Name.starts_with("if")) {
      Entries.push_back({Open, Dead});
      enterArm({Arm, unsigned(C.Arms.size()), unsigned(Entries.size())});
      Dead |= Never;
      if (Entries.size() > MaxNesting)
        C.TooDeep = Line[0].Offset;
    } else if (Entries.empty()) {
      return;
    } else if (Name.starts_with("el")) {
      // Each arm may open, or close, the same brackets.
      Open = Entries.back().Open;
      Dead = Entries.back().Dead || Never;
      enterArm(C.Arms[Arm]);
    } else if (Name == "endif") {
      Dead = Entries.pop_back_val().Dead;
      Arm = C.Arms[Arm].Parent;
    }
  }

  void enterArm(ArmInfo Info) {
    Arm = C.Arms.size();
    C.Arms.push_back(Info);
  }

  struct StateAtIf {
    unsigned Open;
    bool Dead;
  };
  Code &C;
  std::vector<unsigned> Depths;
  llvm::SmallVector<StateAtIf> Entries;
  unsigned Open = 0;
  unsigned Arm = 0;
  bool Dead = false;
};

Code::Code(StringRef Source, ArrayRef<RawToken> Raw) : Source(Source) {
  Builder(*this).build(Raw);
}

ArrayRef<Directive> Code::directivesBefore(Range R) const {
  auto FirstAt = [&](unsigned I) {
    return llvm::partition_point(
        directives(), [&](const Directive &D) { return D.Next < I; });
  };
  return {FirstAt(R.Begin), FirstAt(std::max(R.Begin, R.End))};
}

StringRef Code::pragmaName(const Directive &D) const {
  const unsigned Hash = D.Tokens.Begin;
  return (*this)[Hash + 1].is("pragma") ? (*this)[Hash + 2].Text : "";
}

unsigned Code::find(Range R, std::initializer_list<StringRef> Any) const {
  for (unsigned I = R.Begin; I < R.End; I = skip(I))
    if (Tokens[I].isAny(Any))
      return I;
  return R.End;
}

bool Code::mentions(Range R, std::initializer_list<StringRef> Any) const {
  for (unsigned I = R.Begin; I < R.End; ++I)
    if (Tokens[I].isAny(Any))
      return true;
  return false;
}

llvm::SmallVector<Range, 4> Code::split(Range R, StringRef Separator) const {
  llvm::SmallVector<Range, 4> Parts{R};
  unsigned Questions = 0;
  for (unsigned I = R.Begin; I < R.End; I = skip(I)) {
    if (Tokens[I].is("?")) {
      ++Questions;
    } else if (Questions) {
      Questions -= Tokens[I].is(":");
    } else if (Tokens[I].is(Separator)) {
      Parts.back().End = I;
      Parts.push_back({I + 1, R.End});
    }
  }
  return Parts;
}

bool Code::spellSame(Range A, Range B) const {
  return A.size() == B.size() &&
         std::equal(
             &Tokens[A.Begin], &Tokens[A.End], &Tokens[B.Begin],
             [](const Token &X, const Token &Y) { return X.is(Y.Text); });
}

bool Code::hasEffects(Range R) const {
  for (unsigned I = R.Begin; I < R.End; ++I) {
    const Token &T = Tokens[I];
    if (T.steps() || T.assigns() ||
        (T.isWord() && !T.is("sizeof") && Tokens[I + 1].is("(")))
      return true;
  }
  return false;
}

unsigned Code::postfixEnd(unsigned I) const {
  const Code &C = *this;
  I += C[I].is("::");
  for (I = skip(I);;) {
    if (isGroup(I, "(") || isGroup(I, "["))
      I = skip(I);
    else if (C[I].isAny({".", "->", "::"}) && C[I + 1].isWord())
      I += 2;
    else
      return I;
  }
}

bool Code::endsOperand(unsigned I) const {
  const Token &T = (*this)[I];
  return T.isCode() &&
         ((T.isWord() && !T.isStatementKeyword()) ||
          clang::tok::isLiteral(T.Kind) || T.isAny({")", "]", "++", "--"}));
}

std::optional<unsigned> Code::statementEnd(unsigned I, unsigned Depth) const {
  const Code &C = *this;
  if (Depth > MaxNesting)
    return std::nullopt;
  while (C[I].is("if") && isGroup(I + 1, "(")) {
    const std::optional<unsigned> End = statementEnd(skip(I + 1), Depth + 1);
    if (!End || !C[*End].is("else"))
      return End;
    I = *End + 1;
  }
  if (C[I].is("{"))
    return C[I].Match ? std::optional(skip(I)) : std::nullopt;
  if (C[I].is("do")) {
    const std::optional<unsigned> End = statementEnd(I + 1, Depth + 1);
    return End ? statementEnd(*End, Depth + 1) : End;
  }
  // A loop's header may be a macro.
  if (C[I].isWord() && isGroup(I + 1, "(") &&
      (C[I].isCilkFor() || C[I].isAny({"for", "while", "switch"}) ||
       C[skip(I + 1)].is("{")))
    return statementEnd(skip(I + 1), Depth + 1);
  for (; C[I].isCode() && !C[I].closes(); I = skip(I))
    if (C[I].is(";"))
      return I + 1;
  return C[I - 1].inMacro() && !C[I].isCode() ? std::optional(I) : std::nullopt;
}

bool Code::startsStatement(unsigned I) const {
  const Token &Before = (*this)[I - 1];
  if (!Before.isCode() || Before.isAny({";", "{", "}", "else", "do"}))
    return true;
  if (!Before.is(")") || !Before.Match)
    return false;
  const Token &Head = (*this)[Before.Match - 1];
  if (Head.isStatementKeyword())
    return !Head.isAny({"return", "throw", "else", "do", "case", "new"});
  // Only a macro can be called with a word right after it.
  return Head.isWord() && !Head.is("sizeof") && (*this)[I].isWord();
}

bool Code::armWithin(unsigned Inner, unsigned Outer) const {
  while (Arms[Inner].Depth > Arms[Outer].Depth)
    Inner = Arms[Inner].Parent;
  return Inner == Outer;
}

bool Code::armsExclude(unsigned A, unsigned B) const {
  while (Arms[A].First != Arms[B].First) {
    unsigned &Deeper = Arms[A].Depth > Arms[B].Depth ? A : B;
    Deeper = Arms[Deeper].Parent;
  }
  return A != B;
}

} // namespace leo::dialect
