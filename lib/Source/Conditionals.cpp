#include "Source/Conditionals.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace leo {
namespace {

bool isOneTerm(llvm::StringRef Text) {
  Text.consume_front("!");
  int Depth = 0;
  for (char C : Text) {
    Depth += (C == '(') - (C == ')');
    if (!Depth && C != ')' && C != '_' && !llvm::isAlnum(C))
      return false;
  }
  return true;
}

std::string negation(const std::string &Text) {
  if (!isOneTerm(Text))
    return "!(" + Text + ")";
  return Text.starts_with('!') ? Text.substr(1) : "!" + Text;
}

class Evaluator {
public:
  Evaluator(llvm::ArrayRef<RawToken> Tokens,
            llvm::function_ref<std::optional<long>(llvm::StringRef)> ValueOf)
      : Rest(Tokens), ValueOf(ValueOf) {}

  std::optional<bool> run() {
    const long Value = binary(1);
    return Failed || !Rest.empty() ? std::nullopt : std::optional(Value != 0);
  }

private:
  llvm::StringRef take() {
    Failed |= Rest.empty();
    return Rest.empty() ? "" : Rest.consume_front().Text;
  }
  bool accept(llvm::StringRef Text) {
    return !Rest.empty() && Rest.front().is(Text) && !take().empty();
  }

  long unary() {
    if (accept("!"))
      return !unary();
    if (accept("-"))
      return long(0UL - unary());
    if (accept("(")) {
      const long Value = binary(1);
      Failed |= !accept(")");
      return Value;
    }
    if (accept("defined")) {
      const bool Bracketed = accept("(");
      const bool Value = ValueOf(take()).has_value();
      Failed |= Bracketed && !accept(")");
      return Value;
    }
    const llvm::StringRef Word = take();
    if (Word.empty() || !llvm::isDigit(Word.front()))
      return ValueOf(Word).value_or(Word == "true");
    long Value = 0;
    Failed |= Word.rtrim("uUlL").getAsInteger(0, Value);
    return Value;
  }

  long binary(int Weakest) {
    long L = unary();
    while (!Rest.empty() && !Failed) {
      const llvm::StringRef Op = Rest.front().Text;
      const int Strength = llvm::StringSwitch<int>(Op)
                               .Case("||", 1)
                               .Case("&&", 2)
                               .Case("|", 3)
                               .Case("&", 4)
                               .Cases({"==", "!="}, 5)
                               .Cases({"<", ">", "<=", ">="}, 6)
                               .Cases({"+", "-"}, 7)
                               .Case("*", 8)
                               .Default(0);
      if (Strength < Weakest)
        break;
      take();
      const long R = binary(Strength + 1);
      const unsigned long U = L;
      L = llvm::StringSwitch<long>(Op)
              .Case("||", L || R)
              .Case("&&", L && R)
              .Case("|", L | R)
              .Case("&", L & R)
              .Case("==", L == R)
              .Case("!=", L != R)
              .Case("<", L < R)
              .Case(">", L > R)
              .Case("<=", L <= R)
              .Case(">=", L >= R)
              .Case("+", long(U + R))
              .Case("-", long(U - R))
              .Default(long(U * R));
    }
    return L;
  }

  llvm::ArrayRef<RawToken> Rest;
  llvm::function_ref<std::optional<long>(llvm::StringRef)> ValueOf;
  bool Failed = false;
};

bool isLiteral(const Arm &A, llvm::StringRef Value) {
  return A.Kind == Arm::Expression && A.condition().size() == 1 &&
         A.condition().front().is(Value);
}

} // namespace

llvm::ArrayRef<RawToken> Arm::condition() const {
  return Kind == Otherwise ? llvm::ArrayRef<RawToken>()
                           : Head.drop_front(2).drop_back();
}

std::string Arm::conditionText() const {
  if (Kind == Expression || condition().empty())
    return spell(condition());
  return (Kind == Defined ? "defined(" : "!defined(") +
         condition().front().Text.str() + ")";
}

std::string Arm::guard() const {
  std::vector<std::string> Terms;
  for (const auto &Earlier : Group->Arms) {
    if (Earlier.get() == this)
      break;
    Terms.push_back(negation(Earlier->conditionText()));
  }
  Terms.push_back(conditionText());
  return conjunction(Terms);
}

std::optional<bool> Arm::evaluate(
    llvm::function_ref<std::optional<long>(llvm::StringRef)> ValueOf) const {
  constexpr size_t MaxTokens = 1000; // Bounds the evaluator's recursion.
  if (Kind == Otherwise)
    return true;
  if (condition().empty() || condition().size() > MaxTokens)
    return std::nullopt;
  if (Kind == Expression)
    return Evaluator(condition(), ValueOf).run();
  return ValueOf(condition().front().Text).has_value() == (Kind == Defined);
}

Conditionals::Conditionals(llvm::ArrayRef<RawToken> Tokens) {
  std::vector<ArmGroup *> Open;
  auto Innermost = [&] {
    return Open.empty() ? nullptr : Open.back()->Arms.back().get();
  };
  auto AddArm = [&](ArmGroup &G, const Arm *Parent, Arm::Test Kind,
                    llvm::ArrayRef<RawToken> Line) {
    const bool Dead =
        (Parent && Parent->Dead) ||
        llvm::any_of(G.Arms, [](const auto &A) { return isLiteral(*A, "1"); });
    if (!G.Arms.empty())
      G.Arms.back()->End = Line.front().Offset;
    G.Arms.emplace_back(
        new Arm{&G, Parent, Kind, Line, Line.back().Offset, ~0U, Dead});
    G.Arms.back()->Dead |= isLiteral(*G.Arms.back(), "0");
  };
  for (llvm::ArrayRef<RawToken> Line : directiveLines(Tokens)) {
    llvm::StringRef Word = Line[1].Text;
    if (Word == "define" || Word == "undef") {
      for (ArmGroup *G : llvm::ArrayRef(Open).take_back(8))
        G->DefinesItsMacro |=
            llvm::any_of(G->Arms.front()->condition(),
                         [&](const RawToken &T) { return T.is(Line[2].Text); });
      continue;
    }
    const bool Continues = Word.consume_front("el");
    const auto Kind = llvm::StringSwitch<std::optional<Arm::Test>>(Word)
                          .Case("if", Arm::Expression)
                          .Case("ifdef", Arm::Defined)
                          .Case("ifndef", Arm::Undefined)
                          .Case("se", Arm::Otherwise)
                          .Default(std::nullopt);
    if (Kind && !Continues && Kind != Arm::Otherwise) {
      AddArm(*Groups.emplace_back(new ArmGroup), Innermost(), *Kind, Line);
      Open.push_back(Groups.back().get());
    } else if (Open.empty() || !((Kind && Continues) || Word == "endif")) {
      continue;
    } else if (Kind) {
      AddArm(*Open.back(), Innermost()->Parent, *Kind, Line);
    } else {
      if (Innermost()->Kind != Arm::Otherwise)
        AddArm(*Open.back(), Innermost()->Parent, Arm::Otherwise, Line);
      Arm *Last = Innermost();
      Last->End = Line.front().Offset;
      Open.back()->Close = Line;
      Open.pop_back();
      Boundaries.push_back({Line.front().Offset, Last, Last->Parent});
      continue;
    }
    Boundaries.push_back({Line.front().Offset, Innermost(), Innermost()});
  }
}

const Conditionals::Boundary *
Conditionals::boundaryBefore(unsigned Offset) const {
  const auto Next = llvm::partition_point(
      Boundaries, [&](const Boundary &B) { return B.Offset < Offset; });
  return Next == Boundaries.begin() ? nullptr : &*std::prev(Next);
}

const Arm *Conditionals::armAt(unsigned Offset) const {
  const Boundary *B = boundaryBefore(Offset);
  return B ? B->Inside : nullptr;
}

const Arm *Conditionals::armHeadedAt(unsigned Offset) const {
  const Boundary *B = boundaryBefore(Offset);
  return B ? B->Headed : nullptr;
}

std::string Conditionals::guardBetween(unsigned From, unsigned To) const {
  std::vector<std::string> Terms;
  for (const Arm *A = armAt(From); A && !A->holds(To); A = A->Parent)
    if (!A->Group->DefinesItsMacro)
      Terms.insert(Terms.begin(), A->guard());
  return conjunction(Terms);
}

std::string conjunction(llvm::ArrayRef<std::string> Conditions) {
  std::vector<std::string> Terms;
  for (const std::string &C : Conditions)
    if (!C.empty() && !llvm::is_contained(Terms, C))
      Terms.push_back(C);
  for (std::string &Term : Terms)
    if (Terms.size() > 1 &&
        (Term.find("||") != Term.npos || Term.find('?') != Term.npos))
      Term = "(" + Term + ")";
  return llvm::join(Terms, " && ");
}

std::string guarded(const std::string &Condition, const std::string &Lines) {
  return Condition.empty() ? Lines
                           : "#if " + Condition + "\n" + Lines + "#endif\n";
}

} // namespace leo
