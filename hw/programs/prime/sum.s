# P = (2^(part + 1) + 2k + 1)·P + (2l + 1)·Q for public k and l, in 18 products a bit.
#
# Each bit of k and l is a digit of ±1, so a step is A = 2A ± (P ± Q), by two additions of points that share their Z.
# Those need neither a nor b, and so hold on the curve on which P + Q and P − Q are affine. Where one adds two points
# of equal x, Z becomes 0 and stays so, and the job gives (0, 0).

register l     r3
register qx    r4
register qy    r5
register sumx  r6
register sumy  r7
register difx  r8
register dify  r9

sum:    call    enter
        mul     qx, qx, t
        mul     qy, qy, t

        move    sumx, px
        move    sumy, py
        move    difx, qx
        set     t, 0
        sub     dify, t, qy
        call    add_under_z
        move    px, sumx
        move    py, sumy
        move    sumx, qx
        move    sumy, qy
        move    qx, difx
        move    qy, dify
        move    s, one
        call    add_under_z
        move    difx, qx
        move    dify, qy
        move    u, s            # the Z of both, and of P

        # From A = 3P + Q on, no choice of digits meets an exception unless P and Q are related.
        move    s, one
        move    qx, sumx
        move    qy, sumy
        call    double_and_add
        count   c0, part
digits: move    t, k
        turn    l
        turn    k               # whether the two digits differ
        select  qx, difx, sumx
        select  qy, dify, sumy
        bit     t
        set     t, 0
        sub     t, t, qy
        select  qy, qy, t
        call    double_and_add
        loop    c0, digits

        mul     s, s, u
        call    invert
        square  t, u
        mul     px, px, t
        mul     t, t, u
        mul     py, py, t
        jump    leave

# P = (P + Q) + P, for P under Z = s and an affine Q.
double_and_add:
        square  t, s
        mul     qx, qx, t
        mul     t, t, s
        mul     qy, qy, t
        call    add_under_z
        call    add_under_z
        move    px, qx
        move    py, qy
        return

# Q = P + Q for two points under Z = s. The new Z is s·(X_Q − X_P), and P moves under it too.
add_under_z:
        sub     t, qx, px
        mul     s, s, t
        square  t, t
        mul     px, px, t
        mul     qx, qx, t
        sub     qy, qy, py      # the slope
        sub     t, qx, px
        mul     py, py, t
        square  t, qy
        sub     t, t, px
        sub     qx, t, qx
        sub     t, px, qx
        mul     qy, qy, t
        sub     qy, qy, py
        return

