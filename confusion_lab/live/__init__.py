"""The engine: a state and a change go in, and a frame comes out. It knows nothing of lessons."""
