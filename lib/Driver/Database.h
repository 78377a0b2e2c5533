// A compile_commands.json, whose commands may be icc's.

#ifndef LEO_DRIVER_DATABASE_H
#define LEO_DRIVER_DATABASE_H

#include "Driver/CommandLine.h"
#include <map>

namespace leo {

/// The commands that compile each source, by its real path.
using Database = std::map<std::string, std::vector<CommandLine>>;

/// Path is the file or its folder. Extra is appended to every command.
llvm::Expected<Database> loadDatabase(llvm::StringRef Path,
                                      llvm::ArrayRef<std::string> Extra);

/// The project that the commands build: the deepest folder that holds their
/// sources, or the one above if they use an include folder beside it.
std::string sourceFolderOf(const Database &Commands);

} // namespace leo

#endif
