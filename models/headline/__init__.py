"""The noisy-channel headline generator (Hiroshima et al.)."""
