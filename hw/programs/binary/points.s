# Points of y² + xy = x³ + ax² + b over the coprocessor's field. The including file adds `invert`.
#
# Points are affine and of odd order. None has x = 0, so that stands for infinity.

include binary/registers.s

# The four entry points.
        jump    whole_job
        jump    split_job
        jump    sum_job
        jump    inverse_job

# P = k·P, given b.
whole_job:
        count   c0, bits
        call    multiply
        halt

# P = the sum over all lanes of k·P, given a and b. Each lane's part of the scalar stands at the top of its k.
# The products go once round the ring, so every lane ends with the total and none publishes a part.
split_job:
        count   c0, part
        call    multiply
        move    qx, px
        move    qy, py
        count   c1, peers
gather: link    qx, qx
        link    qy, qy
        call    sum
        loop    c1, gather
        halt

# P = P + Q, given a.
sum_job:
        call    sum
        halt

# px = 1 / px.
inverse_job:
        move    t, px
        call    invert
        move    px, u
        halt

# P = P + Q for any two points, in one inversion.
sum:    add     x1, px, qx
        add     z1, py, qy
        square  u, px
        add     u, u, py
        set     v, 0
        zero    x1              # the tangent's slope is (x² + y) / x
        select  t, px, x1
        select  x2, u, z1
        select  z2, z1, v       # not 0 only for Q = −P
        call    invert
        mul     x2, x2, u       # λ

        square  t, x2
        add     t, t, x2
        add     t, t, x1
        add     t, t, a         # x3 = λ² + λ + px + qx + a
        add     u, px, t
        mul     u, u, x2
        add     u, u, t
        add     u, u, py        # y3 = λ(px + x3) + x3 + py

        set     v, 0
        zero    z2
        select  t, t, v
        zero    qx
        select  t, px, t
        select  u, py, u
        zero    px
        select  px, qx, t
        select  py, qy, u
        return

# P = (the top c0 bits of k)·P. The other bits of k must be 0.
#
# The ladder starts from (infinity, P), so leading zeros are steps like any other.
multiply:
        set     x1, 1
        set     z1, 0
        move    x2, px
        set     z2, 1
include binary/ladder.s
include binary/product.s
