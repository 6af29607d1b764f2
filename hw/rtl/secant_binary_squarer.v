// Squaring in GF(2^BITS): spread the bits apart, then fold twice.
module secant_binary_squarer #(
    parameter integer BITS = 163
) (
    input  wire [BITS-1:0] a,
    output wire [BITS-1:0] square
);
  // No polynomial has a second term above z^74, so the first fold overflows by fewer bits than that.
  localparam integer OVERFLOW = 74;

  wire [2*BITS-1:0] spread;
  genvar i;
  generate
    for (i = 0; i < BITS; i = i + 1) begin : bits
      assign spread[2*i+:2] = {1'b0, a[i]};
    end
  endgenerate

  wire [BITS+OVERFLOW-1:0] once;
  secant_binary_fold #(
      .BITS(BITS),
      .HIGH(BITS),
      .KEPT(BITS + OVERFLOW)
  ) first (
      .wide  (spread),
      .folded(once)
  );
  secant_binary_fold #(
      .BITS(BITS),
      .HIGH(OVERFLOW)
  ) second (
      .wide  (once),
      .folded(square)
  );
endmodule
