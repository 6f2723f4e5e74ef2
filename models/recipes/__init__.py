"""One recipe a model: its network, samples, loss and card."""
