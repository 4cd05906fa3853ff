"""General helpers that know nothing of games: files, progress and repeatable luck."""
