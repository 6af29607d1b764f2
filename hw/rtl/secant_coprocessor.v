// The programmable GF(2^BITS) coprocessor: LANES datapaths, each with its own sequencer, on one
// Wishbone B4 slave port. `rst` is synchronous and active high.
//
// Lanes run separate jobs at their own times. Lanes that one RUN starts together stay in step,
// and LINK then passes values around them in a ring.
module secant_coprocessor #(
    parameter integer DIGIT = 82,  // 1 to 82
    parameter integer LANES = 1,   // 1 to 8
    parameter integer BITS  = 163  // 163, 233 or 283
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
    if (DIGIT < 1 || DIGIT > 82 || LANES < 1 || LANES > 8) begin : out_of_range
      secant_needs_DIGIT_1_to_82_and_LANES_1_to_8 stop ();
    end
    if (BITS != 163 && BITS != 233 && BITS != 283) begin : no_such_field
      secant_needs_BITS_163_233_or_283 stop ();
    end
  endgenerate

  // A driver that knows only the first field must not take the others for it.
  localparam [31:0] ID = BITS == 163 ? "SECB" : "SECF";
  localparam integer PART_BITS = (BITS + LANES - 1) / LANES;

  wire [3:0] register;
  wire [5:0] word;
  wire [31:0] data;
  wire [LANES-1:0] wipe, run, issue, operand_write, running, wiping, done, faulted;
  wire [32*LANES-1:0] operand_read;
  wire program_write, setting_write, half_rate, joined;
  wire unused = &{setting_write, word[5:4]};

  secant_shell #(
      .ID(ID),
      .SIZE(DIGIT),
      .LANES(LANES),
      .WORDS((BITS + 31) / 32)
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
      .setting_exists(1'b0),
      .setting_valid(1'b0)
  );

  wire [BITS-1:0] ring[0:LANES-1];
  genvar n;
  generate
    for (n = 0; n < LANES; n = n + 1) begin : lanes
      wire [15:0] instruction;
      wire [3:0] sweep, ending;
      wire execute, flag, taken, working, condition;

      secant_sequencer #(
          .LANES(LANES),
          .SWEEP_BITS(4)
      ) sequencer (
          .clk(clk),
          .rst(rst),
          .wipe(wipe[n]),
          .run(run[n]),
          .issue(issue[n]),
          .program_write(program_write),
          .data(data[23:0]),
          .half_rate(half_rate),
          .joined(joined),
          .operand_bits(BITS[9:0]),
          .part_bits(PART_BITS[9:0]),
          .running(running[n]),
          .wiping(wiping[n]),
          .done(done[n]),
          .faulted(faulted[n]),
          .execute(execute),
          .instruction(instruction),
          .flag(flag),
          .sweep(sweep),
          .taken(taken),
          .working(working),
          .ending(ending),
          .condition(condition)
      );

      secant_binary_datapath #(
          .BITS (BITS),
          .DIGIT(DIGIT)
      ) datapath (
          .clk(clk),
          .execute(execute),
          .instruction(instruction),
          .flag(flag),
          .taken(taken),
          .working(working),
          .ending(ending),
          .condition(condition),
          .stop(rst || wipe[n]),
          .wiping(wiping[n]),
          .sweep(sweep),
          .bus_selected(!running[n]),
          .bus_write(operand_write[n]),
          .bus_register(register),
          .bus_word(word[3:0]),
          .bus_data(data),
          .bus_read(operand_read[32*n+:32]),
          .link_out(ring[n]),
          .link_in(ring[(n+1)%LANES])
      );
    end
  endgenerate
endmodule
