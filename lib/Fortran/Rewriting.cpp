#include "Fortran/Rewriting.h"
#include "Fortran/Layout.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace leo::fortran {

bool Version::failed() const {
  return any_of(Findings, [](const Finding &F) {
    return severityOf(F.Id) == Severity::Error;
  });
}

const Scope *Parse::scopeAt(unsigned Line) const {
  for (const Scope &S : reverse(Seen.Scopes))
    if (S.Extent.holds(Line))
      return &S;
  return nullptr;
}

const Executable *Parse::executableAt(unsigned Line) const {
  const auto Found = find_if(Seen.Executables, [&](const Executable &E) {
    return E.Extent.First == Line;
  });
  return Found == Seen.Executables.end() ? nullptr : &*Found;
}

const Executable *Parse::next(const Executable &E) const {
  for (const Executable &Later :
       ArrayRef(Seen.Executables).drop_front(&E - Seen.Executables.data() + 1))
    if (Later.Parent == E.Parent)
      return &Later;
    else if (Later.Extent.First > E.BlockLast)
      break;
  return nullptr;
}

ArrayRef<Mention> Parse::mentionsIn(Lines Extent) const {
  const ArrayRef<Mention> All = Seen.Mentions;
  auto From = [&](unsigned Line) {
    return partition_point(All,
                           [&](const Mention &M) { return M.Line < Line; });
  };
  return {From(Extent.First), From(std::max(Extent.First, Extent.Last + 1))};
}

std::vector<Mention> Parse::sharedMentionsIn(Lines Extent) const {
  std::vector<Mention> Shared;
  copy_if(mentionsIn(Extent), std::back_inserter(Shared),
          [&](const Mention &M) { return !Extent.holds(M.PrivateAt); });
  return Shared;
}

std::pair<std::string, const Entity *> Parse::partOf(
    const Mention &M,
    function_ref<bool(const std::string &, const Entity &)> Divides) const {
  std::string Text = M.Name;
  const Entity *Part = &Seen.Entities[M.Of];
  for (const std::string &Name : M.Members) {
    const auto Member = Part->Components.find(Name);
    if (Member == Part->Components.end() || Part->Rank ||
        (Text != M.Name && Part->Held != Entity::Fixed) ||
        !Divides(Text, *Part))
      break;
    Text += "%" + Name;
    Part = &Seen.Entities[Member->second];
  }
  return {Text, Part};
}

Position Parse::positionOf(unsigned Line) const {
  return {Text.Lines[Line].In, Text.Lines[Line].Offset};
}

Insertion Parse::after(unsigned Line, std::string Added) const {
  const Flat::Line &L = Text.Lines[Line];
  return {L.In, L.In->lineEnd(L.Offset), std::move(Added)};
}

Finding Parse::whyUnparsed(unsigned At) const {
  if (Seen.Errors.empty())
    return {Diag::MisplacedDirective,
            At,
            {"it is not among the statements of a procedure"}};
  const auto &[Line, Message] = Seen.Errors.front();
  std::string Why = StringRef(Message).split('\n').first.str();
  if (const Position Place =
          Line < Text.Lines.size() ? positionOf(Line) : Position())
    Why += " (" + StringRef(Place.File->Path).rsplit('/').second.str() + ":" +
           std::to_string(Place.File->lineOfOriginal(Place.Offset)) + ")";
  if (!Text.Missing.empty())
    Why += "; '" + Text.Missing.front() + "' was not found";
  return {Diag::Unparsed, At, {Why}};
}

void Rewriting::add(const Parse &P, const Flat::Met &M, Version V) {
  V.In = &P.Chosen;
  Versions[{M.In, M.D->Begin}].push_back(std::move(V));
}

void Rewriting::declare(const Parse &P, const Scope &In, Place Where,
                        const std::string &Statement) {
  const Flat::Line &Head = P.Text.Lines[In.Extent.First];
  unsigned Line = Where == AmongUses       ? In.Header
                  : Where == AfterImplicit ? In.Preamble
                                           : In.Declarations;
  // It must hold wherever the scope does, so it leaves includes and arms.
  while (Line && P.Text.Lines[Line].Includer != Head.Includer)
    Line = P.Text.Lines[Line].Includer;
  unsigned Offset = Line ? P.after(Line, "").Offset : Head.Offset;
  for (const Arm *A = Head.In->conditionals().armAt(Offset - (Line != 0));
       A && !A->holds(Head.Offset) && !A->Group->Close.empty(); A = A->Parent)
    Offset = Head.In->lineEnd(A->Group->Close.front().Offset);
  // Flang allows no compiler directive between USE statements.
  for (unsigned At = Offset;
       Where == AmongUses && At < Head.In->Original.size() &&
       Head.In->Style.isComment(Head.In->lineAt(At)) &&
       !Head.In->Directives.contains(At);
       At = Head.In->lineEnd(At))
    if (Head.In->lineAt(At).ltrim().substr(1).starts_with_insensitive("dir$"))
      Offset = Head.In->lineEnd(At);
  unsigned &Known = Declarations[{Head.In, Head.Offset, Where, Statement}];
  Known = std::max(Known, Offset);
}

void Rewriting::useRuntime(const Parse &P, unsigned Line) {
  if (const Scope *In = P.scopeAt(Line))
    declare(P, *In, AmongUses, "use leo");
}

void Rewriting::finish() {
  for (const auto &[Key, Offset] : Declarations) {
    const auto &[In, Head, Where, Statement] = Key;
    unsigned Like = Offset;
    while (Like < In->Original.size() &&
           (In->Style.isComment(In->lineAt(Like)) ||
            In->lineAt(Like).starts_with("#")))
      Like = In->lineEnd(Like);
    Layout Out(*In, Like < In->Original.size() ? Like : Head);
    if (StringRef Words = Statement; Words.consume_front("!$omp "))
      Out.directive(Words.str());
    else
      Out.code(Statement);
    Edits[In].push_back({Offset, Offset, Out.take()});
  }
}

std::string whyUnmappable(const std::string &Designator, const Entity &E) {
  if (!E.HasNestedParts && (!E.HasAllocatableParts || E.Held != Entity::Fixed ||
                            !StringRef(Designator).contains('%')))
    return "";
  return "Flang cannot map '" + Designator +
         "' whole, as its allocatable parts are nested";
}

std::vector<Clause> splitClauses(const TokenList &Tokens) {
  std::vector<Clause> Clauses;
  int Depth = 0;
  for (const Token &T : Tokens) {
    Depth -= T.is(")");
    if (Depth > 0)
      Clauses.back().Inside.push_back(T);
    else if (T.is("(") ? Clauses.empty() : !T.is(")") && !T.is(","))
      Clauses.push_back(
          {T.is("(") ? "" : StringRef(T.Text).lower(), {}, T.Offset});
    Depth = std::max(Depth, 0) + T.is("(");
  }
  return Clauses;
}

std::vector<TokenList> splitAtCommas(const TokenList &Tokens) {
  std::vector<TokenList> Items(!Tokens.empty());
  int Depth = 0;
  for (const Token &T : Tokens)
    if (!(Depth += T.is("(") - T.is(")")) && T.is(","))
      Items.emplace_back();
    else
      Items.back().push_back(T);
  return Items;
}

std::vector<std::string> itemsOf(const TokenList &Tokens) {
  std::vector<std::string> Items;
  for (const TokenList &Item : splitAtCommas(Tokens)) {
    Items.emplace_back();
    for (const Token &T : Item)
      Items.back() += StringRef(T.Text).lower();
  }
  return Items;
}

std::pair<TokenList, TokenList> splitAtColon(const TokenList &Tokens) {
  int Depth = 0;
  for (auto T = Tokens.begin(); T != Tokens.end(); ++T)
    if (!(Depth += T->is("(") - T->is(")")) && T->is(":"))
      return {{Tokens.begin(), T}, {T + 1, Tokens.end()}};
  return {{}, Tokens};
}

} // namespace leo::fortran
