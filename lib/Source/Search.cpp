#include "Source/Search.h"
#include <cstring>

namespace leo {

size_t findWord(llvm::StringRef Text, llvm::StringRef Word, size_t From) {
  using Block = char __attribute__((vector_size(64)));
  const size_t Last = Word.size() - 1, Span = sizeof(Block) + Last;
  for (; From + Span <= Text.size(); From += sizeof(Block)) {
    // Few blocks have the word's first and last bytes the right distance apart.
    Block Firsts, Lasts;
    std::memcpy(&Firsts, Text.data() + From, sizeof(Block));
    std::memcpy(&Lasts, Text.data() + From + Last, sizeof(Block));
    if (__builtin_reduce_or((Firsts == Word.front()) & (Lasts == Word.back())))
      if (const size_t At = Text.substr(From, Span).find(Word); At != Text.npos)
        return From + At;
  }
  return Text.find(Word, From);
}

} // namespace leo
