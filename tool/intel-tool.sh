#!/bin/sh
# Stands in for Intel's archiver, linker and MPI drivers, by the name of its link.

here=$(dirname -- "$(readlink -f -- "$0")")
export OMPI_CC="$here/icc" OMPI_CXX="$here/icpc"
export MPICH_CC="$here/icc" MPICH_CXX="$here/icpc"

case ${0##*/} in
xiar) tool='ar' ;;
xild) tool='ld' ;;
mpiicc) exec mpicc "$@" ;;
mpiicpc) exec mpicxx "$@" ;;
*)
  echo "$0: run this as xiar, xild, mpiicc or mpiicpc" >&2
  exit 2
  ;;
esac

# Intel's own options to these two, such as -qipo, come first.
while :; do
  case $1 in
  -q*ipo* | -qdiag* | -q*offload*) shift ;;
  *) exec "$tool" "$@" ;;
  esac
done
