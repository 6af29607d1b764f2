`include "secant_opcodes.vh"

// The Montgomery unit: arithmetic modulo any odd number of three words to 521 bits, under a
// sequencer, on one Wishbone B4 slave port. `rst` is synchronous and active high.
module secant_montgomery #(
    parameter integer WIDTH = 32  // 8, 16, 32 or 64
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        wb_cyc,
    input  wire        wb_stb,
    input  wire        wb_we,
    input  wire [15:2] wb_adr,
    input  wire [31:0] wb_dat_w,
    output wire [31:0] wb_dat_r,
    output wire        wb_ack,
    output wire        irq
);
  generate
    // Verilog-2005 has no assertion: a module that does not exist stops the build instead.
    if (WIDTH != 8 && WIDTH != 16 && WIDTH != 32 && WIDTH != 64) begin : out_of_range
      secant_needs_WIDTH_8_16_32_or_64 stop ();
    end
  endgenerate

  // The register map has 64 words for an operand, which are only 512 bits at the least width.
  localparam integer MOST_WORDS = WIDTH == 8 ? 64 : (521 + WIDTH - 1) / WIDTH;
  localparam integer INDEX_BITS = $clog2(1024 / WIDTH);
  localparam integer PART = WIDTH < 32 ? WIDTH : 32;
  localparam integer PARTS = WIDTH / PART;
  localparam [5:0] AT_LENGTH = 8, AT_FACTOR_LOW = 10, AT_FACTOR_HIGH = 11, AT_PART = 12;

  wire [3:0] register;
  wire [5:0] word;
  wire [31:0] data;
  reg [31:0] operand_read;
  wire wipe, run, issue, operand_write, running, wiping, done, faulted;
  wire program_write, setting_write, half_rate, joined;
  wire is_short = data[31:10] == 0;
  wire is_length = is_short && data[9:0] >= 3 && data[9:0] <= MOST_WORDS[9:0];

  secant_shell #(
      .ID("SECM"),
      .SIZE(WIDTH),
      .LANES(1),
      .WORDS(MOST_WORDS * PARTS)
  ) shell (
      .clk(clk),
      .rst(rst),
      .wb_cyc(wb_cyc),
      .wb_stb(wb_stb),
      .wb_we(wb_we),
      .wb_adr(wb_adr),
      .wb_dat_w(wb_dat_w),
      .wb_dat_r(wb_dat_r),
      .wb_ack(wb_ack),
      .irq(irq),
      .register(register),
      .word(word),
      .data(data),
      .wipe(wipe),
      .run(run),
      .issue(issue),
      .operand_write(operand_write),
      .program_write(program_write),
      .setting_write(setting_write),
      .half_rate(half_rate),
      .joined(joined),
      .running(running),
      .wiping(wiping),
      .done(done),
      .faulted(faulted),
      .operand_read(operand_read),
      .setting_exists(word == AT_LENGTH || word == AT_FACTOR_LOW || word == AT_FACTOR_HIGH || word == AT_PART),
      .setting_valid(word == AT_LENGTH ? is_length : word != AT_PART || is_short)
  );

  // The settings, and the bus's view of a word: a narrow one whole, a 64-bit one in halves.
  reg [INDEX_BITS-1:0] top_word;
  reg [WIDTH-1:0] factor;
  reg has_factor;
  reg [9:0] operand_bits, part_bits;
  reg [PARTS-1:0] part_write;
  wire [WIDTH-1:0] bus_read;

  always @* begin : bus_parts
    integer part;
    operand_read = 0;
    for (part = 0; part < PARTS; part = part + 1) begin
      part_write[part] = operand_write && (PARTS == 1 || word[0] == part[0]);
      if (PARTS == 1 || word[0] == part[0]) operand_read[PART-1:0] = bus_read[part*PART+:PART];
    end
  end

  always @(posedge clk) begin : settings
    integer part;
    if (setting_write && word == AT_LENGTH) top_word <= data[INDEX_BITS-1:0] - 1;
    if (setting_write && word == AT_PART) part_bits <= data[9:0];
    operand_bits <= {top_word, {(10 - INDEX_BITS) {1'b0}}} + WIDTH[9:0];
    has_factor <= factor != 1;
    for (part = 0; part < PARTS; part = part + 1)
      if (setting_write && word == AT_FACTOR_LOW + part[5:0])
        factor[part*PART+:PART] <= data[PART-1:0];
    if (rst) begin
      top_word <= 2;
      {factor, part_bits} <= 0;
    end
  end

  wire [15:0] instruction;
  wire [INDEX_BITS+3:0] sweep;
  wire execute, flag, finished, condition;
  wire [INDEX_BITS+5:0] padded_word = {{INDEX_BITS{1'b0}}, word};
  wire unused = &padded_word;

  secant_sequencer #(
      .LANES(1),
      .SWEEP_BITS(INDEX_BITS + 4)
  ) sequencer (
      .clk(clk),
      .rst(rst),
      .wipe(wipe),
      .run(run),
      .issue(issue),
      .program_write(program_write),
      .data(data[23:0]),
      .half_rate(half_rate),
      .joined(joined),
      .operand_bits(operand_bits),
      .part_bits(part_bits),
      .running(running),
      .wiping(wiping),
      .done(done),
      .faulted(faulted),
      .execute(execute),
      .instruction(instruction),
      .flag(flag),
      .sweep(sweep),
      .taken(finished),
      .working(1'b0),
      .ending(finished ? instruction[15:12] : `SECANT_TRAP),
      .condition(condition)
  );

  secant_montgomery_datapath #(
      .WIDTH(WIDTH)
  ) datapath (
      .clk(clk),
      .execute(execute),
      .instruction(instruction),
      .flag(flag),
      .top_word(top_word),
      .factor(factor),
      .has_factor(has_factor),
      .finished(finished),
      .condition(condition),
      .wiping(wiping),
      .sweep(sweep),
      .bus_selected(!running && !wiping),
      .bus_write(part_write),
      .bus_address({register, padded_word[PARTS-1+:INDEX_BITS]}),
      .bus_data(data[PART-1:0]),
      .bus_read(bus_read)
  );
endmodule
