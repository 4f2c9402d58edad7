"""A language model's answers: whether they are valid, whether they agree, their price, and the telling mistakes."""
