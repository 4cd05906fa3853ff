from .readers.leaves import read_unknown as read_unknown
from .readers.leaves import replace_leaf as replace_leaf
