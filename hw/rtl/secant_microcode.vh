// The fields of a microinstruction of the Montgomery datapath. Each asks the multiply-add core for
//
//   (carry, low) = x * y + c + carry
//
// on each word j of a row. A long row has one word more, in which x * y is zero, to take the carry.
// The round i counts the words of b, p is register 15, and `over` is the bit above the words of t.
`ifndef SECANT_MICROCODE_VH
`define SECANT_MICROCODE_VH

`define X_ONE 2'd0
`define X_A   2'd1
`define X_M   2'd2

`define Y_ZERO   3'd0
`define Y_FACTOR 3'd1  // -1/p mod 2^WIDTH
`define Y_B_I    3'd2  // word i of b, for the whole row
`define Y_B      3'd3
`define Y_NOT_B  3'd4
`define Y_P      3'd5
`define Y_NOT_P  3'd6

`define C_ZERO    3'd0
`define C_A       3'd1
`define C_T       3'd2
`define C_PARTIAL 3'd3  // t, which is zero in round 0 and has `over` as its last word
`define C_OVER    3'd4
`define C_PICK    3'd5  // flag ? a : b

// The carry into word 0.
`define IN_ZERO    2'd0
`define IN_ONE     2'd1
`define IN_CARRY   2'd2
`define IN_LITERAL 2'd3

`define TO_NOWHERE 3'd0
`define TO_D       3'd1
`define TO_T       3'd2  // and word 0 to m
`define TO_T_DOWN  3'd3  // word j - 1 of t: the division by 2^WIDTH
`define TO_M       3'd4  // leaves the carry alone, so that it can interrupt a row

// What the carry out of the last word does. While `mask` is low, x * y and IN_ONE count as zero.
`define OUT_NOTHING   2'd0
`define OUT_OVER      2'd1
`define OUT_NOT_BELOW 2'd2  // mask = the subtraction, with `over`, did not borrow
`define OUT_BELOW     2'd3  // mask = it borrowed

`define ROW      2'd0
`define LONG_ROW 2'd1
`define LAST_ROW 2'd2

`endif
