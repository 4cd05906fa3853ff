"""Import paths that released lectures use. Each leads to its module in `experiments`."""
