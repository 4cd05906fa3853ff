"""The course's colours. The hues are Okabe and Ito's, which colour-blind readers can tell apart.

Colour only ever repeats what a shape, a dash or a word already says, so a grey print works too.
"""

PAPER = "#ffffff"
INK = "#1a1a1a"
MUTED = "#5c6370"  # labels that support the main ones
FADED = "#858b96"  # what a search never read
RULE = "#d3d7de"

BLUE = "#0072b2"
GREEN = "#009e73"

CUT = "#b84700"  # their vermilion, darkened until small text is legible on paper
FOCUS = "#ffe98a"  # behind the node that a step is about
MAX_FILL, MIN_FILL, CHANCE_FILL, LEAF_FILL = "#d6eaf8", "#fde6bd", "#d5f0e6", "#eef0f3"
PLAYER_FILL = "#eadcf0"  # a node whose mover is neither MAX nor MIN

DARK_SQUARE = "#d9c7a5"  # on a chessboard
FRAME = "#1f5fae"  # a Connect 4 board
DISCS = ("#d7301f", "#ffd92f")  # MAX's is dark and plain; MIN's is light, with a ring

# The lines of a plot, darkened where needed to serve as text on white.
COLOURS = ("#0072b2", "#c75300", "#00805e", "#a8508a", "#946400", "#222222")
GREY = "#666666"
