#include "llvm/Support/JSON.h"
#include "Report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;
using json::Array;
using json::Object;

namespace leo {
namespace {

Object toJson(const Tally &T) {
  return Object{
      {"translated", T.Translated}, {"warned", T.Warned}, {"failed", T.Failed}};
}

Object toJson(const TranslatedFile &File) {
  Array Sites;
  for (const Site &S : File.Sites) {
    Sites.push_back(Object{{"construct", S.Construct},
                           {"line", S.Line},
                           {"outcome", nameOf(S.Outcome)},
                           {"before", toUtf8(S.Before)},
                           {"after", toUtf8(S.After)}});
    if (!S.Gpu.empty())
      (*Sites.back().getAsObject())["gpu"] =
          Object{{"verdict", S.Gpu}, {"teams", S.InTeams}};
  }
  return Object{{"path", toUtf8(File.Path)},
                {"changed", File.Text != File.Original},
                {"sites", std::move(Sites)}};
}

Object toJson(const Diagnostic &D) {
  return Object{
      {"name", nameOf(D.Id)},   {"severity", nameOf(severityOf(D.Id))},
      {"file", toUtf8(D.File)}, {"line", D.Line},
      {"column", D.Column},     {"message", toUtf8(D.Message)},
      {"fix", toUtf8(D.Fix)}};
}

std::string uriOf(StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += "%" + toHex(StringRef(&C, 1));
  return Uri;
}

Object sarifLocation(const Diagnostic &D) {
  Object File{{"uri", uriOf(D.File)}};
  if (!StringRef(D.File).starts_with("/"))
    File["uriBaseId"] = "SRCROOT";
  Object Place{{"artifactLocation", std::move(File)}};
  if (D.Line) {
    std::string Lead =
        toUtf8(StringRef(D.SourceLine).take_front(std::max(D.Column, 1U) - 1));
    auto Points = count_if(Lead, [](char C) { return (C & 0xC0) != 0x80; });
    Place["region"] =
        Object{{"startLine", D.Line}, {"startColumn", Points + 1}};
  }
  return Object{{"physicalLocation", std::move(Place)}};
}

StringRef sarifLevel(Diag Id) {
  return severityOf(Id) == Severity::Remark ? "note" : nameOf(severityOf(Id));
}

void print(Object Root, raw_ostream &Out) {
  Out << formatv("{0:2}\n", json::Value(std::move(Root)));
}

} // namespace

void writeJson(const Translation &T, StringRef Version, raw_ostream &Out) {
  Summary S = summarise(T);
  Object Totals = toJson(S.Sites), Constructs;
  Totals["changedFiles"] = S.ChangedFiles;
  Totals["warnings"] = S.Warnings;
  Totals["errors"] = S.Errors;
  for (const auto &[Name, Count] : S.ByConstruct)
    Constructs[Name] = toJson(Count);
  Array Files, Diagnostics;
  for (const TranslatedFile &File : T.Files)
    Files.push_back(toJson(File));
  for (const Diagnostic &D : T.Diagnostics)
    Diagnostics.push_back(toJson(D));
  print(Object{{"version", Version},
               {"summary", std::move(Totals)},
               {"constructs", std::move(Constructs)},
               {"files", std::move(Files)},
               {"diagnostics", std::move(Diagnostics)}},
        Out);
}

void writeSarif(const Translation &T, StringRef Version, StringRef Base,
                raw_ostream &Out) {
  Array Rules, Results;
  std::set<Diag> Seen;
  for (const Diagnostic &D : T.Diagnostics) {
    if (Seen.insert(D.Id).second)
      Rules.push_back(Object{
          {"id", nameOf(D.Id)},
          {"defaultConfiguration", Object{{"level", sarifLevel(D.Id)}}}});
    std::string Text = D.Message + (D.Fix.empty() ? "" : ". Fix: " + D.Fix);
    Results.push_back(Object{{"ruleId", nameOf(D.Id)},
                             {"level", sarifLevel(D.Id)},
                             {"message", Object{{"text", toUtf8(Text)}}},
                             {"locations", Array{sarifLocation(D)}}});
  }
  Object Driver{
      {"name", "leo2omp"}, {"version", Version}, {"rules", std::move(Rules)}};
  Object Root{{"uri", uriOf(Base.rtrim('/').str() + "/")}};
  Object Run{{"tool", Object{{"driver", std::move(Driver)}}},
             {"originalUriBaseIds", Object{{"SRCROOT", std::move(Root)}}},
             {"columnKind", "unicodeCodePoints"},
             {"results", std::move(Results)}};
  print(Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                           "errata01/os/schemas/sarif-schema-2.1.0.json"},
               {"version", "2.1.0"},
               {"runs", Array{std::move(Run)}}},
        Out);
}

} // namespace leo
