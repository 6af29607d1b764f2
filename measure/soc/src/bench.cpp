// Runs secant_ulx3s until its CPU halts, and prints what comes from the UART's pin.

#include <cstdint>
#include <cstdio>

#include <model.h>  // written by secant-fpga-sim: all of Verilator's output, as one translation unit

constexpr uint64_t CYCLES_A_BIT = 25'000'000 / 115'200;
constexpr uint64_t MOST_CYCLES = 2'000'000'000;
constexpr uint64_t RESET_CYCLES = 16;

int main() {
    // Whatever has no initial value powers up holding random bits.
    VerilatedContext context;
    context.threads(1);
    context.randReset(2);
    context.randSeed(1);
    Vmodel model(&context);
    model.button_up = 1;

    uint64_t in_frame = 0;  // the cycles since a start bit began, or 0
    unsigned frame = 0;
    for (uint64_t cycle = 0; cycle < MOST_CYCLES; cycle++) {
        model.clk = 0;
        model.eval();
        model.clk = 1;
        model.eval();
        if (cycle < RESET_CYCLES) continue;
        if (model.halted) return 0;

        if (in_frame || !model.tx) in_frame++;
        if (in_frame % CYCLES_A_BIT != CYCLES_A_BIT / 2) continue;
        frame = frame >> 1 | model.tx << 9;
        if (in_frame / CYCLES_A_BIT < 9) continue;
        if (!model.tx) return std::fputs("a byte has no stop bit\n", stderr), 1;
        std::putchar(frame >> 1 & 0xff);
        in_frame = 0;
    }
    return std::fputs("the firmware does not end\n", stderr), 1;
}
