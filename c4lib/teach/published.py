"""Another name for `c4lib.experiments.published`."""

import sys

from ..experiments import published

sys.modules[__name__] = published
