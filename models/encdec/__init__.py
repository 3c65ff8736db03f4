"""The EncDec with a reconstruction loss (Misawa et al.)."""
