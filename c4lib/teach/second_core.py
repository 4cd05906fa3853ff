"""Another name for `c4lib.experiments.second_core`."""

import sys

from ..experiments import second_core

sys.modules[__name__] = second_core
