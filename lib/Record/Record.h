// Parses one translation unit in one configuration, and collects its facts.
//
//   SourceFile --mask--> Clang's preprocessor --Hooks--> TokenStream
//                              | a probe for each directive
//                              v
//                             AST --Sites, Objects, Uses--> Facts

#ifndef LEO_RECORD_RECORD_H
#define LEO_RECORD_RECORD_H

#include "Record/Facts.h"
#include "Source/Options.h"
#include <functional>

namespace leo {

/// A departure from the user's flags, made to reach other #if arms.
struct Configuration {
  /// Macros held at a value, or undefined, whatever the files say.
  std::map<std::string, std::optional<long>> Pins;
  /// Conditions, by their text, given an outcome that no macro can give them.
  std::map<std::string, bool> Forced;

  auto operator<=>(const Configuration &) const = default;
};

struct ParseRequest {
  const SourceFile *Main;
  std::string Spelling, Directory;
  Language Lang;
  std::vector<std::string> Flags;
  Configuration Config;
  bool ForDevice = false;
  bool MarkEverything = false;
  /// Template functions get bodies, which one rewrite for all does not need.
  bool Instantiates = false;
  /// No other configuration will use the output.
  bool MacrosAreFixed = false;
  /// Gives the user's file at a path, or null if it cannot be read.
  std::function<const SourceFile *(llvm::StringRef)> Load;
};

/// The macros that icc defined for the card alone.
constexpr llvm::StringLiteral DeviceMacros[] = {"__MIC__", "__KNC__",
                                                "__TARGET_ARCH_MIC"};

/// Returns nothing if Clang crashed or would not start.
std::optional<Facts> record(const ParseRequest &Request);

/// The macros of the files that hold the target attribute, or with Operators a
/// directive, directly or through one another.
std::set<llvm::StringRef>
carrierMacros(llvm::ArrayRef<const SourceFile *> Files, bool Operators);

} // namespace leo

#endif
