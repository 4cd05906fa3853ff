"""The searches that numba compiles. Importing any module here needs numba.

A position is two 64-bit bitboards, laid out as in `games/grid.py`: `mine`, the discs of the player
to move, and `filled`, all the discs. `left` is the number of empty cells. Scores are as the player
to move sees them, so one loop serves both players (negamax): a child's score is negated.

Read `job.py` and `table.py`, then any of `to_depth.py`, `most_fours.py` and `first_four.py`.
`solver.py` puts the last two to work.
"""
