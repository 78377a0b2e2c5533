#include "Console.h"
#include "llvm/Support/WithColor.h"
#include <csignal>

using namespace llvm;

namespace leo {

void showProgress(size_t Done, size_t Total) {
  if (!errs().is_displayed() || Total < 2)
    return;
  constexpr size_t Width = 30;
  std::string Line = "\r\x1b[K";
  if (Done < Total) {
    std::string Bar(Width * Done / Total, '#');
    Bar.resize(Width, '.');
    Line += ("[" + Bar + "] " + Twine(Done) + "/" + Twine(Total)).str();
  }
  errs() << Line;
}

int runTool(StringRef Name, int OnFailure, function_ref<Expected<int>()> Body) {
  // With a handler these become failed writes, which are reported. Unlike
  // SIG_IGN, a handler is not passed on to the compiler.
  for (int Signal : {SIGPIPE, SIGXFSZ})
    std::signal(Signal, [](int) {});
  errs().enable_colors(errs().has_colors());

  int Status = OnFailure;
  Error Failure = Body().moveInto(Status);
  outs().flush();
  if (std::error_code Code = outs().error())
    Failure = joinErrors(std::move(Failure),
                         createFileError("standard output", Code));
  handleAllErrors(std::move(Failure), [&](const ErrorInfoBase &E) {
    WithColor::error(errs(), Name) << E.message() << '\n';
    Status = OnFailure;
  });
  outs().clear_error();
  errs().clear_error();
  return Status;
}

} // namespace leo
