"""What Word and PowerPoint share: the outline that both are written from, and the file that holds either."""
