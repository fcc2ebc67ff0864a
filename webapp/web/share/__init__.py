"""Share meldcam: the pocket edition's own address."""
