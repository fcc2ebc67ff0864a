"""Scenes and real photos, stored and sampled for training."""
