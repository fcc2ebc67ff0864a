"""One belief about the table: the photo's likelihoods, combined with one prior. See docs/photos.md."""
