// Drives the bench in an event-driven simulator.
module main;
  // The first half is for clocks to ripple, and the second for KEEP.
  localparam EDGE = 100;

  reg advance = 0, tick = 0;
  wire [31:0] edges;

  bench bench (.advance(advance), .tick(tick), .edges(edges));

  initial
    forever begin
      #EDGE advance = 1;
      #EDGE advance = 0;
      repeat (edges) #EDGE tick = ~tick;
    end
endmodule
