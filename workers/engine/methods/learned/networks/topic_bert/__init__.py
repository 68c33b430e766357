"""A neural topic model and a transformer over topics and sentences, trained together."""
