"""Another name for `c4lib.experiments.grading`."""

import sys

from ..experiments import grading

sys.modules[__name__] = grading
