# c0 steps of the López–Dahab ladder on the top bits of k, for 6M + 5S a bit. Needs b, and the x of P.
#
# Point 1 is always the one last doubled, and `turn` says when the next bit wants the other. The sum is symmetric, so
# nothing has to be swapped. No instruction needs the result of the one before it, which would cost a cycle.
step:   turn    k
        select  u, x2, x1
        select  v, z2, z1

        mul     x1, x1, z2
        mul     x2, x2, z1
        square  u, u
        add     z2, x1, x2
        square  v, v
        square  z2, z2          # Z2 = (X1·Z2 + X2·Z1)²
        mul     x2, x1, x2
        mul     t, px, z2

        mul     z1, u, v        # Z1 = U²·V²
        square  v, v
        square  u, u
        mul     v, v, b
        add     x2, x2, t       # X2 = x·Z2 + X1·Z2·X2·Z1
        add     x1, u, v        # X1 = U⁴ + b·V⁴
        loop    c0, step
