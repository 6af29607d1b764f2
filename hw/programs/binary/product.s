# Ends a ladder whose k is now 0: sets P to the product, and returns.

        # One more turn, on a zero bit, puts k·P in point 1 and (k + 1)·P in point 2.
        turn    k
        select  u, x2, x1
        select  x2, x1, x2
        select  v, z2, z1
        select  z2, z1, z2

        # With k·P = (U : V), its x is U / V and its y is (x + U / V)·N / (x·V·Z2) + y, where
        # N = (U + x·V)(X2 + x·Z2) + (x² + y)·V·Z2. For k = 0 the inverse is 0, and so is the new x.
        mul     t, px, z2
        mul     x1, u, t
        add     x2, x2, t
        mul     z1, px, v
        add     z1, z1, u
        mul     z1, z1, x2
        square  w, px
        add     w, w, py
        mul     w, w, v
        mul     w, w, z2
        add     z1, z1, w       # N
        mul     t, t, v
        call    invert
        mul     x1, x1, u
        mul     z1, z1, u
        add     t, px, x1
        mul     z1, z1, t
        add     z1, z1, py

        # Z2 = 0 means k = n − 1, and the product is −P = (x, x + y).
        add     t, px, py
        zero    z2
        select  px, px, x1
        select  py, t, z1
        return

