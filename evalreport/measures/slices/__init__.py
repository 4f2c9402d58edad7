"""Groups, periods, folds and splits, for either task."""
