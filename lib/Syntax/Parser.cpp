#include "Syntax/Parser.h"
#include "Syntax/Expressions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace leo {

std::string Reference::prefix(size_t Count) const {
  std::string Text = Base;
  for (const Subscript &S : llvm::ArrayRef(Subscripts).take_front(Count))
    Text += "[" + S.Start->Text + "]";
  return Text;
}

size_t Reference::leadingIndices() const {
  return llvm::find_if_not(Subscripts,
                           [](const Subscript &S) { return S.isIndex(); }) -
         Subscripts.begin();
}

namespace {

namespace tok = clang::tok;

constexpr llvm::StringLiteral SliceMember =
    "a member of each element of a slice cannot be moved on its own";

class Parser {
public:
  Parser(TokenList Tokens, MacroExpander &Macros,
         Spelling Written = Spelling::C)
      : Rest(std::move(Tokens)), Macros(Macros),
        IsFortran(Written == Spelling::Fortran) {
    // In a(1::2) these are two colons.
    for (auto T = Rest.begin(); IsFortran && T != Rest.end(); ++T)
      if (T->is("::")) {
        *T = {tok::colon, ":", T->Offset};
        T = Rest.insert(T, Token(*T));
      }
    End.Offset = Rest.back().Offset + Rest.back().Text.size();
  }

  OrFinding<Directive> directive() {
    D.Offset = Rest.front().Offset;
    const std::string Name = take().Text;
    D.What = Name == "offload"        ? Directive::Offload
             : Name == "offload_wait" ? Directive::Wait
                                      : Directive::Transfer;
    while (!Error && peek().Kind != tok::eod)
      if (!accept(","))
        clause();
    if (!Error && D.What == Directive::Wait && D.Waits.empty() && !D.Stream)
      fail(D.Offset, "offload_wait needs a wait or stream clause");
    return finish(std::move(D));
  }

  OrFinding<AttributeDirective> attribute() {
    AttributeDirective A;
    take();
    expect("(");
    do {
      if (accept("push")) {
        A.Push = true;
      } else if (accept("pop")) {
        A.Pop = true;
      } else if (expect("target") && expect("(")) {
        A.Marks = !accept("none");
        if (*A.Marks)
          target();
        expect(")");
      }
    } while (!Error && accept(","));
    expect(")");
    return finish(A);
  }

private:
  template <class T> OrFinding<T> finish(T Result) {
    if (Macros.gaveUp())
      return Finding{
          Diag::LimitExceeded, D.Offset, {"macro expansion in this directive"}};
    if (Error)
      return *Error;
    return Result;
  }

  void fail(unsigned Offset, std::string Message,
            Diag Id = Diag::MalformedDirective) {
    if (!Error)
      Error = {Id, Offset, {std::move(Message)}};
    Rest.clear();
  }

  bool expandFront() {
    if (Rest.empty() || !Macros.isMacro(Rest.front()))
      return false;
    const std::string Name = Rest.front().Text;
    if (!Macros.expandFront(Rest))
      return false;
    D.SyntaxMacros.push_back(Name);
    return true;
  }

  /// The next token where syntax is due, so with any macro there expanded.
  const Token &peek() {
    while (expandFront()) {
    }
    return Rest.empty() ? End : Rest.front();
  }

  Token take() {
    if (Rest.empty())
      return End;
    Token T = std::move(Rest.front());
    Rest.pop_front();
    return T;
  }

  Token takeKeyword() {
    Token T = take();
    if (IsFortran)
      T.Text = llvm::StringRef(T.Text).lower();
    return T;
  }

  bool accept(llvm::StringRef Text) {
    if (!peek().is(Text))
      return false;
    Rest.pop_front();
    return true;
  }

  static std::string quoted(const Token &T) {
    return T.Kind == tok::eod ? "the end of the directive" : "'" + T.Text + "'";
  }

  std::string found() { return quoted(peek()); }

  bool expect(llvm::StringRef Text) {
    if (!accept(Text))
      fail(peek().Offset, "expected '" + Text.str() + "' but found " + found());
    return !Error;
  }

  Expr expression() {
    for (;;) {
      const size_t Length = expressionLength(Rest);
      const TokenList Own(Rest.begin(), Rest.begin() + Length);
      bool Fixed = true;
      std::optional<TokenList> Expanded;
      if (llvm::any_of(Own, [&](const Token &T) { return Macros.isMacro(T); }))
        Expanded = Macros.expandAll(Own, &Fixed);
      const TokenList &Full = Expanded ? *Expanded : Own;
      if (Full.empty()) {
        fail(peek().Offset, "expected an expression but found " + found());
        return {};
      }
      if (expressionLength(Full) == Full.size()) {
        Rest.erase(Rest.begin(), Rest.begin() + Length);
        Expr E{spell(Own), ++Expressions};
        describe(E, Full, Fixed);
        E.Each = sliceIn(Full);
        return E;
      }
      // A macro in it holds a comma or colon of the directive's own.
      TokenList Done;
      for (size_t I = 0; I < Length && !expandFront(); ++I)
        Done.push_back(take());
      Rest.insert(Rest.begin(), Done.begin(), Done.end());
      if (Done.size() == Length) {
        fail(Own.front().Offset, "unbalanced brackets");
        return {};
      }
    }
  }

  /// Reads a whole expression of the form name[start:length] as a slice.
  std::shared_ptr<const Reference> sliceIn(const TokenList &Tokens) {
    if (Tokens.size() < 4 || !Tokens.back().is("]") || Nesting ||
        llvm::none_of(Tokens, [](const Token &T) { return T.is(":"); }))
      return nullptr;
    Parser Inner(Tokens, Macros);
    Inner.Nesting = true;
    Inner.Expressions = Expressions;
    Reference R = Inner.reference();
    Expressions = Inner.Expressions;
    if (Inner.Error || !Inner.Rest.empty() ||
        R.leadingIndices() + 1 != R.Subscripts.size())
      return nullptr;
    return std::make_shared<const Reference>(std::move(R));
  }

  Expr bracketed() {
    expect("(");
    Expr E = expression();
    expect(")");
    return E;
  }

  Subscript range() {
    Subscript S;
    if (Rest.empty() || !Rest.front().is(":"))
      S.Start = expression();
    if (!accept(":") || (!S.Start && !Rest.empty() && Rest.front().is("]")))
      return S;
    S.Start = S.Start.value_or(Expr::literal(0));
    S.Length = expression();
    if (accept(":"))
      S.Stride = expression();
    if (S.Stride && S.Stride->is(1))
      S.Stride.reset();
    return S;
  }

  Subscript triplet() {
    auto Bound = [&] {
      return Rest.empty() ||
                     llvm::is_contained({":", ",", ")"}, Rest.front().Text)
                 ? Expr{}
                 : expression();
    };
    Subscript S{Bound()};
    if (!accept(":")) {
      if (S.Start->Text.empty())
        fail(peek().Offset, "expected a subscript but found " + found());
      return S;
    }
    S.Length = Bound();
    if (accept(":"))
      S.Stride = expression();
    if (S.Stride && S.Stride->is(1))
      S.Stride.reset();
    return S.Start->Text.empty() && S.Length->Text.empty() && !S.Stride
               ? Subscript()
               : S;
  }

  Reference designator() {
    Reference R{"", {}, peek().Offset};
    for (;;) {
      if (!peek().isWord())
        fail(peek().Offset, "expected a variable but found " + found());
      R.Base += take().Text;
      if (accept("(")) {
        do
          R.Subscripts.push_back(triplet());
        while (accept(","));
        expect(")");
      }
      if (!accept("%"))
        return R;
      if (R.leadingIndices() < R.Subscripts.size())
        fail(R.Offset, SliceMember.str(), Diag::UnsupportedItem);
      for (const Subscript &S :
           llvm::ArrayRef(R.Subscripts).take_front(R.leadingIndices()))
        R.Base += (&S == R.Subscripts.data() ? "(" : ",") + S.Start->Text;
      R.Base += R.Subscripts.empty() ? "%" : ")%";
      R.Subscripts.clear();
    }
  }

  Reference reference(bool NeedsName = true) {
    if (IsFortran)
      return designator();
    Reference R{"", {}, peek().Offset};
    size_t Brackets = 0, Stars = 0;
    for (; peek().is("(") || peek().is("*"); R.Base += take().Text)
      ++(peek().is("(") ? Brackets : Stars);
    auto Name = [&] {
      if (!peek().isWord())
        fail(peek().Offset, "expected a variable but found " + found());
      R.Base += take().Text;
    };
    if (accept("::"))
      R.Base += "::";
    if (NeedsName || !peek().is("["))
      Name();
    while (!Error) {
      if (accept("[")) {
        R.Subscripts.push_back(range());
        expect("]");
        continue;
      }
      const bool Closes = Brackets && peek().is(")");
      if (!Closes && !peek().is(".") && !peek().is("->") && !peek().is("::"))
        break;
      if (R.leadingIndices() < R.Subscripts.size())
        fail(R.Offset, SliceMember.str(), Diag::UnsupportedItem);
      R.Base = R.prefix(R.leadingIndices()) + take().Text;
      R.Subscripts.clear();
      if (Closes)
        --Brackets;
      else
        Name();
    }
    if (Brackets)
      expect(")");
    // A plain *p is the one element p[0].
    if (Stars == 1 && R.Base.starts_with('*') && R.Subscripts.empty())
      return {R.Base.substr(1), {{Expr::literal(0)}}, R.Offset};
    return R;
  }

  template <class Holder, class T>
  void once(Holder &Slot, const Token &Name, T Value) {
    if (Slot)
      fail(Name.Offset, "'" + Name.Text + "' is given twice");
    Slot = std::move(Value);
  }

  void modifier(Modifiers &M) {
    const Token Written = peek(), Name = takeKeyword();
    if (auto *Slot = llvm::StringSwitch<std::optional<Expr> *>(Name.Text)
                         .Case("length", &M.Length)
                         .Case("alloc_if", &M.AllocIf)
                         .Case("free_if", &M.FreeIf)
                         .Case("align", &M.Align)
                         .Default(nullptr)) {
      // Macros such as ALLOC and RETAIN often both set a flag, to one value.
      Expr E = bracketed();
      if (!*Slot || (*Slot)->Text != E.Text)
        once(*Slot, Name, std::move(E));
    } else if (auto *Range = llvm::StringSwitch<decltype(M.Extent) *>(Name.Text)
                                 .Case("extent", &M.Extent)
                                 .Case("alloc_extent", &M.AllocExtent)
                                 .Case("into_extent", &M.IntoExtent)
                                 .Default(nullptr)) {
      expect("(");
      once(*Range, Name, std::make_shared<const Subscript>(range()));
      if (!(*Range)->Length || (*Range)->Stride)
        fail(Name.Offset, "'" + Name.Text + "' takes start:length");
      expect(")");
    } else if (Name.is("alloc") || Name.is("into")) {
      expect("(");
      once(Name.is("into") ? M.Into : M.Alloc, Name,
           reference(Name.is("into")));
      expect(")");
    } else if (Name.is("targetptr") || Name.is("preallocated")) {
      M.TargetPtr = true;
      M.Preallocated |= Name.is("preallocated");
    } else {
      fail(Name.Offset,
           "expected a modifier or ')' but found " + quoted(Written));
    }
  }

  void dataClause(const Token &Name, Direction Way) {
    if (D.What == Directive::Wait)
      return fail(Name.Offset,
                  "offload_wait takes no '" + Name.Text + "' clause");
    expect("(");
    std::vector<Reference> Names;
    do
      Names.push_back(reference());
    while (accept(","));
    Modifiers M;
    if (accept(":"))
      while (!Error && !peek().is(")"))
        if (!accept(","))
          modifier(M);
    expect(")");
    if (M.Into &&
        (Names.size() > 1 || (Way != Direction::In && Way != Direction::Out)))
      fail(Name.Offset, "'into' takes one item, of an in or out clause");
    for (Reference &R : Names)
      D.Items.push_back({Way, std::move(R), M});
  }

  void target() {
    // A program may well have a macro named MIC, as a switch.
    if (Rest.empty() ||
        !llvm::StringRef(Rest.front().Text).equals_insensitive("mic"))
      peek();
    const Token Kind = take();
    if (!llvm::StringRef(Kind.Text).equals_insensitive("mic"))
      fail(Kind.Offset, "the target must be mic, not '" + Kind.Text + "'");
    if (accept(":"))
      once(D.Device, Kind, expression());
  }

  void clause() {
    if (D.What == Directive::Wait && peek().is("("))
      Rest.push_front({tok::raw_identifier, "wait", peek().Offset});
    const Token Name = takeKeyword();
    if (const auto Way =
            llvm::StringSwitch<std::optional<Direction>>(Name.Text)
                .Case("in", Direction::In)
                .Case("out", Direction::Out)
                .Case("inout", Direction::InOut)
                .Case("nocopy", Direction::NoCopy)
                .Cases({"pin", "host_pin", "host_unpin"}, Direction::Pin)
                .Default(std::nullopt)) {
      dataClause(Name, *Way);
    } else if (auto *Slot =
                   llvm::StringSwitch<std::optional<Expr> *>(Name.Text)
                       .Case("if", &D.If)
                       .Case("status", &D.Status)
                       .Case("signal",
                             D.What == Directive::Wait ? nullptr : &D.Signal)
                       .Case("stream", &D.Stream)
                       .Default(nullptr)) {
      once(*Slot, Name, bracketed());
    } else if (Name.is("target")) {
      expect("(");
      target();
      expect(")");
    } else if (Name.is("wait")) {
      expect("(");
      do
        D.Waits.push_back(expression());
      while (accept(","));
      expect(")");
    } else if (Name.is("mandatory") || Name.is("optional")) {
      const auto Mode =
          Name.is("optional") ? Directive::Optional : Directive::Mandatory;
      if (D.Mode != Directive::Default && D.Mode != Mode)
        fail(Name.Offset, "'mandatory' and 'optional' exclude each other");
      D.Mode = Mode;
    } else if (Name.isWord()) {
      fail(Name.Offset, Name.Text, Diag::UnknownClause);
    } else {
      fail(Name.Offset, "expected a clause but found '" + Name.Text + "'");
    }
  }

  TokenList Rest;
  MacroExpander &Macros;
  bool IsFortran;
  Token End;
  Directive D;
  std::optional<Finding> Error;
  unsigned Expressions = 0;
  bool Nesting = false;
};

} // namespace

OrFinding<Directive> parseDirective(TokenList Tokens, MacroExpander &Macros,
                                    Spelling Written) {
  return Parser(std::move(Tokens), Macros, Written).directive();
}

OrFinding<AttributeDirective> parseAttributeDirective(TokenList Tokens,
                                                      MacroExpander &Macros) {
  return Parser(std::move(Tokens), Macros).attribute();
}

} // namespace leo
