"""Another name for `c4lib.experiments.costs`."""

import sys

from ..experiments import costs

sys.modules[__name__] = costs
