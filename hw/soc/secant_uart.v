// A transmitter: eight data bits, no parity, one stop bit.
module secant_uart #(
    parameter [7:0] CYCLES_A_BIT = 217
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       send,  // ignored unless it is idle
    input  wire [7:0] data,
    output wire       idle,
    output wire       tx
);
  reg [8:0] frame;
  reg [3:0] bits_left;
  reg [7:0] cycles_left;
  assign idle = bits_left == 0;
  assign tx = frame[0];

  always @(posedge clk)
    if (rst) {frame, bits_left} <= {9'h1ff, 4'd0};
    else if (idle) begin
      if (send) {frame, bits_left, cycles_left} <= {data, 1'b0, 4'd10, CYCLES_A_BIT};
    end else if (cycles_left == 1)
      {frame, bits_left, cycles_left} <= {1'b1, frame[8:1], bits_left - 4'd1, CYCLES_A_BIT};
    else cycles_left <= cycles_left - 1;
endmodule
