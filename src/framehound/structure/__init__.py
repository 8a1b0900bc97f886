"""Frame measurements to shots, transitions, key frames and scenes."""
