"""Training samples: real chips, augmented, and what is synthesised from them."""
