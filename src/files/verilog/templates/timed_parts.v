// Every net changes on a whole picosecond. The femtoseconds after it put a part's own work in order: clocks act at 1,
// the data for the next clock is kept at 3, a RAM writes at 5, and the outputs are sent on their way at 11.
`timescale 1fs / 1fs
`define EACH_TICK initial #1 forever @(tick)
`define KEEP(copy, value) always begin #3 copy = value; @(value); end
`define SETTLE #1

// Tells a part's lanes when to look at its outputs, and which of its pins have just changed.
module watch #(parameter PINS = 1, OUTPUTS = 1) (
  input [PINS - 1:0] pins, input [OUTPUTS - 1:0] outputs, output reg tick = 0, output reg look = 0,
  output reg [63:0] changed = 0
);
  reg [PINS - 1:0] seen;
  initial begin
    #20 seen = pins;
    forever begin
      @(pins or outputs) #5 tick = ~tick;
      #5 changed = pins ^ seen;
      seen = pins;
      look = ~look;
    end
  end
endmodule

// An inertial delay, in picoseconds. If `aim` goes back before `out` has followed it, `out` does not change.
// It starts at START, with a change due at DUE unless that is negative.
module lane #(parameter START = 0, DUE = -1) (
  input look, input aim, input [31:0] rise, input [31:0] fall, output reg out = START
);
  reg heading = START ^ (DUE >= 0);
  integer sent = 0, arrived = -1;
  initial begin
    #20 if (DUE >= 0) arrived <= #(64'd1000 * (DUE + 1) - 20) sent;
    forever begin
      @(look) #1 if (aim !== heading) begin
        heading = aim;
        sent = sent + 1;
        if (heading !== out) arrived <= #(64'd1000 * (heading ? rise : fall) - $time % 1000) sent;
      end
    end
  end
  always @(arrived) if (arrived == sent) out = heading;
endmodule
