// Checks the target directives that a program already has, and gets round what
// Flang 22 mistranslates in them.

#include "Fortran/Layout.h"
#include "Fortran/Rewriting.h"
#include "Record/Facts.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace leo::fortran {
namespace {

std::string rootOf(const std::string &Item) {
  return Item.substr(0, Item.find_first_of("(%"));
}

/// What a name in the directive on a line means, or null.
const Entity *lookUp(const Parse &P, unsigned Line, const std::string &Name) {
  const auto &Visible = P.executableAt(Line)->Visible;
  if (const auto Found = Visible.find(Name); Found != Visible.end())
    return &P.Seen.Entities[Found->second];
  for (const Mention &M : P.mentionsIn({Line, Line}))
    if (M.Name == Name)
      return &P.Seen.Entities[M.Of];
  return nullptr;
}

/// Flang's module files do not say what is `declare target`.
bool mayBeOnDevice(const Entity &E) {
  return E.IsDeclaredTarget ||
         (E.Where != Entity::Local && E.Where != Entity::Dummy);
}

/// Root is the item's first name, if that is known.
bool mayHaveAllocatableParts(const Parse &P, const Entity *Root,
                             StringRef Item) {
  for (const StringRef Name : drop_begin(split(Item, '%'))) {
    if (!Root)
      break;
    const auto Part = Root->Components.find(rootOf(Name.str()));
    Root = Part == Root->Components.end() ? nullptr
                                          : &P.Seen.Entities[Part->second];
  }
  return !Root || Root->HasAllocatableParts;
}

/// For an item that is a name and its subscripts, those; or else nothing.
std::vector<std::string> subscriptsOf(const TokenList &Item) {
  const std::vector<Clause> Parts = splitClauses(Item);
  return Parts.size() == 1 ? itemsOf(Parts[0].Inside)
                           : std::vector<std::string>();
}

bool startsAtFirst(const Entity &E, ArrayRef<std::string> Subscripts) {
  return equal(Subscripts, E.LowerBounds, [](StringRef S, StringRef Lowest) {
    return is_contained({StringRef(), Lowest}, S.split(':').first);
  });
}

/// An earlier translation has left its calls before the directive.
bool isAnnounced(const Parse &P, unsigned Line) {
  const Executable *Own = P.executableAt(Line);
  for (const Executable &E : P.Seen.Executables)
    if (E.Parent == Own->Parent && E.Extent.Last < Line && P.next(E) == Own)
      return any_of(P.mentionsIn(E.Extent),
                    [](const Mention &M) { return M.Name == "leo_section"; });
  return false;
}

/// Whether a data directive before this one, in its scope, names a variable.
bool mayBePresent(const Parse &P, const Flat::Met &M, const std::string &Name) {
  const Scope *In = P.scopeAt(M.Line);
  return any_of(P.Text.Directives, [&](const Flat::Met &Other) {
    const auto Has = [&](StringRef Word) {
      return any_of(Other.D->Tokens, [&](const Token &T) {
        return Word.equals_insensitive(T.Text);
      });
    };
    return Other.Line < M.Line && In->Extent.holds(Other.Line) && Has("data") &&
           Has(Name);
  });
}

/// Whether the program maps a variable's components itself, or wants none.
bool mapsParts(const Parse &P, StringRef Name) {
  return any_of(P.Text.Directives,
                [&](const Flat::Met &Other) {
                  return StringRef(spell(Other.D->Tokens))
                      .contains_insensitive(Name.str() + "%");
                }) ||
         any_of(P.mentionsIn({0, ~0U - 1}),
                [](const Mention &M) { return M.Name == "leo_shallow"; });
}

/// Flang would lose the nested parts of an object that a map names whole.
void checkMaps(const Parse &P, const Flat::Met &M, ArrayRef<Clause> Clauses,
               Rewriting &Out) {
  for (const Clause &C : Clauses)
    for (const std::string &Item : itemsOf(splitAtColon(C.Inside).second))
      if (const Entity *E = C.Name == "map" ? lookUp(P, M.Line, Item) : nullptr;
          E && E->HasNestedParts && !mapsParts(P, Item))
        Out.Findings[M.In].insert(
            {Diag::UnsupportedItem, C.Offset, {whyUnmappable(Item, *E)}});
}

void checkOutputs(const Parse &P, const Flat::Met &M, const Clause &C,
                  ArrayRef<Mention> Body, Rewriting &Out) {
  const auto [Before, List] = splitAtColon(C.Inside);
  const std::vector<std::string> Modifiers = itemsOf(Before);
  if (C.Name != "map" || !is_contained(Modifiers, "from") ||
      is_contained(Modifiers, "present"))
    return;
  for (const std::string &Item : itemsOf(List)) {
    std::optional<Use> U;
    for (const Mention &Each : Body)
      if (Each.Name == rootOf(Item) && !StringRef(Item).contains('%')) {
        if (!U)
          U.emplace();
        U->Written |= Each.How != Mention::Read;
        if (P.Seen.Entities[Each.Of].IsDeclaredTarget)
          U->What.Root.Where = Variable::Marked;
      }
    if (U && U->readsUnsent() && !mayBePresent(P, M, rootOf(Item)))
      Out.Findings[M.In].insert({Diag::ReadsOutput, C.Offset, {rootOf(Item)}});
  }
}

/// Checks a region, and returns the clause that it lacks, or "".
std::string checkRegion(const Parse &P, const Flat::Met &M,
                        const Executable &Region, ArrayRef<Clause> Clauses,
                        Rewriting &Out) {
  unsigned First = M.Line;
  while (First < Region.Extent.Last && P.Text.Lines[First].Offset < M.D->End)
    ++First;
  std::vector<Mention> Body = P.sharedMentionsIn(Region.Extent);
  erase_if(Body, [&](const Mention &Each) { return Each.Line < First; });
  std::set<std::string> Named;
  for (const Clause &C : Clauses) {
    checkOutputs(P, M, C, Body, Out);
    for (const std::string &Item : itemsOf(splitAtColon(C.Inside).second))
      Named.insert(rootOf(Item));
  }

  // Unasked, Flang maps only the allocatable parts of such an object.
  std::set<std::string> Unmapped;
  for (const Mention &Each : Body) {
    const Entity &E = P.Seen.Entities[Each.Of];
    if (!E.HasAllocatableParts || (E.HasNestedParts && E.IsDeclaredTarget) ||
        Region.Extent.holds(Each.Block) || Named.contains(Each.Name))
      continue;
    const auto [Text, Part] =
        P.partOf(Each, [](const std::string &, const Entity &Whole) {
          return Whole.HasAllocatableParts;
        });
    // Nor does a map of all of it reach those inside a component.
    const std::string Why = whyUnmappable(Text, *Part);
    if (!Why.empty() && !mayBePresent(P, M, Each.Name))
      Out.Findings[M.In].insert({Diag::UnsupportedItem, M.D->At, {Why}});
    else if (E.HasNestedParts && Why.empty())
      Unmapped.insert(Text);
    else if (!Each.Members.empty() &&
             (E.Rank || Part->Held != Entity::Allocatable))
      Unmapped.insert(Each.Name);
  }
  return Unmapped.empty() ? "" : " map(tofrom: " + join(Unmapped, ", ") + ")";
}

} // namespace

std::string announce(const Parse &P, const Flat::Met &M,
                     ArrayRef<Clause> Clauses, Rewriting &Out) {
  // libleo pairs the calls for an array with its items, in order.
  std::vector<std::pair<std::string, std::string>> Sections;
  std::set<std::string> Misplaced;
  std::string Guard;
  bool IsShallow = false;
  for (const Clause &C : Clauses) {
    const TokenList List = splitAtColon(C.Inside).second;
    if (C.Name == "if")
      Guard = "if (" + StringRef(spell(List)).trim().str() + ") ";
    if (!is_contained({"map", "to", "from"}, C.Name))
      continue;
    for (const TokenList &Item : splitAtCommas(List)) {
      if (Item.empty())
        continue;
      const std::string &Array = Item[0].Text;
      const Entity *E = lookUp(P, M.Line, StringRef(Array).lower());
      const std::vector<std::string> Subscripts = subscriptsOf(Item);
      IsShallow |= M.D->What == DirectiveLines::OpenACC && C.Name == "map" &&
                   mayHaveAllocatableParts(P, E, itemsOf(Item)[0]);
      if (Subscripts.empty())
        continue;
      Sections.emplace_back(Array, StringRef(spell(Item)).trim());
      if (!E || !E->Rank ||
          (E->Held == Entity::Fixed && mayBeOnDevice(*E) &&
           !startsAtFirst(*E, Subscripts)))
        Misplaced.insert(StringRef(Array).lower());
    }
  }
  if ((Misplaced.empty() && !IsShallow) || isAnnounced(P, M.Line))
    return "";
  Layout Text(*M.In, M.D->Begin);
  for (const auto &[Array, Section] : Sections)
    if (Misplaced.contains(StringRef(Array).lower()))
      Text.code(Guard + "call leo_section(" + Array + ", " + Section + ")");
  if (IsShallow)
    Text.code(Guard + "call leo_shallow()");
  Out.useRuntime(P, M.Line);
  return Text.take();
}

void rewriteTarget(const Parse &P, const Flat::Met &M, Rewriting &Out) {
  const Executable *Construct = P.executableAt(M.Line);
  if (!Construct)
    return;
  const std::vector<Clause> Clauses = splitClauses(M.D->Tokens);
  checkMaps(P, M, Clauses, Out);
  const std::string Calls = announce(P, M, Clauses, Out);
  const std::string Lacking =
      Construct->What == Executable::Target &&
              (Clauses.empty() || Clauses[0].Name != "data")
          ? checkRegion(P, M, *Construct, Clauses, Out)
          : "";
  if (Calls.empty() && Lacking.empty())
    return;
  Layout Text(*M.In, M.D->Begin);
  Text.directive(
      StringRef("target " + StringRef(spell(M.D->Tokens)).trim().str())
          .rtrim()
          .str() +
      Lacking);
  Out.add(P, M, {Calls + Text.take()});
}

} // namespace leo::fortran
