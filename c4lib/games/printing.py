from .readers.printing import leaf_text as leaf_text
