"""The mathematics: words, the two generators and the scorers."""
