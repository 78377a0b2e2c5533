// RUN: $(leo2omp --links)/mpiicc -openmp %s -o %t
// RUN: mpirun --allow-run-as-root --oversubscribe --mca btl self,vader -n 2 %t \
// RUN:   | FileCheck %s
// CHECK: rank 0 on card 0, rank 1 on card 1

#include <mpi.h>
#include <offload.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, card = -1, cards[2];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#pragma offload target(mic : rank) out(card)
  card = _Offload_get_device_number();
  MPI_Gather(&card, 1, MPI_INT, cards, 1, MPI_INT, 0, MPI_COMM_WORLD);
  if (rank == 0)
    printf("rank 0 on card %d, rank 1 on card %d\n", cards[0], cards[1]);
  return MPI_Finalize();
}
