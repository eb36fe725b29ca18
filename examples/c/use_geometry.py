"""Calls libgeometry.so, which has to be in the current folder."""

import ctypes


class Point(ctypes.Structure):
    """The same fields as in geometry.shr."""

    _fields_ = (("x", ctypes.c_double), ("y", ctypes.c_double))


def main() -> None:
    """Add two places, and measure between them."""
    geometry = ctypes.CDLL("./libgeometry.so")
    geometry.distance.restype = ctypes.c_double
    geometry.centre.restype = Point
    geometry.add_place(b"home", Point(0, 0))
    geometry.add_place(b"school", Point(3, 4))
    print(geometry.distance(b"home", b"school"), geometry.centre().x)


if __name__ == "__main__":
    main()
