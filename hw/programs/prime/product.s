# P = k·P for 0 < k < n, given n and a, in 11 products a bit.
#
# The ladder is Hamburg's, from "Faster Montgomery and double-add ladders for short Weierstrass curves" (2020), with the
# formulas of its supplementary material. P, j·P and −(j + 1)·P lie on one line. The ladder keeps the line's slope M,
# twice P's Y, and the other two points' X less that of P, all under one Z that it never computes.

register n     r3
register a     r4
register slope r5
register y     r6
register kept  r7
register twice r8

product:
        # If k has its top bit, take (n − k)·(−P). So k is neither n − 1 nor n − 2, where the ladder would meet infinity.
        move    u, k
        bit     u
        set     v, 0
        sub     u, v, py
        select  py, u, py
        move    t, p
        move    p, n
        sub     u, v, k
        select  k, u, k

        # The ladder starts at j = 1, and so multiplies by 2^part + k. Subtract that power, which is 2^part − 2n below 0.
        bit     n
        add     k, k, n
        move    p, t

        call    enter
        mul     a, a, t

        # The tangent at P, under Z = 2y.
        square  t, px
        add     slope, t, t
        add     slope, slope, t
        add     slope, slope, a # M = 3x² + a
        add     y, py, py
        square  y, y
        mul     t, px, y        # X
        square  y, y
        square  kept, slope
        sub     kept, kept, t
        sub     kept, kept, t
        sub     kept, kept, t   # 2·P has M² − 2X
        set     twice, 0

        # `twice` is always the point last doubled, and `turn` says when the next bit wants the other.
        count   c0, part
step:   turn    k
        select  u, twice, kept
        select  twice, kept, twice

        mul     s, slope, twice
        add     s, s, s
        add     s, s, y         # twice the Y of the point to be doubled
        sub     u, u, twice
        mul     t, s, u         # the factor by which Z grows
        square  u, u
        square  s, s
        mul     twice, twice, u
        mul     slope, slope, t
        mul     y, y, t
        mul     y, y, u
        add     t, s, slope
        add     kept, t, slope
        mul     kept, kept, s
        sub     slope, twice, t
        square  twice, twice
        add     twice, twice, y
        mul     y, y, s
        loop    c0, step

        # 1 / Z is 2y·X / (x·2Y), where 3X = M² less the two differences, since the three x sum to the slope's square.
        square  t, slope
        sub     t, t, kept
        sub     t, t, twice
        add     u, py, py
        mul     n, t, u
        add     s, px, px
        add     s, s, px
        mul     s, s, y

        # For x = 0 it is a·2Y / (2y·a·Z⁴), where a·Z⁴ is M·2Y plus their product: the curve's slope at P, against the line's.
        mul     t, slope, y
        mul     v, kept, twice
        add     t, t, v
        mul     t, t, u
        mul     a, a, y
        zero    px
        select  n, a, n
        select  s, t, s
        call    invert
        mul     u, u, n

        # One more turn, on a zero bit, picks k·P. Only k = 1 meets infinity: then Y = 0, so 1 / Z = 0, which leaves P.
        turn    k
        select  v, kept, twice
        square  t, u
        mul     v, v, t
        add     px, px, v
        mul     slope, slope, u
        mul     v, v, slope
        add     py, py, v
        jump    leave

