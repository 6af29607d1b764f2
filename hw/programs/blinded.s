# P = k·P for the coprocessor, with a scalar of two registers and with random coordinates.
#
# The driver adds a random multiple of the order to the scalar. The ladder then passes through infinity now and then,
# which it takes like any other point.

include binary/registers.s
register low    r5
register scale  r6

# The one entry point. The other three are traps.
        jump    job
        trap
        trap
        trap

job:    call    multiply
        halt

# Infinity and P, both scaled by a random element that is not 0.
multiply:
        move    x1, scale
        set     z1, 0
        mul     x2, px, scale
        move    z2, scale
        count   c1, 2
half:   count   c0, bits
include binary/ladder.s
        move    k, low
        set     low, 0
        loop    c1, half
include binary/product.s
include binary/invert_163.s
