#include "Fortran/Layout.h"

namespace leo::fortran {

constexpr size_t FixedMargin = 6, FixedWidth = 72, FreeWidth = 100,
                 MaxIndent = 24;

Layout::Layout(const File &In, unsigned Offset)
    : IsFixed(In.Style.IsFixed),
      Indent(In.lineAt(In.lineStart(Offset)).find_first_not_of(" \t")) {}

std::string Layout::indent() const {
  const size_t Own = std::min(Indent, MaxIndent);
  return std::string(std::max(Own, IsFixed ? FixedMargin : 0) + 2 * Depth, ' ');
}

void Layout::code(const std::string &Statement) {
  wrap(indent(), IsFixed ? "     &" : indent() + "&", Statement);
}

void Layout::directive(const std::string &Words) {
  const std::string Sentinel = (IsFixed ? "" : indent()) + "!$omp";
  wrap(Sentinel + " ", Sentinel + "&", Words);
}

void Layout::wrap(std::string Start, const std::string &Again,
                  llvm::StringRef Rest) {
  const size_t Width = IsFixed ? FixedWidth : FreeWidth;
  while (Start.size() + Rest.size() > Width) {
    // Between clauses if it can, or else between items. With the & that starts
    // the next line, any place will do.
    const llvm::StringRef Fits = Rest.take_front(Width - Start.size() - 2);
    size_t Break = Fits.rfind(") ") + 1;
    if (Break < Fits.size() / 3)
      Break = Fits.rfind(", ") + 1;
    if (Break < 2)
      Break = Fits.find_last_of(" ,(:+*") + 1;
    if (Break < 2)
      Break = Fits.size();
    const bool AtBlank = Rest[Break] == ' ';
    Text += Start + Rest.take_front(Break).str() +
            (IsFixed   ? "\n"
             : AtBlank ? " &\n"
                       : "&\n");
    Rest = Rest.drop_front(Break);
    Start = Again;
  }
  Text += Start + Rest.str() + "\n";
}

} // namespace leo::fortran
