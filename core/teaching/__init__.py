"""Making a model from the user's own imagery. The training itself runs in another process."""
