"""Costs, tournaments, and grading against perfect play."""
