"""Another name for `c4lib.experiments.survey`."""

import sys

from ..experiments import survey

sys.modules[__name__] = survey
