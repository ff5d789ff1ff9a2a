// Plays script.hex to the board. Each rise of `advance` carries out one command, and the caller then changes
// `tick` as many times as `edges` says. After +frames=N frames (default 1) it writes each layer's picture.
module bench (input advance, input tick, output reg [31:0] edges);
  localparam RUN = 0, SET = 1, LOAD = 2, FRAME = 3, JUMP = 4;
  localparam WIDTH = {width}, HEIGHT = {height};

  reg [31:0] script [0:{script length} - 1];
  reg [7:0] raw_values [0:256 * {layers} - 1];
  integer at = 0, frame = 0, frames, index, file;

  board board (.tick(tick));

  initial begin
    $readmemh("script.hex", script);
    $readmemh("raw-values.hex", raw_values);
    if (!$value$plusargs("frames=%d", frames)) frames = 1;
  end

  always @(posedge advance) begin
    edges = 0;
    case (script[at])
      RUN: begin
        edges = script[at + 1];
        at = at + 2;
      end
      SET: begin
        case (script[at + 1])
{sets}
          default: ;
        endcase
        at = at + 3;
      end
      LOAD: begin
        for (index = 0; index < script[at + 3]; index = index + 1)
          case (script[at + 1])
{loads}
            default: ;
          endcase
        at = at + 4 + script[at + 3];
      end
      FRAME: begin
        $display("frames done: %0d", frame);
        $fflush();
        if (frame == frames) begin
{pictures}
          $finish;
        end
        frame = frame + 1;
        at = at + 1;
      end
      JUMP: at = script[at + 1];
    endcase
  end
endmodule
