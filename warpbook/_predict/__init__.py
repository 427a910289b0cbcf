"""Predicts how long a launch would take on a GPU. docs/prediction.md explains the model."""

DEFAULT_CARD = "h100"
