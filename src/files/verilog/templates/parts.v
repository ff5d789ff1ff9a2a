// Every change of `tick` is one edge of the crystal. Gates take no time, and whatever stores a value takes it as
// it stood before that edge, so old data wins every race.
//
// EACH_TICK acts on every edge. KEEP makes `copy` hold what `value` had settled to before the present edge.
// SETTLE keeps a clock, set or clear from acting before the gates have settled.
`ifdef VERILATOR
`define EACH_TICK always @(posedge tick or negedge tick)
`ifdef BENCH
// A command of the bench can raise a clock between two edges, so the copies are also taken before each command.
`define KEEP(copy, value) always @(posedge tick or negedge tick or negedge bench.advance) copy <= value;
`else
`define KEEP(copy, value) `EACH_TICK copy <= value;
`endif
`define SETTLE
`else
// An event-driven simulator is far quicker with delays. Edges must be 100 units apart.
`define EACH_TICK initial #1 forever @(tick)
`define KEEP(copy, value) always begin #50 copy = value; @(value); end
`define SETTLE #1
`endif
