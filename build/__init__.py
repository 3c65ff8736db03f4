"""Set-up, retraining and measuring. The app imports none of it."""
