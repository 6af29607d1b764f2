// x * y in two cycles: the products of 16-bit parts, which fit an FPGA's multipliers, then their sum.
module secant_word_multiplier #(
    parameter integer WIDTH = 32
) (
    input  wire               clk,
    input  wire               clear,
    input  wire               enable,
    input  wire [  WIDTH-1:0] x,
    input  wire [  WIDTH-1:0] y,
    output reg  [2*WIDTH-1:0] product  // of the operands that were last enabled
);
  localparam integer PART = WIDTH < 16 ? WIDTH : 16;
  localparam integer PARTS = WIDTH / PART;

  reg [2*PART*PARTS*PARTS-1:0] partials;
  always @(posedge clk) begin : multiply
    integer row, column;
    for (row = 0; row < PARTS; row = row + 1)
      for (column = 0; column < PARTS; column = column + 1)
        if (enable)
          partials[2*PART*(PARTS*row+column)+:2*PART] <=
              {{PART{1'b0}}, x[PART*row+:PART]} * {{PART{1'b0}}, y[PART*column+:PART]};
    if (clear) partials <= 0;
  end

  // The products on one diagonal do not overlap, so each diagonal is one term of the sum.
  always @* begin : add
    integer offset, row;
    reg [2*WIDTH-1:0] diagonal;
    product = 0;
    for (offset = 1 - PARTS; offset < PARTS; offset = offset + 1) begin
      diagonal = 0;
      for (row = 0; row < PARTS; row = row + 1)
        if (row + offset >= 0 && row + offset < PARTS)
          diagonal[PART*(2*row+offset)+:2*PART] = partials[2*PART*(PARTS*row+row+offset)+:2*PART];
      product = product + diagonal;
    end
  end
endmodule
