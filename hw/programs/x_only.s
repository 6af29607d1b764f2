# P = k·P on y² = x³ + ax + b modulo the prime in r15, for a Montgomery unit of version 1.0, which has no `part`.
# P has prime order n, and 0 < k < n.
#
# Operands come and go as plain numbers. `mul` divides by R = 2^bits, so in between they carry a factor of R.

register px   r0
register py   r1
register k    r2
register b    r3
register a    r4
register x1   r5
register z1   r6
register x2   r7
register z2   r8
register s    r9
register t    r10
register u    r11
register v    r12
register one  r13

# The one entry point. The other three are traps.
        jump    job
        trap
        trap
        trap

job:    set     t, 1
        count   c0, bits
scale:  add     t, t, t
        add     t, t, t
        loop    c0, scale       # t = R²
        set     one, 1
        mul     one, one, t
        mul     px, px, t
        mul     py, py, t
        mul     a, a, t
        mul     b, b, t
        add     b, b, b
        add     b, b, b         # the formulas want only 4b

        # A ladder on (X : Z) from (infinity, P), for 19 products a bit. Point 1 is always the one last doubled, and
        # `turn` says when the next bit wants the other.
        move    x1, one
        set     z1, 0
        move    x2, px
        move    z2, one
        count   c0, bits
step:   turn    k
        select  u, x2, x1
        select  v, z2, z1

        # The sum, from x(Q + R) + x(Q − R). Unlike their product, this holds for x(P) = 0 too, and at infinity.
        mul     s, x1, z2
        mul     t, x2, z1
        mul     x1, x1, x2
        mul     z1, z1, z2
        sub     z2, s, t
        square  z2, z2          # Z2 = (X1·Z2 − X2·Z1)²
        add     s, s, t
        mul     t, a, z1
        add     t, t, x1
        mul     s, s, t
        add     s, s, s         # 2(X1·Z2 + X2·Z1)(X1·X2 + a·Z1·Z2)
        square  t, z1
        mul     t, t, b
        add     s, s, t         # … + 4b(Z1·Z2)²
        mul     t, px, z2
        sub     x2, s, t        # X2 = … − x·Z2

        # The double of (U : V).
        mul     s, u, v
        add     s, s, s
        square  u, u
        square  v, v
        mul     t, a, v
        sub     x1, u, t
        square  x1, x1
        add     u, u, t
        mul     z1, s, u
        add     z1, z1, z1
        mul     t, b, v
        mul     s, s, t
        sub     x1, x1, s       # X1 = (U² − a·V²)² − 8b·U·V³
        mul     t, t, v
        add     z1, z1, t       # Z1 = 4U·V(U² + a·V²) + 4b·V⁴
        loop    c0, step

        # One more turn, on a zero bit, gives k·P = (U : V) and (k + 1)·P = (X2 : Z2).
        turn    k
        select  u, x2, x1
        select  x2, x1, x2
        select  v, z2, z1
        select  z2, z1, z2

        # The y of k·P is N / D, where D = 4y·V²·Z2 and
        # N = 2·Z2(a·V + x·U)(x·V + U) − 2·X2(x·V − U)² + 4b·V²·Z2.
        mul     s, a, v
        mul     t, px, u
        add     s, s, t
        mul     t, px, v
        add     z1, t, u
        mul     z1, z1, s
        mul     z1, z1, z2
        sub     t, t, u
        square  t, t
        mul     t, t, x2
        sub     z1, z1, t
        add     z1, z1, z1
        mul     s, v, z2
        mul     t, s, v
        mul     t, t, b
        add     z1, z1, t       # N
        mul     s, s, py
        add     s, s, s
        add     s, s, s
        mul     x1, s, u        # D·U / V
        mul     s, s, v         # D

        # u = D^(p − 2).
        set     v, 0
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
        mul     x1, x1, u
        mul     z1, z1, u

        # Z2 = 0 means k = n − 1, and the product is −P.
        set     t, 0
        sub     t, t, py
        zero    z2
        select  px, px, x1
        select  py, t, z1

        set     t, 1
        mul     px, px, t
        mul     py, py, t
        halt
