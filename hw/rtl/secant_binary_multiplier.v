// One step of digit-serial multiplication in GF(2^BITS), top digit first:
//
//   next = sum * z^DIGIT + a * digit
module secant_binary_multiplier #(
    parameter integer BITS  = 163,
    parameter integer DIGIT = 82
) (
    input  wire [ BITS-1:0] sum,
    input  wire [ BITS-1:0] a,
    input  wire [DIGIT-1:0] digit,
    output wire [ BITS-1:0] next
);
  wire [BITS+DIGIT-1:0] row = {{DIGIT{1'b0}}, a};

  // a * digit, summed in a tree of depth log2(DIGIT). Node n has the children 2n and 2n + 1, and
  // the leaves are the nodes from DIGIT on.
  genvar n;
  generate
    for (n = 2 * DIGIT - 1; n > 0; n = n - 1) begin : tree
      wire [BITS+DIGIT-1:0] rows;
      if (n >= DIGIT) begin : leaf
        assign rows = digit[n-DIGIT] ? row << (n - DIGIT) : 0;
      end else begin : node
        assign rows = tree[2*n].rows ^ tree[2*n+1].rows;
      end
    end
  endgenerate

  // The overflow has at most 82 bits, which one fold reduces in each of the fields.
  secant_binary_fold #(
      .BITS(BITS),
      .HIGH(DIGIT)
  ) fold (
      .wide  ({sum, {DIGIT{1'b0}}} ^ tree[1].rows),
      .folded(next)
  );
endmodule
