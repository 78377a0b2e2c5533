/* The MKL release that the stand-ins present: the last for Knights Corner. */

#ifndef INTEL_MKL_VERSION
#define __INTEL_MKL__ 2017
#define __INTEL_MKL_MINOR__ 0
#define __INTEL_MKL_UPDATE__ 4
#define INTEL_MKL_VERSION 20170004
#endif
