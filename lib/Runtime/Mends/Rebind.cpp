#include "Mends/Rebind.h"
#include "Abi.h"
#include "Stop.h"
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <span>
#include <sys/mman.h>
#include <unistd.h>

namespace leo {

bool rebindIn(const void *Inside, const char *Name, void *Replacement) {
  Dl_info Info;
  link_map *Library = nullptr;
  dladdr1(Inside, &Info, reinterpret_cast<void **>(&Library), RTLD_DL_LINKMAP);
  uintptr_t Dynamic[DT_JMPREL + 1] = {};
  for (const Elf64_Dyn *D = Library->l_ld; D->d_tag != DT_NULL; ++D)
    if (D->d_tag <= DT_JMPREL)
      Dynamic[D->d_tag] = D->d_un.d_val;
  const auto *Symbols = reinterpret_cast<const Elf64_Sym *>(Dynamic[DT_SYMTAB]);
  const auto *Names = reinterpret_cast<const char *>(Dynamic[DT_STRTAB]);

  // A function has one slot for calls, and another if its address is taken.
  const uintptr_t Page = getpagesize();
  bool Found = false;
  for (auto [Table, Size] :
       {std::pair{DT_RELA, DT_RELASZ}, {DT_JMPREL, DT_PLTRELSZ}})
    for (const Elf64_Rela &R :
         std::span(reinterpret_cast<const Elf64_Rela *>(Dynamic[Table]),
                   Dynamic[Size] / sizeof(Elf64_Rela))) {
      if (std::strcmp(Names + Symbols[ELF64_R_SYM(R.r_info)].st_name, Name) !=
          0)
        continue;
      const uintptr_t Slot = Library->l_addr + R.r_offset;
      if (mprotect(reinterpret_cast<void *>(Slot & -Page), Page,
                   PROT_READ | PROT_WRITE))
        stop("cannot redirect the calls to %s", Name);
      *reinterpret_cast<void **>(Slot) = Replacement;
      Found = true;
    }
  return Found;
}

void rebind(const char *Name, void *Replacement) {
  if (!rebindIn(reinterpret_cast<void *>(abi::__tgt_register_lib), Name,
                Replacement))
    stop("this libomptarget does not call %s, so libleo cannot mend it", Name);
}

} // namespace leo
