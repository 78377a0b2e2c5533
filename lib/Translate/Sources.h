// The user's files, each read and rid of Intel's dialect once.

#ifndef LEO_TRANSLATE_SOURCES_H
#define LEO_TRANSLATE_SOURCES_H

#include "Source/SourceFile.h"
#include "Translate/Translate.h"
#include <map>
#include <mutex>

namespace leo {

class Sources {
public:
  explicit Sources(const Request &R) : R(R) {}

  /// Returns null if the file cannot be read. Safe from any thread.
  SourceFile *load(llvm::StringRef Path, const IccMeaning &Icc);

  /// In the order of their paths.
  std::vector<SourceFile *> all() const;

private:
  struct Entry {
    std::once_flag Once;
    std::unique_ptr<SourceFile> File;
  };
  const Request &R;
  std::mutex Lock;
  std::map<std::string, Entry> Entries;
};

} // namespace leo

#endif
