// Drives the bench in an event-driven simulator.
module main;
  // Longer than any chain of clocks takes to settle.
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
