`include "secant_opcodes.vh"

// One lane's controller: its program memory, its life cycle and its flag.
//
//   WIPING -> READY -> RUNNING -> DONE or FAULTED, and from anywhere back to WIPING.
//
// A block RAM answers late in its cycle, so each instruction is fetched while the one before it is
// current. It issues one a cycle, and a jump that is taken loses the one that was fetched.
module secant_sequencer #(
    parameter integer LANES = 1,
    parameter integer SWEEP_BITS = 4  // a wipe takes 2^SWEEP_BITS cycles
) (
    input wire clk,
    input wire rst,

    input wire        wipe,
    input wire        run,
    input wire        issue,
    input wire        program_write,
    input wire [23:0] data,
    input wire        half_rate,
    input wire        joined,
    input wire [ 9:0] operand_bits,
    input wire [ 9:0] part_bits,

    output wire running,
    output wire wiping,
    output wire done,
    output wire faulted,

    // To the datapath. The instruction holds still until it is `taken`.
    output wire                  execute,
    output reg  [          15:0] instruction,
    output reg                   flag,
    output reg  [SWEEP_BITS-1:0] sweep,
    input  wire                  taken,
    input  wire                  working,   // on an instruction that it has taken
    input  wire [           3:0] ending,    // the opcode that gives `condition` now, or TRAP
    input  wire                  condition
);
  localparam [2:0] WIPING = 0, READY = 1, RUNNING = 2, STEPPING = 3, DONE = 4, FAULTED = 5;
  localparam integer PEERS = LANES - 1;

  reg [2:0] state;
  reg [8:0] pc;  // of the fetched instruction; the top bit catches a program that runs off the end
  reg [26:0] returns;  // a stack of three addresses, the innermost lowest
  reg [1:0] depth;
  reg [9:0] counter0, counter1;
  reg current, resting, last_turn;

  wire stepping = state == STEPPING;
  assign running = state == RUNNING || stepping || working;
  assign wiping = state == WIPING;
  assign done = state == DONE && !working;
  assign faulted = state == FAULTED && !working;

  wire [3:0] opcode = instruction[15:12];
  wire is_flow = opcode < `SECANT_LINK;
  wire is_call = opcode == `SECANT_JUMP && instruction[8];
  wire is_alone = opcode == `SECANT_LINK && (!joined || LANES == 1);
  wire [9:0] counter = instruction[11] ? counter1 : counter0;

  reg [9:0] count;
  always @*
    case (instruction[9:8])
      0: count = {2'b0, instruction[7:0]};
      1: count = operand_bits;
      2: count = part_bits;
      default: count = PEERS[9:0];
    endcase

  reg illegal, jumps;
  always @* begin
    {illegal, jumps} = {is_alone, 1'b0};
    case (opcode)
      `SECANT_TRAP: illegal = 1;
      `SECANT_JUMP: {illegal, jumps} = {is_call && depth == 3, 1'b1};
      `SECANT_RETURN: {illegal, jumps} = {depth == 0, 1'b1};
      `SECANT_COUNT: illegal = count == 0;
      `SECANT_LOOP: {illegal, jumps} = {counter == 0, counter != 1};
      default: ;
    endcase
    if (stepping && is_flow) illegal = 1;
  end

  wire active = current && !resting;
  assign execute = active && !is_flow && !is_alone;
  wire retire = active && (is_flow || taken);
  wire advance = state == RUNNING && (!current || retire);

  wire [8:0] target = opcode == `SECANT_RETURN ? returns[8:0] : {1'b0, instruction[7:0]};
  wire [8:0] next_pc = run ? {7'b0, data[17:16]} : current && jumps ? target : pc + 1;
  wire [15:0] fetched;

  secant_ram #(
      .WIDTH(16),
      .ADDRESS_BITS(8)
  ) program_memory (
      .clk(clk),
      .write(program_write),
      .write_address(data[23:16]),
      .write_data(data[15:0]),
      .read(run || advance),
      .read_address(next_pc[7:0]),
      .read_data(fetched)
  );

  always @(posedge clk) begin
    resting <= half_rate && retire;

    if (run || advance) pc <= next_pc;
    if (run) state <= RUNNING;
    if (advance) {current, instruction} <= {!(current && jumps), pc[8] ? 16'b0 : fetched};
    if (issue) {state, current, instruction} <= {STEPPING, 1'b1, data[15:0]};
    if (retire && stepping) {state, current} <= {READY, 1'b0};

    if (active)
      case (opcode)
        `SECANT_HALT: {state, current} <= {DONE, 1'b0};
        `SECANT_JUMP: if (is_call) {depth, returns} <= {depth + 2'd1, returns[17:0], pc};
        `SECANT_RETURN: {depth, returns} <= {depth - 2'd1, returns >> 9};
        `SECANT_COUNT:
        if (instruction[11]) counter1 <= count;
        else counter0 <= count;
        `SECANT_LOOP:
        if (instruction[11]) counter1 <= counter - 1;
        else counter0 <= counter - 1;
        default: ;
      endcase
    if (active && illegal) {state, current} <= {FAULTED, 1'b0};

    case (ending)
      `SECANT_ZERO, `SECANT_BIT: flag <= condition;
      `SECANT_TURN: {flag, last_turn} <= {condition ^ last_turn, condition};
      default: ;
    endcase

    if (wiping) begin
      sweep <= sweep + 1;
      {depth, counter0, counter1, flag, last_turn} <= 0;
      if (&sweep) state <= READY;
    end
    if (rst || wipe) begin
      state <= WIPING;
      {sweep, current} <= 0;
    end
  end
endmodule
