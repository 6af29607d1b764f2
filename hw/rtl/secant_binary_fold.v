// One step of reduction in GF(2^BITS): replaces z^BITS by the lower terms of the field's polynomial
// in SEC 2. The result is reduced if HIGH is at most BITS less the degree of those terms.
module secant_binary_fold #(
    parameter integer BITS = 163,
    parameter integer HIGH = 1,     // the bits of `wide` from z^BITS up
    parameter integer KEPT = BITS   // the bits of the result
) (
    input  wire [BITS+HIGH-1:0] wide,
    output wire [     KEPT-1:0] folded
);
  wire [KEPT-1:0] high = {{(KEPT - HIGH) {1'b0}}, wide[BITS+:HIGH]};
  reg  [KEPT-1:0] low;
  always @* begin
    low = 0;
    low[BITS-1:0] = wide[BITS-1:0];
  end

  assign folded = low ^ high ^ (
      BITS == 163 ? (high << 3) ^ (high << 6) ^ (high << 7) :
      BITS == 233 ? high << 74 : (high << 5) ^ (high << 7) ^ (high << 12));
endmodule
