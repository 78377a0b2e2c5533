#!/bin/sh
# Stands in for Intel's archiver, linker and MPI drivers, by the name of its link.

here=$(dirname -- "$(readlink -f -- "$0")")
export OMPI_CC="$here/icc" OMPI_CXX="$here/icpc"
export MPICH_CC="$here/icc" MPICH_CXX="$here/icpc"
export OMPI_FC="$here/ifort" MPICH_FC="$here/ifort"

case ${0##*/} in
xiar) tool='ar' ;;
xild) tool='ld' ;;
mpiicc) exec mpicc "$@" ;;
mpiicpc) exec mpicxx "$@" ;;
mpiifort) exec mpifort "$@" ;;
*)
  echo "$0: run this as xiar, xild, mpiicc, mpiicpc or mpiifort" >&2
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
