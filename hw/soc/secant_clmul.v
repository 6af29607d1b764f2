// RISC-V's Zbc on PicoRV32's coprocessor port: clmul, clmulh and clmulr. It answers in the cycle
// after the request, whatever the operands.
module secant_clmul (
    input  wire        clk,
    input  wire        pcpi_valid,
    input  wire [31:0] pcpi_insn,
    input  wire [31:0] pcpi_rs1,
    input  wire [31:0] pcpi_rs2,
    output reg  [31:0] pcpi_rd,
    output reg         pcpi_ready
);
  localparam [6:0] OP = 7'b0110011, CLMUL = 7'b0000101;
  localparam [2:0] LOW = 1, REVERSED = 2, HIGH = 3;

  wire [2:0] kind = pcpi_insn[14:12];
  wire is_ours = pcpi_insn[6:0] == OP && pcpi_insn[31:25] == CLMUL &&
      (kind == LOW || kind == REVERSED || kind == HIGH);
  wire unused = &{pcpi_insn[24:15], pcpi_insn[11:7]};

  // Bit n of the product is the parity of rs1[i] & rs2[n - i] over all i.
  wire [31:0] reversed;
  wire [93:0] padded = {31'b0, reversed, 31'b0};
  wire [63:0] product;
  genvar n;
  generate
    for (n = 0; n < 32; n = n + 1) begin : mirror
      assign reversed[n] = pcpi_rs2[31-n];
    end
    for (n = 0; n < 63; n = n + 1) begin : columns
      assign product[n] = ^(pcpi_rs1 & padded[62-n+:32]);
    end
  endgenerate
  assign product[63] = 0;

  always @(posedge clk) begin
    pcpi_ready <= pcpi_valid && is_ours && !pcpi_ready;
    pcpi_rd <= kind == LOW ? product[31:0] : kind == REVERSED ? product[62:31] : product[63:32];
  end
endmodule
