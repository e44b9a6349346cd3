"""One module for each thing that an editor can ask. They speak the protocol's types."""
