"""A copywriter's work, without a screen."""
