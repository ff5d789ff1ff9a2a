// Drives the bench under Verilator.
#include "Vbench.h"

int main(int argc, char** argv) {
  VerilatedContext context;
  context.commandArgs(argc, argv);
  Vbench bench(&context);
  while (!context.gotFinish()) {
    for (bool advance : {false, true}) {
      bench.advance = advance;
      bench.eval();
    }
    for (uint32_t edges = bench.edges; edges > 0; edges--) {
      bench.tick = !bench.tick;
      bench.eval();
    }
  }
  bench.final();
}
