"""What rbm-svm, graph-net and topic-bert share: their inputs, and the path from scores to a summary."""
