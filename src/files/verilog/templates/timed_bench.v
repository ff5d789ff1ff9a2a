// Runs one line, and writes every net to line.vcd. The line's first edge comes at 1 + LEAD picoseconds.
module main;
  localparam [63:0] PS = 1000, EDGE = {edge}, LEAD = {lead};

  reg tick = 0;
  board board (.tick(tick));

  task run(input integer edges);
    repeat (edges) begin
      #(LEAD * PS) tick = ~tick;
      #((EDGE - LEAD) * PS);
    end
  endtask

  initial begin
    $dumpfile("line.vcd");
{dumps}
    #PS;
{script}
    $finish;
  end
endmodule
