// An offloaded call becomes a target region. Shared memory needs no map clause,
// since it has one address everywhere.

#include "Dialect/Loop.h"
#include "Dialect/Passes.h"

namespace leo::dialect {

using llvm::StringRef;

namespace {

class SharedCall {
public:
  SharedCall(Rewriter &R, const Options &Opts, unsigned Keyword)
      : R(R), C(R.code()), Opts(Opts), Keyword(Keyword),
        Operand(C[Keyword].is("_Cilk_offload_to") ? C.skip(Keyword + 1)
                                                  : Keyword + 1),
        Begin(Keyword - C[Keyword - 1].isAny({"cilk_spawn", "_Cilk_spawn"})) {}

  void rewrite(const llvm::StringSet<> &SharedVariables) {
    if (Opts.Strip)
      return R.erase({Keyword, Operand});
    if (C[Keyword].inMacro())
      return refuse(Keyword, "_Cilk_offload is behind a macro");
    if (C[Operand].isCilkFor())
      return rewriteLoop(SharedVariables);
    const Range Call{Operand, C.postfixEnd(Operand)};
    if (!C[Call.End - 1].is(")") || Call.size() < 3)
      return refuse(Keyword, "_Cilk_offload must precede a call or a cilk_for");
    rewriteCall(Call);
  }

private:
  void refuse(unsigned At, StringRef Why) {
    R.report(Diag::SharedMemory, At, {Why.str()});
  }

  /// _Cilk_offload falls back to the host; _Cilk_offload_to does not.
  std::string target() {
    if (!Opts.Standalone)
      R.include("leo_shared.h");
    if (Operand == Keyword + 1)
      return Opts.Standalone
                 ? "omp target"
                 : "omp target if(leo_available()) device(leo_device(0))";
    const std::string Number = R.text(C.inside(Keyword + 1));
    return "omp target device(" +
           (Opts.Standalone ? Number : "leo_device(" + Number + ")") + ")";
  }

  void rewriteLoop(const llvm::StringSet<> &SharedVariables) {
    // Clang would pass different variables than the device expects.
    const unsigned End = C.statementEnd(Operand).value_or(0);
    const bool Differs = llvm::any_of(
        C.directivesBefore({Operand + 1, End}), [&](const Directive &D) {
          return C.mentions(D.Tokens,
                            {"__MIC__", "__KNC__", "__TARGET_ARCH_MIC"});
        });
    llvm::StringSet<> Common;
    for (unsigned I = Operand; Differs && I < End; ++I) {
      if (!C[I].isWord() || C[I].isStatementKeyword() || C[I + 1].is("(") ||
          C[I - 1].isAny({".", "->"}) || SharedVariables.contains(C[I].Text))
        continue;
      if (C[I].Arm == C[Operand].Arm)
        Common.insert(C[I].Text);
      else if (!Common.contains(C[I].Text))
        return refuse(I, "only one side's copy of this loop uses this name");
    }
    R.replace({Begin, Operand}, R.pragma(Begin, target()));
    R.dropBlanksAfter(Begin);
  }

  /// The host evaluates the arguments, and passes their values.
  std::string evaluateArguments(Range Call, bool All, StringRef Separator,
                                std::string &Names) {
    std::string Declarations;
    unsigned Count = 0;
    for (Range Argument : C.split(C.inside(C[Call.End - 1].Match), ",")) {
      const bool Constant =
          Argument.empty() || (Argument.size() == 1 &&
                               (!C[Argument.Begin].isWord() ||
                                C[Argument.Begin].isAny({"NULL", "nullptr"})));
      if (Constant || !(All || C.hasEffects(Argument) ||
                        C.mentions(Argument, {"[", "->", "."})))
        continue;
      const std::string Name = "leo_a" + std::to_string(Count++);
      Declarations += "__auto_type " + Name + " = " + R.text(Argument) + ";";
      Declarations += Separator;
      Names += (Names.empty() ? "" : ", ") + Name;
      R.replace(Argument, Name);
    }
    return Declarations;
  }

  /// The cilk_sync that control must reach next, if that is plain to see.
  std::optional<unsigned> joiningSync(Range Statement) const {
    constexpr unsigned Lookaround = 2000;
    auto Interrupts = [&](unsigned I) {
      return !C[I].isCode() || C[I].isCilkFor() ||
             C[I].isAny({"cilk_sync", "_Cilk_sync", "return", "goto", "break",
                         "continue", "throw"}) ||
             (C[I].is("}") && C[I].Parent == 0);
    };
    unsigned Sync = Statement.End;
    while (Sync < Statement.End + Lookaround && !Interrupts(Sync))
      ++Sync;
    if (!C[Sync].isAny({"cilk_sync", "_Cilk_sync"}) || !C[Sync + 1].is(";") ||
        !C[Sync - 1].isAny({";", "}"}) || C[Sync].Parent > Statement.Begin ||
        !C.armWithin(C[Statement.Begin].Arm, C[Sync].Arm))
      return std::nullopt;
    // A loop around the spawn must have no other way out, and no other sync.
    unsigned Outer = Statement.Begin;
    while (C[Outer].Parent > C[Sync].Parent)
      Outer = C[Outer].Parent;
    for (unsigned I = Outer; I < Statement.Begin; ++I)
      if (I > Outer + Lookaround || Interrupts(I))
        return std::nullopt;
    return C[Outer - 1].is(")") && C[C[Outer - 1].Match - 1].isCilkFor()
               ? std::nullopt
               : std::optional(Sync);
  }

  void rewriteCall(Range Call) {
    const bool Stores = C[Begin - 1].is("=") && C[Begin - 2].isWord() &&
                        C.startsStatement(Begin - 2);
    const Range Statement{Stores ? Begin - 2 : Begin, Call.End + 1};
    if (!C[Call.End].is(";") || !C.startsStatement(Statement.Begin))
      return rewriteValue(Call);
    const std::optional<unsigned> Sync =
        Begin < Keyword ? joiningSync(Statement) : std::nullopt;
    if (Stores && !Sync)
      return rewriteValue(Call);

    const unsigned At = Statement.Begin;
    std::string Names, Words = target();
    const std::string Arguments =
        evaluateArguments(Call, Sync.has_value(), R.separator(At, 1), Names);
    if (Stores)
      Words += " map(always, from: " + C[At].Text.str() + ")";
    if (Sync) {
      // Each card worked on its own copy of a page, so calls that update one
      // variable did not race. Here they take turns.
      Words += (Names.empty() ? "" : " firstprivate(" + Names + ")") +
               (Opts.Standalone ? " nowait"
                                : " nowait depend(inout: leo_shared_calls)");
      R.replace({*Sync, *Sync + 2}, R.pragmaLine(*Sync, "omp taskwait"));
      R.append({*Sync, *Sync + 2}, {});
    }
    R.replace({Begin, Operand}, "");
    R.dropBlanksAfter(Begin);
    const bool Braced = !Arguments.empty();
    R.insertBefore(At, (Braced ? "{" + R.separator(At, 1) : "") + Arguments +
                           R.pragma(At, Words, Braced));
    if (Braced)
      R.insertAfter(Call.End, R.separator(At) + "}");
  }

  void rewriteValue(Range Call) {
    const unsigned At = R.lineStart(Begin);
    const std::string Next = R.separator(At, 1);
    std::string Names;
    std::string Text =
        "({" + Next + evaluateArguments(Call, false, Next, Names);
    const std::string Callee = R.text(Call);
    Text += "typedef __typeof_unqual__(" + Callee + ") leo_t;" + Next +
            "leo_t leo_r;" + Next +
            R.pragma(At, target() + " map(from: leo_r)", 1) +
            "leo_r = " + Callee + ";" + Next + "leo_r;" + R.separator(At) +
            "})";
    R.replace({Begin, Call.End}, Text);
  }

  Rewriter &R;
  const Code &C;
  const Options &Opts;
  const unsigned Keyword;
  const unsigned Operand;
  const unsigned Begin; ///< The keyword, or a cilk_spawn before it.
};

} // namespace

void rewriteSharedCalls(Rewriter &R, const Options &Opts,
                        const llvm::StringSet<> &SharedVariables) {
  const Code &C = R.code();
  for (unsigned I = C.size(); --I;)
    if (C[I].isCode() &&
        (C[I].is("_Cilk_offload") ||
         (C[I].is("_Cilk_offload_to") && C.isGroup(I + 1, "("))))
      SharedCall(R, Opts, I).rewrite(SharedVariables);
}

} // namespace leo::dialect
