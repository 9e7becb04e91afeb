"""Matrix products. Without BLAS, as under WebAssembly, einsum has the faster loops."""

import sys

import numpy as np

from ddcore.arrays import Array

HAS_BLAS = sys.platform != "emscripten"


def times(a: Array, b: Array, out: Array) -> None:
    """out = ab, with no allocation."""
    if HAS_BLAS:
        np.matmul(a, b, out=out)
    else:
        np.einsum("ik,kj->ij", a, b, out=out)


def times_transposed(a: Array, b: Array) -> Array:
    """abᵀ. For large matrices einsum is twice as fast, if it can run along the rows of both."""
    if HAS_BLAS or a.shape[1] < 100:
        return a @ b.T
    return np.einsum("ik,jk->ij", np.ascontiguousarray(a), np.ascontiguousarray(b))
