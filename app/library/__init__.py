"""The Library tab: every client, posting and draft."""
