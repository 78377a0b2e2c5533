#include "Record/Gpu/Survey.h"
#include "Record/Recording.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <csignal>

namespace leo {
namespace {

class ErrorCollector : public clang::DiagnosticConsumer {
public:
  explicit ErrorCollector(Recording &R) : R(R) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    if (Level < clang::DiagnosticsEngine::Error)
      return;
    llvm::SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    const Position At = R.PP ? R.begin(Info.getLocation()) : Position();
    if (At && isTruncation(Info.getID(), At))
      R.Result.Findings.push_back(
          {At.File, {Diag::Truncated, At.Offset, {Message.str().str()}}});
    R.Result.Errors.push_back(
        {At.File, {Diag::Unparsed, At.Offset, {Message.str().str()}}});
  }

private:
  /// Whether a file that parsed well so far ends in the middle of something.
  bool isTruncation(unsigned Id, Position At) const {
    if (Id == clang::diag::err_unterminated_block_comment ||
        Id == clang::diag::err_pp_unterminated_conditional)
      return true;
    const Configuration &Config = R.Request.Config;
    return R.Result.Errors.empty() && R.Result.MissingHeaders.empty() &&
           Config.Pins.empty() && Config.Forced.empty() &&
           At.File == R.Request.Main && At.File->tokens(At.Offset, ~0U).empty();
  }

  Recording &R;
};

class Consumer : public clang::SemaConsumer {
public:
  explicit Consumer(Recording &R) : R(R) {}

  void InitializeSema(clang::Sema &S) override { Analyzer = &S; }

  bool HandleTopLevelDecl(clang::DeclGroupRef) override {
    if (!R.Request.Instantiates) {
      Analyzer->PendingInstantiations.clear();
      Analyzer->VTableUses.clear();
    }
    return true;
  }

  bool shouldSkipFunctionBody(clang::Decl *D) override {
    return !R.begin(D->getLocation());
  }

  void HandleTranslationUnit(clang::ASTContext &Context) override {
    recordMacroValues(R);
    findStatements(R);
    findDeclarations(R);
    resolveSites(R, Context);
    gpu::surveyDeviceCode(R, Context);
    Finished = true;
  }

  Recording &R;
  clang::Sema *Analyzer = nullptr;
  static inline thread_local bool Finished = false;
};

class Action : public clang::ASTFrontendAction {
public:
  explicit Action(Recording &R) : R(R) {}

  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &Compiler,
                    llvm::StringRef) override {
    R.PP = &Compiler.getPreprocessor();
    installHooks(R);
    return std::make_unique<Consumer>(R);
  }

private:
  Recording &R;
};

std::vector<std::string> commandLine(const ParseRequest &Request) {
  std::vector<std::string> Args = {LEO_CLANG_PATH};
  llvm::append_range(Args, Request.Flags);
  llvm::append_values(Args, "-fsyntax-only", "-fopenmp", "-fopenmp-version=52",
                      "-w", "-ferror-limit=0", "-fno-spell-checking",
                      "-fno-caret-diagnostics",
                      "-D" + AttributeMacro.str() + "=");
  if (Request.ForDevice)
    for (llvm::StringRef Name : DeviceMacros)
      Args.push_back("-D" + Name.str());
  for (const auto &[Name, Value] : Request.Config.Pins) {
    Args.push_back("-U" + Name);
    if (Value)
      Args.push_back("-D" + Name + "=" + std::to_string(*Value));
  }
  llvm::append_values(Args, Request.Lang == Language::C ? "-xc" : "-xc++",
                      Request.Spelling);
  return Args;
}

bool parse(Recording &R) {
  const ParseRequest &Request = R.Request;
  const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk =
      llvm::vfs::createPhysicalFileSystem();
  Disk->setCurrentWorkingDirectory(Request.Directory);
  ErrorCollector Errors(R);
  clang::DiagnosticOptions Quiet;
  clang::CreateInvocationOptions Options;
  Options.VFS = Disk;
  Options.RecoverOnError = true;
  Options.Diags =
      clang::CompilerInstance::createDiagnostics(*Disk, Quiet, &Errors, false);
  const std::vector<std::string> Args = commandLine(Request);
  const auto Words =
      llvm::map_to_vector(Args, [](const std::string &A) { return A.c_str(); });
  const std::shared_ptr<clang::CompilerInvocation> Invocation =
      clang::createInvocation(Words, Options);
  if (!Invocation)
    return false;
  Invocation->getFrontendOpts().SkipFunctionBodies = true;
  Invocation->getFrontendOpts().DisableFree = false;
  Invocation->getDependencyOutputOpts() = {};
  Invocation->getPreprocessorOpts().addRemappedFile(
      Request.Spelling,
      llvm::MemoryBuffer::getMemBufferCopy(mask(*Request.Main, Request.Config))
          .release());

  clang::CompilerInstance Compiler(Invocation);
  Compiler.createVirtualFileSystem(Disk);
  Compiler.createDiagnostics(&Errors, false);
  Compiler.getDiagnostics().setFatalsAsError(true);
  Action Parse(R);
  Consumer::Finished = false;
  Compiler.ExecuteAction(Parse);
  return Consumer::Finished;
}

/// Lets LLVM's recovery from a crash work when the stack has overflowed. The
/// result is this thread's signal stack, and must outlive the thread.
std::unique_ptr<char[]> survivesOverflow() {
  constexpr size_t Size = 1 << 20;
  auto Memory = std::make_unique_for_overwrite<char[]>(Size);
  const stack_t Stack{Memory.get(), 0, Size};
  sigaltstack(&Stack, nullptr);
  struct sigaction Handler;
  sigaction(SIGSEGV, nullptr, &Handler);
  Handler.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &Handler, nullptr);
  return Memory;
}

} // namespace

llvm::StringRef Lexeme::word() const {
  return What == Code && Word ? Word->getName() : "";
}

Position Recording::begin(clang::SourceLocation Location) const {
  if (Location.isInvalid())
    return {};
  const auto [File, Offset] =
      PP->getSourceManager().getDecomposedExpansionLoc(Location);
  return {Files.lookup(File), Offset};
}

Position Recording::end(clang::SourceLocation Location) const {
  const clang::SourceManager &Sources = PP->getSourceManager();
  const clang::SourceLocation Last =
      Sources.getExpansionRange(Location).getEnd();
  Position At = begin(Last);
  At.Offset +=
      clang::Lexer::MeasureTokenLength(Last, Sources, PP->getLangOpts());
  return At;
}

bool Recording::isMarked(const clang::Decl &D) const {
  return llvm::any_of(D.redecls(), [&](const clang::Decl *Each) {
    const Position At = begin(Each->getLocation());
    const auto Next = Marked.upper_bound(At);
    return Each->hasAttr<clang::OMPDeclareTargetDeclAttr>() ||
           (At && Next != Marked.begin() &&
            std::prev(Next)->first.File == At.File &&
            At.Offset < std::prev(Next)->second);
  });
}

std::optional<Facts> record(const ParseRequest &Request) {
  constexpr unsigned StackSize = 256 << 20;
  llvm::CrashRecoveryContext::Enable();
  Recording R{Request};
  R.Result.Main = Request.Main;
  R.Result.ForDevice = Request.ForDevice;
  bool Parsed = false;
  std::unique_ptr<char[]> SignalStack;
  llvm::CrashRecoveryContext().RunSafelyOnThread(
      [&] {
        SignalStack = survivesOverflow();
        Parsed = parse(R);
      },
      StackSize);
  return Parsed ? std::optional(std::move(R.Result)) : std::nullopt;
}

} // namespace leo
