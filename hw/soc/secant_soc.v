// PicoRV32 with 128 KiB of RAM, a UART, two counters, and at most one accelerator.
//
//   0x0000_0000  RAM, which starts out holding firmware.hex
//   0x8000_0000  write: sends a byte, and waits until it has gone. Read: cycles since the reset
//   0x8000_0004  read: those of them in which the CPU waited for the accelerator's bus or for clmul
//   0x8001_0000  the accelerator, whose interrupt is line 3
//
// The CPU has its fastest multiplier and shifter, and the RAM no wait state, so that software is
// measured at its best.
module secant_soc #(
    parameter integer ZBC   = 0,   // 1 adds the carry-less multiply instructions
    parameter integer WIDTH = 0,   // if not 0, adds a Montgomery unit
    parameter integer DIGIT = 0,   // if not 0, adds a coprocessor instead
    parameter integer BITS  = 163
) (
    input  wire clk,
    input  wire rst,
    output wire tx,
    output wire halted
);
  wire valid, ready, early_read, early_write;
  wire [31:0] address, early_address, written, early_written, read;
  wire [3:0] strobes, early_strobes;
  wire pcpi_valid, pcpi_ready, irq;
  wire [31:0] pcpi_insn, pcpi_rs1, pcpi_rs2, pcpi_rd;
  wire unused_fetches, unused_traces;
  wire [31:0] unused_eoi;
  wire [35:0] unused_trace;

  picorv32 #(
      .ENABLE_COUNTERS(0),
      .BARREL_SHIFTER(1),
      .COMPRESSED_ISA(1),
      .ENABLE_PCPI(1),
      .ENABLE_FAST_MUL(1),
      .ENABLE_DIV(1),
      .ENABLE_IRQ(1),
      .ENABLE_IRQ_QREGS(0),
      .ENABLE_IRQ_TIMER(0),
      .MASKED_IRQ(~32'b1000),
      .LATCHED_IRQ(0),
      .STACKADDR(32'h0002_0000)
  ) cpu (
      .clk(clk),
      .resetn(!rst),
      .trap(halted),
      .mem_valid(valid),
      .mem_instr(unused_fetches),
      .mem_ready(ready),
      .mem_addr(address),
      .mem_wdata(written),
      .mem_wstrb(strobes),
      .mem_rdata(read),
      .mem_la_read(early_read),
      .mem_la_write(early_write),
      .mem_la_addr(early_address),
      .mem_la_wdata(early_written),
      .mem_la_wstrb(early_strobes),
      .pcpi_valid(pcpi_valid),
      .pcpi_insn(pcpi_insn),
      .pcpi_rs1(pcpi_rs1),
      .pcpi_rs2(pcpi_rs2),
      .pcpi_wr(pcpi_ready),
      .pcpi_rd(pcpi_rd),
      .pcpi_wait(1'b0),
      .pcpi_ready(pcpi_ready),
      .irq({28'b0, irq, 3'b0}),
      .eoi(unused_eoi),
      .trace_valid(unused_traces),
      .trace_data(unused_trace)
  );

  // The CPU announces each access a cycle early, which is when the RAM takes it.
  reg [31:0] ram[0:32767];
  reg [31:0] ram_read;
  initial $readmemh("firmware.hex", ram);
  always @(posedge clk) begin : memory
    integer part;
    if (early_write && !early_address[31]) begin
      for (part = 0; part < 4; part = part + 1)
        if (early_strobes[part]) ram[early_address[16:2]][8*part+:8] <= early_written[8*part+:8];
    end else ram_read <= ram[early_address[16:2]];
  end

  // A peripheral's answer passes a register, to keep it off the CPU's longest path.
  reg answered, sending;
  reg [31:0] answer, cycles, waiting_cycles;
  wire asks = valid && address[31] && !answered;
  wire asks_unit = asks && address[16];
  wire sends = asks && !address[16] && strobes != 0;
  wire uart_idle, unit_ack;
  wire [31:0] unit_read;
  assign ready = !address[31] || answered;
  assign read = address[31] ? answer : ram_read;
  wire unused = &{early_read, early_address, address, written, pcpi_insn, pcpi_rs1, pcpi_rs2, pcpi_valid};

  always @(posedge clk) begin
    sending <= sends;
    answered <= asks_unit ? unit_ack : sends ? sending && uart_idle : asks;
    answer <= address[16] ? unit_read : address[2] ? waiting_cycles : cycles;
    cycles <= cycles + 1;
    if (asks_unit || pcpi_ready) waiting_cycles <= waiting_cycles + 1;
    if (rst) {answered, sending, cycles, waiting_cycles} <= 0;
  end

  secant_uart uart (
      .clk (clk),
      .rst (rst),
      .send(sends && !sending),
      .data(written[7:0]),
      .idle(uart_idle),
      .tx  (tx)
  );

  generate
    if (ZBC != 0) begin : instruction
      secant_clmul clmul (
          .clk(clk),
          .pcpi_valid(pcpi_valid),
          .pcpi_insn(pcpi_insn),
          .pcpi_rs1(pcpi_rs1),
          .pcpi_rs2(pcpi_rs2),
          .pcpi_rd(pcpi_rd),
          .pcpi_ready(pcpi_ready)
      );
    end else begin : no_instruction
      assign {pcpi_rd, pcpi_ready} = 0;
    end

    if (WIDTH != 0) begin : prime
      secant_montgomery #(
          .WIDTH(WIDTH)
      ) unit (
          .clk(clk),
          .rst(rst),
          .wb_cyc(asks_unit),
          .wb_stb(asks_unit),
          .wb_we(strobes != 0),
          .wb_adr(address[15:2]),
          .wb_dat_w(written),
          .wb_dat_r(unit_read),
          .wb_ack(unit_ack),
          .irq(irq)
      );
    end else if (DIGIT != 0) begin : binary
      secant_coprocessor #(
          .DIGIT(DIGIT),
          .BITS (BITS)
      ) unit (
          .clk(clk),
          .rst(rst),
          .wb_cyc(asks_unit),
          .wb_stb(asks_unit),
          .wb_we(strobes != 0),
          .wb_adr(address[15:2]),
          .wb_dat_w(written),
          .wb_dat_r(unit_read),
          .wb_ack(unit_ack),
          .irq(irq)
      );
    end else begin : no_unit
      assign {unit_read, unit_ack, irq} = {32'b0, 1'b1, 1'b0};
    end
  endgenerate
endmodule
