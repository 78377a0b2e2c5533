// One configuration of a unit as a single text: arms selected, includes written
// in, and directives hidden. Each of its lines knows where it came from.

#ifndef LEO_FORTRAN_FLATTEN_H
#define LEO_FORTRAN_FLATTEN_H

#include "Fortran/File.h"
#include "Fortran/Fortran.h"
#include "Record/Record.h"
#include "Syntax/Parser.h"

namespace leo::fortran {

/// Reads each file once.
class Library {
public:
  explicit Library(const Job &J);

  /// Null if it cannot be read.
  const File *open(llvm::StringRef Path, Form Style);
  const File *include(const std::string &Name, const File &From, const Unit &U);
  std::vector<const File *> all() const;

private:
  const File *search(const std::string &Name, const File &From, const Unit &U);

  std::string SystemFolder;
  /// By name, and the folders of the includer and of the unit.
  std::map<std::tuple<std::string, llvm::StringRef, llvm::StringRef>,
           const File *>
      Resolved;
  std::map<std::string, std::unique_ptr<File>> Files;
  std::multimap<std::string, std::string> ByName;
};

struct Flat {
  struct Line {
    const File *In = nullptr;
    unsigned Offset = 0;
    unsigned Includer = 0; ///< The line that includes its file, or 0.
    bool IsCode = false;
  };
  struct Met {
    const File *In;
    const DirectiveLines *D;
    unsigned Line; ///< For a site, that of a CONTINUE.
    std::optional<OrFinding<Directive>> Parsed = std::nullopt;
  };
  /// A test of __MIC__, which has become an IF construct.
  struct DeviceTest {
    const File *In;
    const ArmGroup *Group;
    unsigned Line;
    std::optional<bool> FirstIsDevice; ///< Unset if it cannot become one.
  };

  std::string Text;
  std::vector<Line> Lines = {{}}; ///< By number, from 1.
  std::vector<Met> Directives;
  std::vector<DeviceTest> DeviceTests;
  std::set<const Arm *> Taken;
  std::vector<const File *> Files;
  llvm::StringMap<long> Values; ///< Of the macros that are defined at its end.
  std::vector<std::string> Missing; ///< Includes that were not found.
  std::set<std::string> Words;      ///< Of directives and their macros.

  /// The first line of code after Line, or 0.
  unsigned nextCode(unsigned Line) const;
};

Flat flatten(const File &Main, const Unit &U, const Configuration &Chosen,
             Library &Sources, const Options &Opts);

} // namespace leo::fortran

#endif
