#include "Fortran/Entities.h"
#include "flang/Semantics/tools.h"

namespace leo::fortran {
namespace {

Entity::Form formOf(const sema::Symbol &S) {
  if (sema::IsAllocatable(S))
    return Entity::Allocatable;
  if (sema::IsPointer(S))
    return Entity::Pointer;
  if (sema::IsAssumedSizeArray(S))
    return Entity::AssumedSize;
  if (sema::IsAssumedShape(S))
    return Entity::AssumedShape;
  return S.Rank() && (sema::IsDummy(S) || sema::IsAutomatic(S) ||
                      S.test(Flag::CrayPointee))
             ? Entity::Adjustable
             : Entity::Fixed;
}

bool hasAllocatableParts(const sema::Symbol &S) {
  const sema::DerivedTypeSpec *Type =
      S.GetType() ? S.GetType()->AsDerived() : nullptr;
  return Type && Type->GetScope() &&
         sema::FindAllocatableUltimateComponent(*Type);
}

} // namespace

unsigned EntityTable::lineOf(const char *At) const {
  if (!At)
    return 0;
  const parser::AllCookedSources &Cooked = Context.allCookedSources();
  const auto Range = Cooked.GetProvenanceRange(parser::CharBlock(At));
  const auto Found = Range
                         ? Cooked.allSources().GetSourcePosition(Range->start())
                         : std::nullopt;
  return Found && Found->sourceFile->path() == R.Path ? Found->trueLineNumber
                                                      : 0;
}

unsigned EntityTable::numberOf(const sema::Symbol &Local) {
  const sema::Symbol &S = Local.GetUltimate();
  const auto [Known, IsNew] = Numbers.emplace(&S, All.size());
  const unsigned Number = Known->second;
  if (IsNew) {
    All.emplace_back();
    Entity E = describe(S);
    All[Number] = std::move(E);
  }
  return Number;
}

Entity EntityTable::describe(const sema::Symbol &S) {
  Entity E{S.name().ToString()};
  E.Declared = lineOf(S.name().begin());
  E.IsImplicit = S.test(Flag::Implicit);
  const auto *Object = S.detailsIf<sema::ObjectEntityDetails>();
  if (sema::IsProcedure(S) && !sema::IsProcedurePointer(S) &&
      !sema::IsDummy(S)) {
    E.What = S.attrs().test(sema::Attr::INTRINSIC) ? Entity::Constant
                                                   : Entity::Procedure;
    // A function that has a type and no EXTERNAL is classed as internal too.
    const bool IsLocal =
        sema::ClassifyProcedure(S) == sema::ProcedureDefinitionClass::Internal;
    E.IsInternal = IsLocal && S.has<sema::SubprogramDetails>();
    E.IsImplicit = IsLocal && !E.IsInternal;
  } else if (sema::IsNamedConstant(S) || S.has<sema::DerivedTypeDetails>() ||
             S.has<sema::MiscDetails>() || S.has<sema::GenericDetails>() ||
             S.has<sema::CommonBlockDetails>() ||
             S.has<sema::NamelistDetails>()) {
    E.What = Entity::Constant;
  } else if (Object || S.has<sema::EntityDetails>()) {
    E.What = Entity::Variable;
  }
  if (const auto *Link = S.detailsIf<sema::AssocEntityDetails>();
      Link && Link->expr() && !Link->isTypeGuard() && !Link->rank()) {
    E.What = Entity::Variable;
    E.Rank = S.Rank();
    E.Held = E.Rank ? Entity::AssumedShape : Entity::Fixed;
    E.IsContiguous = !E.Rank;
    E.LowerBounds.resize(E.Rank);
    // What it stands for may be a constant.
    E.IsReadOnly = !Fortran::evaluate::IsVariable(*Link->expr());
    if (const sema::Symbol *Base =
            Fortran::evaluate::GetFirstSymbol(*Link->expr()))
      E.IsReadOnly |= sema::IsIntentIn(*Base) && !sema::IsPointer(*Base);
    if (hasAllocatableParts(S))
      E.What = Entity::Other;
  }
  if (!Object)
    return E;

  E.Held = formOf(S);
  E.Rank = S.Rank();
  if (const sema::Symbol *Block = sema::FindCommonBlockContaining(S)) {
    E.Where = Entity::InCommon;
    E.Owner = Block->name().ToString();
    E.IsThreadPrivate = Block->test(Flag::OmpThreadprivate);
  } else if (S.owner().kind() == sema::Scope::Kind::Module) {
    E.Where = Entity::InModule;
    E.Owner = S.owner().GetName()->ToString();
  } else if (sema::IsDummy(S)) {
    E.Where = Entity::Dummy;
  } else if (S.owner().kind() != sema::Scope::Kind::MainProgram &&
             !S.owner().IsDerivedType() && sema::IsSaved(S)) {
    E.Where = Entity::Saved;
  }
  E.IsReadOnly = sema::IsIntentIn(S) && !sema::IsPointer(S);
  E.IsInitialized = Object->init() || S.test(Flag::InDataStmt);
  E.IsOptional = sema::IsOptional(S);
  E.IsDeclaredTarget = S.test(Flag::OmpDeclareTarget);
  E.IsThreadPrivate |= S.test(Flag::OmpThreadprivate);
  E.IsContiguous =
      !E.Rank || S.attrs().test(sema::Attr::CONTIGUOUS) ||
      (E.Held != Entity::Pointer && E.Held != Entity::AssumedShape);
  for (const sema::ShapeSpec &Dimension : Object->shape()) {
    const auto Bound =
        Fortran::evaluate::ToInt64(Dimension.lbound().GetExplicit());
    E.LowerBounds.push_back(Bound ? std::to_string(*Bound) : "");
  }
  const sema::DerivedTypeSpec *Type =
      S.GetType() ? S.GetType()->AsDerived() : nullptr;
  if (!Type || !Type->GetScope())
    return E;
  E.IsDerived = true;
  E.HasAllocatableParts = hasAllocatableParts(S);
  for (const auto &[Name, Part] : *Type->GetScope())
    E.HasNestedParts |= !sema::IsPointer(*Part) &&
                        !Part->test(Flag::ParentComp) &&
                        hasAllocatableParts(*Part);
  for (const std::string &Word : R.Words)
    if (const sema::Symbol *Part =
            Type->GetScope()->FindComponent(parser::CharBlock(Word)))
      E.Components[Word] = numberOf(*Part);
  return E;
}

} // namespace leo::fortran
