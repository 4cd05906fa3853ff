"""Practice, marking, homework and exam sheets."""
