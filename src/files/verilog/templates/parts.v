// Every change of `tick` is one edge of the crystal. Gates take no time, and whatever stores a value takes it as
// it stood before that edge, so old data wins every race.
`ifdef VERILATOR
`define EACH_TICK always @(posedge tick or negedge tick)
`define SETTLE
`else
// An event-driven simulator sees an edge when `tick` gets its first value, and needs a delay to keep
// clocks, sets and clears from acting before the gates have settled.
`define EACH_TICK always @(posedge tick or negedge tick) if ($time > 0)
`define SETTLE #1
`endif
