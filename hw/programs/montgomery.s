# Points of y² = x³ + ax + b modulo the prime in r15, for the Montgomery unit. They have prime order n, of `part` bits.
#
# Operands come and go as plain numbers. `mul` divides by R = 2^bits, so in between they carry a factor of R. Scalars
# stand at the top of their registers. A point (X, Y) under Z is (X / Z², Y / Z³).

register px   r0
register py   r1
register k    r2
register s    r10
register t    r11
register u    r12
register v    r13
register one  r14
register p    r15

# The two entry points. The others are traps.
        jump    product
        jump    sum
        trap
        trap

include prime/product.s
include prime/sum.s

# Sets t = R² and one = R, and gives P its factor.
enter:  set     t, 1
        count   c0, bits
scale:  add     t, t, t
        add     t, t, t
        loop    c0, scale
        set     one, 1
        mul     one, one, t
        mul     px, px, t
        mul     py, py, t
        return

# u = s^(p − 2), which is 1 / s, or 0 for s = 0. Overwrites t and v.
invert: set     v, 0
        set     t, 1
        sub     v, v, t
        sub     v, v, t
        move    u, one
        count   c0, bits
power:  square  u, u
        mul     t, u, s
        bit     v
        select  u, t, u
        loop    c0, power
        return

# Takes the factor from P, and ends the job.
leave:  set     t, 1
        mul     px, px, t
        mul     py, py, t
        halt
