`include "secant_opcodes.vh"

// Sixteen registers of GF(2^BITS) with a multiplier and a squarer.
//
// An instruction passes two stages: read the operands, then compute and store. MUL stays in the
// second for ceil(BITS / DIGIT) cycles, and every other instruction for one. The next one is read
// meanwhile, and waits a cycle if it names the register that is being stored. That depends on the
// program alone.
module secant_binary_datapath #(
    parameter integer BITS  = 163,
    parameter integer DIGIT = 82
) (
    input wire clk,

    input  wire        execute,
    input  wire [15:0] instruction,
    input  wire        flag,
    output wire        taken,
    output reg         working,
    output wire [ 3:0] ending,
    output wire        condition,

    input wire       stop,  // the cycle before a wipe
    input wire       wiping,
    input wire [3:0] sweep,

    input  wire        bus_selected,
    input  wire        bus_write,
    input  wire [ 3:0] bus_register,
    input  wire [ 3:0] bus_word,
    input  wire [31:0] bus_data,
    output wire [31:0] bus_read,

    output wire [BITS-1:0] link_out,
    input  wire [BITS-1:0] link_in
);
  localparam integer WORDS = (BITS + 31) / 32;
  localparam integer STEPS = (BITS + DIGIT - 1) / DIGIT;
  localparam integer PADDED = STEPS * DIGIT;
  localparam integer STEP_BITS = $clog2(STEPS);
  localparam integer FURTHER_STEPS = STEPS - 1;

  // Stage 1: read. Between jobs the bus borrows port a, and the write port.
  wire [3:0] a_index = bus_selected ? bus_register : instruction[7:4];
  wire [BITS-1:0] a_read, b_read;
  reg [3:0] opcode, d;
  reg literal;
  reg holding;  // a product has further steps
  reg [STEP_BITS-1:0] steps_left;
  reg [BITS-1:0] a, sum;
  reg [PADDED-1:0] b;  // a product shifts its digits to the top

  wire is_stale = working && (instruction[7:4] == d || instruction[3:0] == d);
  assign taken = !holding && !is_stale;
  wire starts = execute && taken;

  // Stage 2: compute and store.
  wire [BITS-1:0] product, square;

  secant_binary_multiplier #(
      .BITS (BITS),
      .DIGIT(DIGIT)
  ) multiplier (
      .sum  (sum),
      .a    (a),
      .digit(b[PADDED-1-:DIGIT]),
      .next (product)
  );

  secant_binary_squarer #(
      .BITS(BITS)
  ) squarer (
      .a(a),
      .square(square)
  );

  // What is stored, one wire for each source. None is high during a wipe, which so stores zeros.
  reg takes_link, takes_product, takes_square, takes_sum, takes_shift, selects;
  wire [32*WORDS-1:0] bus_words = {WORDS{bus_data}};
  wire unused = &bus_words[32*WORDS-1:BITS];
  wire [BITS-1:0] result =
      (takes_product ? product : 0) ^
      (takes_square ? square : 0) ^
      (takes_sum || (selects && flag) ? a : 0) ^
      (takes_sum || (selects && !flag) ? b[BITS-1:0] : 0) ^
      (takes_shift ? a << 1 : 0) ^
      (takes_link ? link_in : 0) ^
      (bus_write ? bus_words[BITS-1:0] : 0) ^
      {{(BITS - 1) {1'b0}}, literal};

  assign ending = working ? opcode : `SECANT_TRAP;
  assign condition = opcode == `SECANT_ZERO ? a == 0 : a[BITS-1];
  assign link_out = a;

  wire [3:0] next_opcode = starts ? instruction[15:12] : `SECANT_TRAP;
  always @(posedge clk) begin
    if (holding) begin
      {b, sum} <= {b << DIGIT, product};
      {holding, steps_left} <= {steps_left != 1, steps_left - 1'b1};
    end else begin
      {a, b, sum} <= {a_read, {PADDED{1'b0}}, {BITS{1'b0}}};
      b[BITS-1:0] <= b_read;
      {working, opcode, d} <= {starts, instruction[15:8]};
      {holding, steps_left} <= {next_opcode == `SECANT_MUL, FURTHER_STEPS[STEP_BITS-1:0]};
      takes_link <= next_opcode == `SECANT_LINK;
      takes_product <= next_opcode == `SECANT_MUL;
      takes_square <= next_opcode == `SECANT_SQR;
      takes_sum <= next_opcode == `SECANT_ADD || next_opcode == `SECANT_SUB;
      selects <= next_opcode == `SECANT_SEL;
      literal <= next_opcode == `SECANT_SET && instruction[0];
      takes_shift <= next_opcode == `SECANT_BIT || next_opcode == `SECANT_TURN;
    end
    if (stop) begin
      {working, holding, literal, selects} <= 0;
      {takes_link, takes_product, takes_square, takes_sum, takes_shift} <= 0;
    end
  end

  // One bank for each bus word lets the bus write a part of a register.
  wire store = working && !holding && opcode != `SECANT_ZERO;
  wire [3:0] d_index = wiping ? sweep : working ? d : bus_register;
  genvar word;
  generate
    for (word = 0; word < WORDS; word = word + 1) begin : banks
      localparam integer WIDTH = word < WORDS - 1 ? 32 : BITS - 32 * word;
      reg [WIDTH-1:0] bank[0:15];
      assign a_read[32*word+:WIDTH] = bank[a_index];
      assign b_read[32*word+:WIDTH] = bank[instruction[3:0]];
      always @(posedge clk)
        if (wiping || store || (bus_write && bus_word == word)) bank[d_index] <= result[32*word+:WIDTH];
    end
  endgenerate

  wire [511:0] bus_view = {{(512 - BITS) {1'b0}}, a};
  assign bus_read = bus_view[32*bus_word+:32];
endmodule
