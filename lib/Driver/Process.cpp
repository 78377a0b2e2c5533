#include "Driver/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace leo {
namespace {

std::string quote(StringRef Word) {
  auto IsPlain = [](char C) {
    return isAlnum(C) || !isASCII(C) || StringRef("_-+=,./:@%").contains(C);
  };
  if (!Word.empty() && all_of(Word, IsPlain))
    return Word.str();
  return "'" + join(split(Word, '\''), "'\\''") + "'";
}

} // namespace

void append(Words &To, ArrayRef<std::string> More) {
  To.insert(To.end(), More.begin(), More.end());
}

std::string shellLine(ArrayRef<std::string> Command) {
  Words Quoted;
  for (const std::string &Word : Command)
    Quoted.push_back(quote(Word));
  return join(Quoted, " ");
}

Expected<int> run(ArrayRef<std::string> Command,
                  std::optional<StringRef> Stdout) {
  std::vector<StringRef> Args(Command.begin(), Command.end());
  std::optional<StringRef> Redirects[] = {std::nullopt, Stdout, std::nullopt};
  std::string Why;
  int Status = sys::ExecuteAndWait(Args[0], Args, /*Env=*/std::nullopt,
                                   Redirects, 0, 0, &Why);
  if (Status < 0)
    return createStringError(Args[0] + ": " + Why);
  return Status;
}

} // namespace leo
