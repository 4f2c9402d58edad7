"""Tables to `Predictions`: matching cases, and reading classes, weights, groups and periods."""
