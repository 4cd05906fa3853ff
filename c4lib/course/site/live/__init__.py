"""The live site: the lectures in JupyterLite, which runs Python in the reader's own browser."""
