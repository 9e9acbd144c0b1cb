"""Training, calibration, presets and model files."""
