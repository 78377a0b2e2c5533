#include <dlfcn.h>

void check(void);

int main(void) {
#ifdef LIBRARY
  void *library = dlopen(LIBRARY, RTLD_NOW);
  ((void (*)(void))dlsym(library, "check"))();
  return dlclose(library);
#else
  check();
#endif
}
