"""A recurrent document encoder, a graph convolution and a feed-forward extractor."""
