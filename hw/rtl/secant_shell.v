// The Wishbone B4 slave that both accelerators share: the register map of
// docs/hardware-registers.md, and every rule on who may touch what.
//
// Each transfer is acknowledged in its third cycle: capture, judge, answer. The lanes act on it in
// the third. A refused one changes nothing, reads as zero and records its cause. A job that lost an
// operand cannot start: the cause blocks RUN until all lanes are wiped, and a wipe cancels the OPEN
// that must come before RUN.
module secant_shell #(
    parameter [31:0] ID = 0,
    parameter integer SIZE = 1,   // the digit size or the word width, for CONFIG
    parameter integer LANES = 1,
    parameter integer WORDS = 6   // bus words in an operand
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
    output wire        irq,

    // The captured transfer.
    output wire [ 3:0] register,
    output wire [ 5:0] word,
    output reg  [31:0] data,

    output reg [LANES-1:0] wipe,
    output reg [LANES-1:0] run,
    output reg [LANES-1:0] issue,
    output reg [LANES-1:0] operand_write,
    output reg             program_write,
    output reg             setting_write,
    output reg             half_rate,
    output reg             joined,  // the last RUN started every lane, so they are in step

    input wire [   LANES-1:0] running,
    input wire [   LANES-1:0] wiping,
    input wire [   LANES-1:0] done,
    input wire [   LANES-1:0] faulted,
    input wire [32*LANES-1:0] operand_read,
    input wire                setting_exists,  // `word` names a setting of this device
    input wire                setting_valid    // and `data` is in its range
);
  localparam [31:0] VERSION = 32'h0001_0001;

  localparam [5:0] AT_ID = 0, AT_VERSION = 1, AT_CONFIG = 2, AT_STATUS = 3,
                   AT_COMMAND = 4, AT_PROGRAM = 5, AT_ISSUE = 6, AT_PACE = 7;
  localparam [7:0] WIPE = 1, LOAD = 2, SEAL = 3, EXPOSE = 4, OPEN = 5, RUN = 6, RELEASE = 7;
  localparam [1:0] EMPTY = 0, LOADING = 1, SEALED = 2, EXPOSED = 3;
  localparam [2:0] NONE = 0, UNKNOWN_COMMAND = 1, BUSY = 2, DENIED = 3,
                   BAD_ADDRESS = 4, BAD_VALUE = 5;
  localparam [7:0] FITTED = 8'hff >> (8 - LANES);

  reg judging, answering, writing;
  reg [15:2] address;
  reg [1:0] mode;
  reg [2:0] error;
  reg [7:0] opened;

  wire in_window = address[15];
  wire in_registers = address[15:8] == 0;
  wire [2:0] lane = address[14:12];
  assign register = address[11:8];
  assign word = address[7:2];

  wire [7:0] command = data[7:0];
  wire [7:0] chosen = data[15:8];
  wire chosen_fit = chosen != 0 && (chosen & ~FITTED) == 0;

  // The lanes' signals, padded to the eight that the register map has room for.
  reg [7:0] lane_running, lane_busy, lane_done, lane_faulted;
  reg [31:0] lane_word;
  integer i;
  always @* begin
    {lane_running, lane_busy, lane_done, lane_faulted, lane_word} = 0;
    for (i = 0; i < LANES; i = i + 1) begin
      lane_running[i] = running[i];
      lane_busy[i] = running[i] || wiping[i];
      lane_done[i] = done[i];
      lane_faulted[i] = faulted[i];
      if (lane == i[2:0]) lane_word = operand_read[32*i+:32];
    end
  end
  wire [7:0] lane_spent = lane_done | lane_faulted;
  wire usable = mode == SEALED || mode == EXPOSED;

  // Why the captured transfer is refused, or NONE.
  reg [2:0] refusal;
  always @* begin
    refusal = NONE;
    if (in_window) begin
      if (!FITTED[lane] || {1'b0, word} >= WORDS[6:0]) refusal = BAD_ADDRESS;
      else if (lane_busy[lane]) refusal = BUSY;
      else if (writing) refusal = usable && !lane_spent[lane] ? NONE : DENIED;
      else refusal = mode == EXPOSED || (lane_done[lane] && register < 2) ? NONE : DENIED;
    end else if (!in_registers) refusal = BAD_ADDRESS;
    else if (!writing) refusal = word <= AT_STATUS ? NONE : BAD_ADDRESS;
    else
      case (word)
        AT_COMMAND:
        case (command)
          WIPE, LOAD, EXPOSE: refusal = NONE;
          SEAL: if (mode != LOADING || error != NONE) refusal = DENIED;
          OPEN, RUN:
          if (!chosen_fit) refusal = BAD_VALUE;
          else if (|(chosen & lane_busy)) refusal = BUSY;
          else if (mode != SEALED || error != NONE || |(chosen & lane_spent)) refusal = DENIED;
          else if (command == RUN && |(chosen & ~opened)) refusal = DENIED;
          RELEASE:
          if (!chosen_fit) refusal = BAD_VALUE;
          else if (|(chosen & lane_running)) refusal = BUSY;
          default: refusal = UNKNOWN_COMMAND;
        endcase
        AT_PROGRAM: refusal = |lane_busy ? BUSY : mode == LOADING ? NONE : DENIED;
        AT_ISSUE: refusal = lane_busy[0] ? BUSY : mode == EXPOSED && !lane_spent[0] ? NONE : DENIED;
        AT_PACE: if (|lane_running) refusal = BUSY;
        default:
        if (!setting_exists) refusal = BAD_ADDRESS;
        else if (|lane_busy) refusal = BUSY;
        else if (!setting_valid) refusal = BAD_VALUE;
      endcase
  end

  wire accepted = judging && refusal == NONE;
  wire register_write = accepted && writing && in_registers;
  wire commands = register_write && word == AT_COMMAND;

  // What the answering cycle does. Nothing that was judged can change before it, since only a
  // transfer makes a lane busy.
  reg commanded, paced;
  reg [2:0] refused;
  integer n;
  always @(posedge clk) begin
    commanded <= commands;
    paced <= register_write && word == AT_PACE;
    refused <= judging ? refusal : NONE;
    program_write <= register_write && word == AT_PROGRAM;
    setting_write <= register_write && setting_exists;
    for (n = 0; n < LANES; n = n + 1) begin
      wipe[n] <= commands && (command[2:0] < OPEN[2:0] || (command[2:0] == RELEASE[2:0] && chosen[n]));
      run[n] <= commands && command[2:0] == RUN[2:0] && chosen[n];
      issue[n] <= register_write && word == AT_ISSUE && n == 0;
      operand_write[n] <= accepted && writing && in_window && lane == n[2:0];
    end
    if (rst) {commanded, paced, refused, program_write, setting_write, wipe, run, issue, operand_write} <= 0;
  end

  reg reading;  // in the answering cycle of an accepted read
  reg [31:0] answer;
  always @*
    if (in_window) answer = lane_word;
    else
      case (word)
        AT_ID: answer = ID;
        AT_VERSION: answer = VERSION;
        AT_CONFIG: answer = {8'd0, WORDS[7:0], LANES[7:0], SIZE[7:0]};
        default: answer = {1'b0, error, 2'b0, mode, lane_faulted, lane_done, lane_busy};
      endcase

  wire selected = wb_cyc && wb_stb;
  assign wb_ack = answering && selected;
  assign wb_dat_r = reading ? answer : 0;

  // EMPTY interrupts too: a CPU that sleeps on a job must learn that a reset took it.
  assign irq = |lane_spent || error != NONE || mode == EMPTY;

  always @(posedge clk) begin
    judging <= selected && !judging && !answering;
    answering <= judging && selected;
    reading <= accepted && !writing;
    if (selected && !judging && !answering) {writing, address, data} <= {wb_we, wb_adr, wb_dat_w};
    else if (!judging) data <= 0;  // it may be a word of a scalar

    if (commanded && command[2:0] < OPEN[2:0]) {error, opened} <= {NONE, 8'b0};
    else if (error == NONE) error <= refused;

    if (paced) half_rate <= data[0];
    if (commanded)
      case (command)
        LOAD: mode <= LOADING;
        SEAL: mode <= SEALED;
        EXPOSE: {mode, joined} <= {EXPOSED, 1'b0};
        OPEN: opened <= (opened | chosen) & FITTED;
        RUN: joined <= chosen == FITTED;
        RELEASE: opened <= opened & ~chosen;
        default: ;
      endcase

    if (rst) begin
      {judging, answering, reading, writing, half_rate, joined} <= 0;
      {address, data, opened} <= 0;
      mode <= EMPTY;
      error <= NONE;
    end
  end
endmodule
