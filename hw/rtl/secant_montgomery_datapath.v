`include "secant_microcode.vh"

// Modular arithmetic on one multiply-add core and two scratch memories: AB holds sixteen operands,
// and T the running sum.
//
// A step passes five stages: address AB, choose the operands, multiply their parts, sum those, then
// add and store. A register loads only when a step is there, which saves energy. Operands must be
// below the modulus, and results are.
module secant_montgomery_datapath #(
    parameter integer WIDTH = 32,
    parameter integer INDEX_BITS = $clog2(1024 / WIDTH),
    parameter integer PART = WIDTH < 32 ? WIDTH : 32  // the bits that one bus word carries
) (
    input wire clk,

    input  wire                  execute,
    input  wire [          15:0] instruction,
    input  wire                  flag,
    input  wire [INDEX_BITS-1:0] top_word,
    input  wire [     WIDTH-1:0] factor,
    input  wire                  has_factor,
    output wire                  finished,
    output wire                  condition,

    input wire                  wiping,
    input wire [INDEX_BITS+3:0] sweep,

    input  wire                  bus_selected,
    input  wire [WIDTH/PART-1:0] bus_write,
    input  wire [INDEX_BITS+3:0] bus_address,
    input  wire [      PART-1:0] bus_data,
    output wire [     WIDTH-1:0] bus_read
);
  localparam [3:0] MODULUS = 15;

  // Stage 0: address. A port is read only when its word is needed.
  wire valid0, ends0;
  wire [1:0] x0, in0, out0;
  wire [2:0] y0, c0, to0;
  wire [INDEX_BITS-1:0] i, j;

  secant_montgomery_microcode #(
      .INDEX_BITS(INDEX_BITS)
  ) microcode (
      .clk(clk),
      .execute(execute),
      .finished(finished),
      .opcode(instruction[15:12]),
      .top_word(top_word),
      .has_factor(has_factor),
      .valid(valid0),
      .x_source(x0),
      .y_source(y0),
      .c_source(c0),
      .carry_in(in0),
      .destination(to0),
      .carry_out(out0),
      .ends(ends0),
      .i(i),
      .j(j)
  );

  wire wants_p = y0 == `Y_P || y0 == `Y_NOT_P;
  wire wants_a = x0 == `X_A || c0 == `C_A || c0 == `C_PICK;
  wire wants_b = y0 == `Y_B_I ? j == 0 : (y0 != `Y_ZERO && y0 != `Y_FACTOR) || c0 == `C_PICK;

  // A wipe reads word 0, the first that it clears, to flush the memories' output registers.
  wire [INDEX_BITS+3:0] a_address = wiping ? 0 : bus_selected ? bus_address : {instruction[7:4], j};
  wire [INDEX_BITS+3:0] b_address =
      wiping ? 0 : {wants_p ? MODULUS : instruction[3:0], y0 == `Y_B_I ? i : j};

  // Each step's fields follow it down the pipeline. The digit in a name is the stage.
  reg valid1, valid2, valid3, valid4, ends1, ends2, ends3, ends4;
  reg [1:0] x1, in1, in2, in3, in4, out1, out2, out3, out4;
  reg [2:0] y1, c1, c2, c3, to1, to2, to3, to4;
  reg [INDEX_BITS-1:0] j1, j2, j3, j4;
  always @(posedge clk) begin
    {valid1, valid2, valid3, valid4} <= wiping ? 4'b0 : {valid0, valid1, valid2, valid3};
    {x1, y1, c1, c2, c3} <= {x0, y0, c0, c1, c2};
    {ends1, in1, to1, out1, j1} <= {ends0, in0, to0, out0, j};
    {ends2, in2, to2, out2, j2} <= {ends1, in1, to1, out1, j1};
    {ends3, in3, to3, out3, j3} <= {ends2, in2, to2, out2, j2};
    {ends4, in4, to4, out4, j4} <= {ends3, in3, to3, out3, j3};
  end

  // Stage 1: choose the operands.
  wire [WIDTH-1:0] a, b, t;
  reg [WIDTH-1:0] x, y, m, term2, term3;
  always @(posedge clk) begin
    if (valid1) begin
      x <= x1 == `X_A ? a : x1 == `X_M ? m : 1;
      case (y1)
        `Y_ZERO: y <= 0;
        `Y_FACTOR: y <= factor;
        `Y_NOT_B, `Y_NOT_P: y <= ~b;
        default: y <= b;
      endcase
      term2 <= c1 == `C_A || (c1 == `C_PICK && flag) ? a : c1 == `C_PICK ? b : 0;
    end
    if (valid2) term3 <= term2;
    if (wiping) {x, y, term2, term3} <= 0;
  end

  // Stages 2 and 3: multiply. Beside the second, c is added to the upper half of the last product.
  wire [2*WIDTH-1:0] product;
  secant_word_multiplier #(
      .WIDTH(WIDTH)
  ) multiplier (
      .clk(clk),
      .clear(wiping),
      .enable(valid2),
      .x(x),
      .y(y),
      .product(product)
  );

  reg [WIDTH-1:0] lower, upper, addend;
  reg addend_carry, carry, over, mask;
  wire [WIDTH-1:0] c = c3 == `C_T ? t : term3 | {{(WIDTH - 1) {1'b0}}, c3 == `C_OVER && over};
  wire [WIDTH:0] early_sum =
      in3 == `IN_CARRY ? {1'b0, c} + {1'b0, upper} + {{WIDTH{1'b0}}, addend_carry} : {1'b0, c};

  // Stage 4: add and store. Each of the two adders keeps its own carry.
  wire carry_in = in4 == `IN_CARRY ? carry : in4 == `IN_ONE ? mask : in4 == `IN_LITERAL && instruction[0];
  wire [WIDTH:0] sum = {1'b0, mask ? lower : {WIDTH{1'b0}}} + {1'b0, addend} + {{WIDTH{1'b0}}, carry_in};
  wire [WIDTH-1:0] low = wiping ? 0 : sum[WIDTH-1:0];

  assign finished = valid4 && ends4;
  assign condition = sum[WIDTH];

  always @(posedge clk) begin
    if (valid3) {lower, addend} <= {product[WIDTH-1:0], early_sum[WIDTH-1:0]};
    if (valid3 && to3 != `TO_M) {upper, addend_carry} <= {product[2*WIDTH-1:WIDTH], early_sum[WIDTH]};
    if (valid4) begin
      if (to4 == `TO_M || (to4 == `TO_T && j4 == 0)) m <= sum[WIDTH-1:0];
      if (to4 != `TO_M) carry <= condition;
      case (out4)
        // The second row of a round adds to what the first left, and t < 2p keeps the sum to a bit.
        `OUT_OVER: over <= condition || addend_carry || (to4 == `TO_T_DOWN && over);
        `OUT_NOT_BELOW: mask <= condition || over;
        `OUT_BELOW: mask <= !condition;
        default: ;
      endcase
    end
    if (finished || wiping) {over, mask} <= 2'b01;
    if (wiping) {lower, upper, addend, addend_carry, carry, m} <= 0;
  end

  secant_ram #(
      .WIDTH(WIDTH),
      .ADDRESS_BITS(INDEX_BITS)
  ) t_memory (
      .clk(clk),
      .write(wiping || (valid4 && (to4 == `TO_T || (to4 == `TO_T_DOWN && j4 != 0)))),
      .write_address(wiping ? sweep[INDEX_BITS-1:0] : to4 == `TO_T_DOWN ? j4 - 1'b1 : j4),
      .write_data(low),
      .read(wiping || (valid2 && c2 == `C_T)),
      .read_address(wiping ? {INDEX_BITS{1'b0}} : j2),
      .read_data(t)
  );

  // A 64-bit AB memory is two halves side by side, so that the bus can write either.
  genvar part;
  generate
    for (part = 0; part < WIDTH / PART; part = part + 1) begin : parts
      secant_ram #(
          .WIDTH(PART),
          .ADDRESS_BITS(INDEX_BITS + 4),
          .READS(2)
      ) ab_memory (
          .clk(clk),
          .write(wiping || bus_write[part] || (valid4 && to4 == `TO_D)),
          .write_address(wiping ? sweep : bus_selected ? bus_address : {instruction[11:8], j4}),
          .write_data(bus_selected ? bus_data : low[part*PART+:PART]),
          .read({wiping || (valid0 && wants_b), wiping || bus_selected || (valid0 && wants_a)}),
          .read_address({b_address, a_address}),
          .read_data({b[part*PART+:PART], a[part*PART+:PART]})
      );
    end
  endgenerate

  assign bus_read = a;
endmodule
