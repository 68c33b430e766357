"""Small operations on NumPy and SciPy arrays that several layers share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
