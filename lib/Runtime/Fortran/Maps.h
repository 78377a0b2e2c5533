// Gives Flang's maps of allocatables and pointers the meaning of a plain map.
//
// Flang 22 maps an array's descriptor along with its data, and with the same
// modifiers. So `present` fails on a descriptor, a data directive leaves one of
// the stack in the device's table, a second map of a module's array resets the
// device's descriptor to the host's address, and use_device_addr gives that
// address too. Here a data directive acts on the data alone, and a descriptor
// that lives on the device is written by hand.

#ifndef LEO_RUNTIME_FORTRAN_MAPS_H
#define LEO_RUNTIME_FORTRAN_MAPS_H

#include "Abi.h"
#include "Fortran/Gaps.h"
#include <vector>

namespace leo::fortran {

/// Whether this thread has a length pending, or Args map a descriptor.
bool needsMending(const abi::KernelArguments &Args);

/// Makes the item of this thread's next directive that starts at Host.Begin as
/// long as Host.
void setLength(Range Host);

/// Flang maps a section of a `declare target` array from the array's first
/// element. This names a section of the thread's next directive.
void expectSection(const void *Array, Range Section);
/// Flang maps an object's allocatable components with it. This has the thread's
/// next directive leave them out, as OpenACC does.
void expectShallowMaps();
/// Applies those two. It changes the compiler's own arrays,
/// which the end of a `target data` construct passes again.
void applyAnnouncements(abi::KernelArguments &Args);

class Maps {
public:
  /// Changes the arrays of C. Returned is the compiler's own array of bases.
  void mend(Construct &C, void **Returned);

  /// After and before a data directive, for the arrays that have gaps.
  void copyIn(int Device);
  void copyOut(int Device);

  /// After an Enter or an Exit: points the device's descriptors at what is
  /// there now.
  void attach(int Device) const;

  /// A region's arrays are mapped before it, so that they can be attached.
  void enter(abi::KernelArguments &Args, int Device);
  void leave(int Device);

private:
  struct Array {
    char *Address;           ///< Of the descriptor.
    std::vector<char> Bytes; ///< Its value when the directive was issued.
    unsigned Item;
    Range Data;
    int64_t Flags;
    /// For use_device_addr, where the compiler expects a descriptor's address.
    std::vector<void **> Results = {};

    std::vector<char> onDevice(int Device) const;
  };
  std::vector<Array> Arrays;
  std::vector<GappedArray> Gapped;
  /// Where libomptarget leaves a device address, and where the compiler looks.
  std::vector<std::pair<void **, void **>> Addresses;
};

} // namespace leo::fortran

#endif
