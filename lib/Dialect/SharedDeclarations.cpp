// A shared function is built for both sides. A shared variable exists once:
// the device reaches it through `declare target link`, and LEO_SHARE points
// that link at the host's own storage.

#include "Dialect/Declaration.h"
#include "Dialect/Passes.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"

namespace leo::dialect {

using llvm::StringRef;

namespace {

constexpr StringRef Keyword = "_Cilk_shared";

class SharedDeclarations {
public:
  SharedDeclarations(Rewriter &R, const Options &Opts)
      : R(R), C(R.code()), Opts(Opts), Pushed(C.size()) {}

  llvm::StringSet<> rewrite() {
    readDirectives();
    for (unsigned I = 1; I < C.size(); ++I) {
      if (C[I].isCode() && C[I].is(Keyword))
        eraseKeyword(I);
      else if (C[I].isWord() && C[I + 1].is("="))
        Values.insert(C[I].Text);
    }
    if (!Opts.Strip)
      rewriteScope({1, C.find({1, C.size()}, {""})}, false);
    return std::move(Variables);
  }

private:
  void refuse(unsigned At, StringRef Why) {
    R.report(Diag::SharedMemory, At, {Why.str()});
  }

  void readDirectives() {
    llvm::SmallVector<bool> Stack;
    unsigned Previous = 1;
    auto MarkUpTo = [&](unsigned Next) {
      if (!Stack.empty() && Stack.back())
        Pushed.set(Previous, Next);
      Previous = Next;
    };
    for (const Directive &D : C.directives()) {
      const unsigned Hash = D.Tokens.Begin;
      MarkUpTo(D.Next);
      if (C[Hash + 1].is("define"))
        Values.insert(C[Hash + 2].Text);
      if (C[Hash + 1].is("include") && !C[Hash + 2].is("<") && !Opts.Strip &&
          !Stack.empty() && Stack.back())
        markHeader(D);
      if (C.pragmaName(D) != "offload_attribute")
        continue;
      bool Shared = C.mentions(D.Tokens, {Keyword});
      if (C.mentions(D.Tokens, {"push"}))
        Stack.push_back(Shared);
      else if (C.mentions(D.Tokens, {"pop"}) && !Stack.empty())
        Shared = Stack.pop_back_val();
      if (Shared)
        R.erase(D.Tokens);
    }
    MarkUpTo(C.size());
  }

  void markHeader(const Directive &Include) {
    R.report(Diag::SharedHeader, Include.Tokens.Begin);
    R.insertBefore(Include.Tokens.Begin, "#pragma omp begin declare target\n");
    R.insertAfter(Include.Tokens.End - 1, "\n#pragma omp end declare target");
  }

  void eraseKeyword(unsigned I) {
    const unsigned Parent = C[I].Parent;
    if (!Opts.Strip && C[I].inMacro() && !Parent)
      return refuse(I, "_Cilk_shared is behind a macro");
    R.erase({I, I + 1});
  }

  bool isShared(const Declaration &D) const {
    if (Pushed[D.Tokens.Begin] || C.find(D.Tokens, {Keyword}) < D.Tokens.End)
      return true;
    if (D.DeclaresFunction || D.Names.empty())
      return false;
    // Every object of a shared type is shared, and so is `(*_Cilk_shared f)()`.
    const Range Type{D.Tokens.Begin, D.Names.front().Begin};
    return C.mentions({Type.End - 1, Type.End}, {Keyword}) ||
           Types.contains(C[Type.End - 1].Text);
  }

  void rewriteScope(Range Scope, bool InClass) {
    while (!Scope.empty()) {
      const Declaration D = readDeclaration(C, Scope, Values);
      Scope.Begin = D.Tokens.End;
      if (D.Block)
        rewriteScope(*D.Block, false);
      else if (isShared(D))
        share(D, InClass);
      else if (!D.Members.empty())
        rewriteScope(D.Members, true);
      if (D.DeclaresFunction)
        checkLocals(D.Tokens);
    }
  }

  void checkLocals(Range Function) {
    for (unsigned I = Function.Begin; I < Function.End; ++I)
      if (C[I].is(Keyword) && C[I].Parent >= Function.Begin &&
          (C[I - 1].is("static") || C[I - 2].is("static") ||
           C[I + 1].is("static")))
        refuse(I, "a static local variable cannot be shared");
  }

  bool isStaticData(const Declaration &D) const {
    return !D.DeclaresFunction && C.find(D.Tokens, {"static"}) < D.Tokens.End &&
           C.find(D.Tokens, {"const", "constexpr"}) == D.Tokens.End;
  }

  bool hasStaticData(Range Members) const {
    while (!Members.empty()) {
      const Declaration D = readDeclaration(C, Members, Values);
      if (isStaticData(D))
        return true;
      Members.Begin = D.Tokens.End;
    }
    return false;
  }

  /// Between `begin` and `end declare target`, Clang lets no parallel region or
  /// lambda use a link variable.
  bool hasCapturingCode(Range Tokens) const {
    for (unsigned I = Tokens.Begin; I < Tokens.End; ++I)
      if (C[I].isCilkFor() || C[I].is("_Pragma") ||
          (C[I].is("[") && !C.endsOperand(I - 1)))
        return true;
    return llvm::any_of(C.directivesBefore({Tokens.Begin + 1, Tokens.End}),
                        [&](const Directive &D) {
                          return C.pragmaName(D) == "omp" ||
                                 C.pragmaName(D) == "simd";
                        });
  }

  void share(const Declaration &D, bool InClass) {
    const auto [Begin, End] = D.Tokens;
    if (!D.Members.empty() && !D.ClassName.empty())
      Types.insert(D.ClassName);
    if (C.find(D.Tokens, {"typedef"}) < End) {
      for (Range Name : D.Names)
        if (!C[Name.Begin - 1].is("*"))
          Types.insert(C[Name.Begin].Text);
      return;
    }
    const bool HasVariables = !D.Names.empty() && (!InClass || isStaticData(D));
    if (!HasVariables && !D.DeclaresFunction && D.Members.empty())
      return;
    if (C[Begin].Arm != C[End - 1].Arm)
      return refuse(Begin, "an #if divides this shared declaration");
    // Under `declare target` a variable would get a second copy.
    const bool Statics = hasStaticData(D.Members);
    if (Statics && C[Begin].is("template"))
      return refuse(Begin, "a template's static data member cannot be shared");
    const bool Captures = hasCapturingCode(D.Tokens);
    if (D.DeclaresFunction && Captures) {
      // An inline function or a template is built wherever it is used.
      if (!InClass && !D.FunctionName.empty() && !C[Begin].is("template"))
        R.append(D.Tokens,
                 {R.pragmaLine(Begin, "omp declare target enter(" +
                                          R.text(D.FunctionName) + ")")});
    } else if (Statics || Captures || HasVariables) {
      Pushed.set(D.Members.Begin, D.Members.End);
      rewriteScope(D.Members, true);
      if (HasVariables)
        shareVariables(D, InClass);
    } else if (D.DeclaresFunction || C.mentions(D.Members, {"("})) {
      R.insertBefore(Begin, R.pragma(Begin, "omp begin declare target"));
      R.append(D.Tokens, {R.pragmaLine(Begin, "omp end declare target")});
    }
  }

  void shareVariables(const Declaration &D, bool InClass) {
    const unsigned Begin = D.Tokens.Begin;
    // A pointer to shared data may itself belong to the other model.
    if (C.mentions({Begin, D.Names.front().Begin}, {"target"}))
      return;
    llvm::SmallVector<std::string> Names;
    for (Range Name : D.Names) {
      Names.push_back(R.text(Name));
      Variables.insert(C[Name.End - 1].Text);
    }
    llvm::SmallVector<std::string> Lines{R.pragmaLine(
        Begin, "omp declare target link(" + llvm::join(Names, ", ") + ")")};
    if (C.find(D.Tokens, {"extern"}) == D.Tokens.End ||
        C.find(D.Tokens, {"="}) < D.Tokens.End) {
      R.include("leo_shared.h");
      for (const std::string &Name : Names)
        Lines.push_back((InClass ? "LEO_SHARE_MEMBER(" : "LEO_SHARE(") + Name +
                        ");");
      if (!Opts.OffloadArch.empty())
        R.report(Diag::SharedOnGpu, Begin);
      if (Opts.Standalone)
        refuse(Begin, "a shared variable needs libleo, which --standalone "
                      "leaves out");
    }
    R.append(D.Tokens, Lines);
  }

  Rewriter &R;
  const Code &C;
  const Options &Opts;
  llvm::BitVector Pushed;
  llvm::StringSet<> Values, Types, Variables;
};

} // namespace

llvm::StringSet<> rewriteSharedDeclarations(Rewriter &R, const Options &Opts) {
  if (!R.code().source().contains(Keyword))
    return {};
  return SharedDeclarations(R, Opts).rewrite();
}

} // namespace leo::dialect
