"""A short film to try Framehound on, made from the sample photos of scikit-image."""
