// The system on a ULX3S, straight from its 25 MHz oscillator. The UART runs at 115,200 baud on the
// USB port US1, the power button restarts the firmware, and LED 0 lights when that has ended.
module secant_ulx3s #(
    parameter integer ZBC   = 0,
    parameter integer WIDTH = 0,
    parameter integer DIGIT = 0,
    parameter integer BITS  = 163
) (
    input  wire clk,
    input  wire button_up,
    output wire tx,
    output wire halted
);
  // The FPGA loads this with zeros. It also brings the button into the clock's domain.
  reg [7:0] was_up = 0;
  reg rst = 1;
  always @(posedge clk) {rst, was_up} <= {!(&was_up[7:1]), was_up[6:0], button_up};

  secant_soc #(
      .ZBC  (ZBC),
      .WIDTH(WIDTH),
      .DIGIT(DIGIT),
      .BITS (BITS)
  ) soc (
      .clk(clk),
      .rst(rst),
      .tx(tx),
      .halted(halted)
  );
endmodule
