"""What a message means: patterns first, then the classifier, then the model."""
