`include "secant_opcodes.vh"
`include "secant_microcode.vh"

// The microprograms of the Montgomery datapath, and the counters that step through them.
//
// With k words to an operand, one cycle to decode and four to drain the pipeline:
//   MUL, SQR   2k^2 + 4k + 5 cycles if the factor is 1, and else k * max(1, 7 - k) more
//   ADD        3k + 5
//   SUB        2k + 5
//   the rest   k + 5
//
// A word of t can be read three steps after the one that writes it, which k >= 3 ensures, and m
// four steps after.
module secant_montgomery_microcode #(
    parameter integer INDEX_BITS = 5
) (
    input wire                  clk,
    input wire                  execute,
    input wire                  finished,
    input wire [           3:0] opcode,
    input wire [INDEX_BITS-1:0] top_word,  // k - 1
    input wire                  has_factor,  // other than 1

    output wire                  valid,
    output wire [           1:0] x_source,
    output wire [           2:0] y_source,
    output wire [           2:0] c_source,
    output wire [           1:0] carry_in,
    output wire [           2:0] destination,
    output wire [           1:0] carry_out,
    output wire                  ends,  // the instruction's last step
    output reg  [INDEX_BITS-1:0] i,
    output reg  [INDEX_BITS-1:0] j
);
  localparam [3:0] MULTIPLY = 0, DIVIDE = 1, REDUCE = 2, ADD = 4, SUBTRACT = 5,
                   SELECT = 7, SET = 8, TEST_ZERO = 9, SHIFT = 10;

  reg [3:0] address, entry;
  always @*
    case (opcode)
      `SECANT_MUL, `SECANT_SQR: entry = MULTIPLY;
      `SECANT_ADD: entry = ADD;
      `SECANT_SUB: entry = SUBTRACT;
      `SECANT_SEL: entry = SELECT;
      `SECANT_SET: entry = SET;
      `SECANT_ZERO: entry = TEST_ZERO;
      default: entry = SHIFT;
    endcase

  reg [16:0] row;
  always @*
    case (address)
      // MULTIPLY, by CIOS. A round is t += a * b[i]; m = t[0] * factor; t = (t + m * p) >> WIDTH,
      // and keeps t < 2p.
      0: row = {`X_A,   `Y_B_I,   `C_PARTIAL, `IN_ZERO,    `TO_T,       `OUT_OVER,      `LONG_ROW};
      1: row = {`X_M,   `Y_P,     `C_T,       `IN_ZERO,    `TO_T_DOWN,  `OUT_OVER,      `LONG_ROW};
      // REDUCE: compare t with p, then subtract p or zero.
      2: row = {`X_ONE, `Y_NOT_P, `C_T,       `IN_ONE,     `TO_NOWHERE, `OUT_NOT_BELOW, `ROW};
      3: row = {`X_ONE, `Y_NOT_P, `C_T,       `IN_ONE,     `TO_D,       `OUT_NOTHING,   `LAST_ROW};
      // ADD, which goes on at REDUCE.
      4: row = {`X_ONE, `Y_B,     `C_A,       `IN_ZERO,    `TO_T,       `OUT_OVER,      `ROW};
      // SUBTRACT, then add p or zero.
      5: row = {`X_ONE, `Y_NOT_B, `C_A,       `IN_ONE,     `TO_T,       `OUT_BELOW,     `ROW};
      6: row = {`X_ONE, `Y_P,     `C_T,       `IN_ZERO,    `TO_D,       `OUT_NOTHING,   `LAST_ROW};
      // SELECT and SET.
      7: row = {`X_ONE, `Y_ZERO,  `C_PICK,    `IN_ZERO,    `TO_D,       `OUT_NOTHING,   `LAST_ROW};
      8: row = {`X_ONE, `Y_ZERO,  `C_ZERO,    `IN_LITERAL, `TO_D,       `OUT_NOTHING,   `LAST_ROW};
      // TEST_ZERO: 0 - b carries only for b = 0.
      9: row = {`X_ONE, `Y_NOT_B, `C_ZERO,    `IN_ONE,     `TO_NOWHERE, `OUT_NOTHING,   `LAST_ROW};
      // SHIFT: a + a, not reduced.
      default:
         row = {`X_ONE, `Y_B,     `C_A,       `IN_ZERO,    `TO_D,       `OUT_NOTHING,   `LAST_ROW};
    endcase

  // m = t[0] * factor interrupts the first row as soon as t[0] is there, and the second row waits
  // for it. `age` follows t[0] through those two passes of the pipeline.
  reg [6:0] age;
  wire scales = age[3];

  reg started, issuing;
  reg beyond;  // at the extra word of a long row
  wire steps = issuing && !scales && !(address == DIVIDE && age != 0);
  wire [1:0] flow = row[1:0];
  wire row_done = flow == `LONG_ROW ? beyond : j == top_word;
  wire next_round = address == DIVIDE && i != top_word;
  wire [2:0] c = row[11:9];

  assign valid = steps || scales;
  assign x_source = scales ? `X_M : row[16:15];
  assign y_source = scales ? `Y_FACTOR : beyond ? `Y_ZERO : row[14:12];
  assign c_source = scales ? `C_ZERO : c != `C_PARTIAL ? c : beyond ? `C_OVER : i == 0 ? `C_ZERO : `C_T;
  assign carry_in = scales ? `IN_ZERO : j == 0 ? row[8:7] : `IN_CARRY;
  assign destination = scales ? `TO_M : row[6:4];
  assign carry_out = row_done && !scales ? row[3:2] : `OUT_NOTHING;
  assign ends = row_done && flow == `LAST_ROW;

  always @(posedge clk) begin
    age <= {age[5:0], steps && address == MULTIPLY && j == 0 && has_factor};
    if (!started) {started, issuing, address} <= {2'b11, entry};
    if (steps) begin
      issuing <= !ends;
      beyond <= !row_done && j == top_word;
      j <= row_done ? 0 : j + 1;
      if (row_done) address <= next_round ? MULTIPLY : address == ADD ? REDUCE : address + 1;
      if (row_done && next_round) i <= i + 1;
    end
    if (!execute || finished) {started, issuing, beyond, age, i, j} <= 0;
  end
endmodule
