"""Features, compressed by restricted Boltzmann machines and judged by a support vector machine."""
