"""The Write tab: a posting, its drafts, and the chosen draft up close."""
